// Walks the tree breadth first, so that large nodes are listed, and hence tried, before small ones.
#include "judge/reduce/parsed.h"

#include "support/lists.h"
#include "syntax/languages.h"
#include "syntax/parse.h"

#include <algorithm>

namespace quadc::judge::reduce {
namespace {

using namespace ast;

/// The expressions that a statement holds outside declarators.
ExprId own_expression(const Stmt& statement) {
    if (const auto* evaluate = statement.as<Evaluate>()) {
        return evaluate->expression;
    }
    if (const auto* branch = statement.as<If>()) {
        return branch->test;
    }
    if (const auto* loop = statement.as<Loop>()) {
        return loop->test;
    }
    if (const auto* result = statement.as<Return>()) {
        return result->value;
    }
    if (const auto* choice = statement.as<Switch>()) {
        return choice->value;
    }
    const auto* write = statement.as<Write>();
    return write != nullptr ? write->value : ExprId();
}

void list_nodes(Parsed& program) {
    const Tree& tree = program.tree;
    const auto list_expression = [&](ExprId id) {
        if (id) {
            program.expressions.push_back(&tree[id]);
        }
    };
    for (const Stmt& definition : tree.statements.in(tree.program)) {
        program.statements.push_back(&definition);
    }
    for (std::size_t next = 0; next < program.statements.size(); ++next) {
        const Stmt& statement = *program.statements[next];
        std::ranges::copy(program.parts(statement), std::back_inserter(program.statements));
        list_expression(own_expression(statement));
        if (const auto* loop = statement.as<CountedLoop>()) {
            list_expression(loop->first);
            list_expression(loop->last);
        } else if (const auto* output = statement.as<Output>()) {
            for (const Expr& value : tree.expressions.in(output->values)) {
                program.expressions.push_back(&value);
            }
        }
        if (const auto* declaration = statement.as<Declaration>()) {
            for (const Declarator& variable : tree.declarators.in(declaration->declarators)) {
                program.variables.push_back(&variable);
                list_expression(variable.initialiser);
                for (const Expr& size : tree.expressions.in(variable.sizes)) {
                    program.expressions.push_back(&size);
                }
            }
        }
    }
    for (std::size_t next = 0; next < program.expressions.size(); ++next) {
        std::ranges::copy(program.operands(*program.expressions[next]), std::back_inserter(program.expressions));
    }
}

template <typename Nodes>
std::vector<Range> extents_of(const Parsed& program, Nodes nodes) {
    std::vector<Range> ranges;
    for (const auto& node : nodes) {
        ranges.push_back(program.extent(node));
    }
    return ranges;
}

} // namespace

std::optional<Parsed> Parsed::of(Source source, const lang::Dialect& dialect) {
    const syntax::Reader reader = *syntax::language_of(dialect).generated;
    Diagnostics ignored;
    std::optional<Tree> tree = syntax::parse(source, dialect, reader, ignored);
    if (!tree) {
        return std::nullopt;
    }
    Parsed program{std::move(source), {}, std::move(*tree)};
    program.tokens = transformed(syntax::scan(program.source, dialect, reader, ignored), &syntax::Token::range);
    list_nodes(program);
    return program;
}

std::size_t Parsed::token_at(Offset offset) const {
    return std::ranges::lower_bound(tokens, offset, {}, &Range::begin) - tokens.begin();
}

Range Parsed::extent(const Stmt& statement) const {
    const std::size_t first = token_at(statement.range.begin);
    const bool lacks_keyword = statement.as<Goto>() != nullptr && first > 0 && text(tokens[first - 1]) == "goto";
    return {lacks_keyword ? tokens[first - 1].begin : statement.range.begin, statement.range.end};
}

Range Parsed::extent(const Expr& expression) const {
    std::size_t first = token_at(expression.range.begin);
    std::size_t end = token_at(expression.range.end);
    if (first >= end) {
        return expression.range;
    }
    std::size_t open = 0;
    for (std::size_t index = first; index < end; ++index) {
        const std::string_view token = source.text(tokens[index]);
        if (token == ")" && open == 0) {
            first -= first > 0 ? 1 : 0;
        } else {
            open += token == "(" ? 1 : token == ")" ? -1 : 0;
        }
    }
    for (; open > 0 && end < tokens.size() && source.text(tokens[end]) == ")"; --open) {
        ++end;
    }
    return {tokens[first].begin, tokens[end - 1].end};
}

Range Parsed::extent(const Declarator& declarator) const {
    // It lies between the commas or brackets around its name. In a declaration, only the first has a type before it.
    const auto is_one_of = [&](std::size_t index, std::string_view marks) {
        const std::string_view token = source.text(tokens[index]);
        return token.size() == 1 && marks.find(token) != std::string_view::npos;
    };
    std::size_t first = token_at(declarator.range.begin);
    std::size_t end = first;
    for (int depth = 0; end < tokens.size() && !is_one_of(end, depth == 0 ? ",;)" : ";"); ++end) {
        depth += is_one_of(end, "([{") ? 1 : is_one_of(end, ")]}") ? -1 : 0;
    }
    if (std::ranges::count(variables, &declarator) == 0) {
        while (first > 0 && !is_one_of(first - 1, ",(")) {
            --first;
        }
    }
    return first < end ? Range{tokens[first].begin, tokens[end - 1].end} : declarator.range;
}

std::vector<Range> Parsed::extents(StmtList list) const {
    return extents_of(*this, tree.statements.in(list));
}

std::vector<Range> Parsed::extents(ExprList list) const {
    return extents_of(*this, tree.expressions.in(list));
}

std::vector<Range> Parsed::extents(DeclaratorList list) const {
    return extents_of(*this, tree.declarators.in(list));
}

std::vector<const Stmt*> Parsed::parts(const Stmt& statement) const {
    std::vector<const Stmt*> found;
    const auto take = [&](std::initializer_list<StmtId> ids) {
        for (const StmtId id : ids) {
            if (id) {
                found.push_back(&tree[id]);
            }
        }
    };
    if (const auto* block = statement.as<Block>()) {
        for (const Stmt& item : tree.statements.in(block->items)) {
            found.push_back(&item);
        }
    } else if (const auto* function = statement.as<Function>()) {
        take({function->body});
    } else if (const auto* branch = statement.as<If>()) {
        take({branch->then, branch->otherwise});
    } else if (const auto* loop = statement.as<Loop>()) {
        take({loop->start, loop->step, loop->body});
    } else if (const auto* labelled = statement.as<Labelled>()) {
        take({labelled->statement});
    } else if (const auto* counted = statement.as<CountedLoop>()) {
        take({counted->body});
    } else if (const auto* arm = statement.as<Arm>()) {
        take({arm->body});
    } else if (const auto* choice = statement.as<Switch>()) {
        for (const Stmt& item : tree.statements.in(choice->arms)) {
            found.push_back(&item);
        }
    }
    return found;
}

std::vector<const Expr*> Parsed::operands(const Expr& expression) const {
    std::vector<const Expr*> found;
    const auto take = [&](std::initializer_list<ExprId> ids, ExprList list = {}) {
        for (const ExprId id : ids) {
            found.push_back(&tree[id]);
        }
        for (const Expr& item : tree.expressions.in(list)) {
            found.push_back(&item);
        }
    };
    if (const auto* chain = expression.as<Chain>()) {
        take({chain->first});
        for (const ast::Step& step : tree.steps.in(chain->steps)) {
            take({step.operand});
        }
    } else if (const auto* index = expression.as<Index>()) {
        take({index->array, index->index});
    } else if (const auto* call = expression.as<Call>()) {
        take({}, call->arguments);
    } else if (const auto* print = expression.as<Print>()) {
        take({}, print->arguments);
    } else if (const auto* braces = expression.as<Braces>()) {
        take({}, braces->items);
    } else if (const auto* prefix = expression.as<Prefix>()) {
        take({prefix->operand});
    } else if (const auto* cast = expression.as<Cast>()) {
        take({cast->operand});
    } else if (const auto* conditional = expression.as<Conditional>()) {
        take({conditional->test, conditional->if_true, conditional->if_false});
    } else if (const auto* assign = expression.as<Assign>()) {
        take({assign->target, assign->value});
    } else if (const auto* update = expression.as<Update>()) {
        take({update->target, tree[update->step].operand});
    } else if (const auto* member = expression.as<Member>()) {
        take({member->record});
    } else if (const auto* let = expression.as<Let>()) {
        take({tree[let->temporary].initialiser, let->body});
    }
    return found;
}

} // namespace quadc::judge::reduce
