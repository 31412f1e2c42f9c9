// Builds nodes from the leaves up, and counts how deep they nest.
//
// Levels are counted as a reader would count them. Brackets and braces are one each, and so is an operator or a
// statement around an operand or a body that has none. A chain is no level unless it holds a chain as loose as itself.
#include "ast/builder.h"

#include "ast/messages.h"
#include "support/limits.h"

#include <algorithm>

namespace quadc::ast {

template <typename Node>
ExprId Builder::expression(Range range, Node node, std::initializer_list<ExprId> operands, ExprList more) {
    const ExprId id = tree_.expressions.add();
    Expr& expr = tree_[id];
    expr.range = range;
    expr.node = node;
    expr.assigns = std::is_same_v<Node, Assign> || std::is_same_v<Node, Update>;
    expr.calls = std::is_same_v<Node, Call>;
    for (const ExprId operand : operands) {
        enclose(expr, tree_[operand], !tree_[operand].is_parenthesised);
    }
    for (const Expr& operand : tree_.expressions.in(more)) {
        enclose(expr, operand, true);
    }
    return id;
}

template <typename Node>
StmtId Builder::statement(Range range, Node node, std::initializer_list<StmtId> parts) {
    const StmtId id = tree_.statements.add();
    Stmt& stmt = tree_[id];
    stmt.range = range;
    stmt.node = node;
    for (const StmtId part : parts) {
        if (part) {
            const int depth = tree_[part].depth + (tree_[part].as<Block>() != nullptr ? 0 : 1);
            stmt.depth = std::max(stmt.depth, checked_depth(range, depth));
        }
    }
    return id;
}

ExprList Builder::append_size(ExprList sizes, ExprId size) {
    const int levels_before = sizes.empty() ? 0 : tree_[sizes.last].depth;
    tree_[size].depth = checked_depth(tree_[size].range, levels_before + 1);
    return append(sizes, size);
}

ExprId Builder::integer(Range token) {
    return constant(token, literals_.integer(token));
}

ExprId Builder::real(Range token) {
    return literal(token, lang::float_type, ir::Operand::real(literals_.real(token)));
}

ExprId Builder::character(Range token) {
    return literal(token, lang::char_type, ir::Operand::integer(literals_.character(token)));
}

ExprId Builder::string(Range token) {
    return expression(token, String{tree_.strings.add(literals_.string(token))});
}

ExprId Builder::constant(Range range, std::int32_t value) {
    return literal(range, lang::int_type, ir::Operand::integer(value));
}

ExprId Builder::variable(Range name) {
    return expression(name, Variable{intern(name)});
}

ExprId Builder::index(Range range, ExprId array, ExprId index) {
    return expression(range, Index{array, index}, {array, index});
}

ExprId Builder::call(Range range, Range name, ExprList arguments) {
    return expression(range, Call{tree_.callees.add({intern(name)}), arguments}, {}, arguments);
}

ExprId Builder::helper(Range range, std::string_view name, std::initializer_list<ExprId> arguments) {
    tree_.calls_helpers = true;
    ExprList list;
    for (const ExprId argument : arguments) {
        list = append(list, argument);
    }
    return expression(range, Call{tree_.callees.add({tree_.names.intern(name), true}), list}, arguments);
}

ExprId Builder::parenthesised(Range range, ExprId inner) {
    Expr& expr = tree_[inner];
    expr.is_parenthesised = true;
    expr.depth = checked_depth(range, expr.depth + 1);
    // A call is reported at its name, where its range begins.
    expr.range = expr.as<Call>() != nullptr || expr.as<Variable>() != nullptr ? expr.range : range;
    return inner;
}

ExprId Builder::unary(Range range, lang::Unary op, ExprId operand) {
    return expression(range, Prefix{op, operand}, {operand});
}

ExprId Builder::binary(ExprId left, lang::Binary op, Range op_token, ExprId right) {
    const int level = info(op).level;
    const auto level_of = [&](const Expr& operand) {
        const Chain* chain = operand.as<Chain>();
        return chain != nullptr && !operand.is_parenthesised ? info(tree_.operator_of(*chain)).level : 0;
    };
    ExprId id = left;
    if (const Expr& first = tree_[left]; level_of(first) != level) {
        id = expression(first.range, Chain{left, {}});
        enclose(tree_[id], first, level_of(first) > level);
    }
    Expr& expr = tree_[id];
    auto& chain = std::get<Chain>(expr.node);
    chain.steps = tree_.steps.append(chain.steps, tree_.steps.add({op, op_token, right}));
    expr.range.end = tree_[right].range.end;
    enclose(expr, tree_[right], level_of(tree_[right]) >= level);
    return id;
}

ExprId Builder::conditional(Range range, ExprId test, ExprId if_true, ExprId if_false) {
    return expression(range, Conditional{test, if_true, if_false}, {test, if_true, if_false});
}

ExprId Builder::cast(Range range, TypeId type, ExprId operand) {
    return expression(range, Cast{type, operand}, {operand});
}

ExprId Builder::assign(Range range, ExprId target, ExprId value) {
    return expression(range, Assign{target, value}, {target, value});
}

ExprId Builder::compound_assign(Range range, ExprId target, lang::Binary op, ExprId value) {
    return update(range, target, op, value, false);
}

ExprId Builder::postfix(Range range, ExprId target, lang::Binary op) {
    return update(range, target, op, constant(range, 1), true);
}

ExprId Builder::braces(Range range, ExprList items) {
    return expression(range, Braces{items}, {}, items);
}

StmtId Builder::empty(Range range) {
    return statement(range, Empty{});
}

StmtId Builder::evaluate(Range range, ExprId value) {
    return statement(range, Evaluate{value});
}

StmtId Builder::block(Range range, StmtList items) {
    const StmtId id = sequence(range, items);
    std::get<Block>(tree_[id].node).is_scope = true;
    return id;
}

StmtId Builder::sequence(Range range, StmtList items) {
    int deepest = 0;
    for (const Stmt& item : tree_.statements.in(items)) {
        deepest = std::max<int>(deepest, item.depth);
    }
    const StmtId id = statement(range, Block{items, false});
    tree_[id].depth = checked_depth(range, deepest + 1);
    return id;
}

StmtId Builder::if_else(Range range, ExprId test, StmtId then, StmtId otherwise) {
    if (!otherwise || tree_[otherwise].as<If>() == nullptr) {
        return statement(range, If{test, then, otherwise}, {then, otherwise});
    }
    const StmtId chain = statement(range, If{test, then, otherwise}, {then});
    tree_[chain].depth = std::max(tree_[chain].depth, tree_[otherwise].depth);
    return chain;
}

StmtId Builder::while_loop(Range range, ExprId test, StmtId body) {
    return statement(range, Loop{Loop::Kind::While, test, body}, {body});
}

StmtId Builder::for_loop(Range range, StmtId start, ExprId test, StmtId step, StmtId body) {
    return statement(range, Loop{Loop::Kind::For, test, body, start, step}, {start, step, body});
}

StmtId Builder::do_while(Range range, StmtId body, ExprId test) {
    return statement(range, Loop{Loop::Kind::DoWhile, test, body}, {body});
}

StmtId Builder::repeat_until(Range range, StmtId body, ExprId test) {
    return statement(range, Loop{Loop::Kind::RepeatUntil, test, body}, {body});
}

StmtId Builder::break_loop(Range keyword) {
    return statement(keyword, Break{});
}

StmtId Builder::continue_loop(Range keyword) {
    return statement(keyword, Continue{});
}

StmtId Builder::return_value(Range range, ExprId value) {
    return statement(range, Return{value});
}

StmtId Builder::labelled(Range range, Range label, StmtId body) {
    return statement(range, Labelled{intern(label), body}, {body});
}

StmtId Builder::go_to(Range label) {
    return statement(label, Goto{intern(label)});
}

StmtId Builder::print(Range range, Range format, ExprList arguments) {
    return evaluate(range, expression(range, Print{string(format), arguments}, {}, arguments));
}

StmtId Builder::read(Range range, ExprId target) {
    return statement(range, Read{target});
}

StmtId Builder::write(Range range, ExprId value) {
    return statement(range, Write{value});
}

TypeId Builder::pointer_to(Range range, TypeId target) {
    const TypeId pointer = tree_.types.pointer_to(target);
    checked_depth(range, tree_.types[pointer].stars);
    return pointer;
}

DeclaratorId Builder::declarator(Range name, ExprList sizes, ExprId initialiser) {
    return tree_.declarators.add({name.begin == name.end ? NameId() : intern(name), name, sizes, initialiser});
}

StmtId Builder::declaration(Range range, Storage storage, TypeId type, DeclaratorList declarators) {
    for (Declarator& item : tree_.declarators.in(declarators)) {
        item.base = type;
    }
    return statement(range, Declaration{storage, declarators});
}

DeclaratorId Builder::parameter(TypeId type, Range name, ExprList sizes) {
    const DeclaratorId id = declarator(name, sizes, {});
    tree_[id].base = type;
    return id;
}

DeclaratorId Builder::array_parameter(TypeId type, Range name, ExprList sizes) {
    const DeclaratorId id = parameter(type, name, sizes);
    tree_[id].omits_length = true;
    return id;
}

StmtId Builder::function(Range range, TypeId result, Range name, DeclaratorList parameters, StmtId body) {
    return statement(range, Function{parameter(result, name, {}), parameters, body});
}

void Builder::main_program(Range range, StmtId body) {
    const Range start{range.begin, range.begin};
    const DeclaratorId heading =
        tree_.declarators.add({.name = tree_.names.intern("main"), .range = start, .base = lang::int_type});
    if (tree_[body].as<Block>() == nullptr) {
        body = sequence(range, append({}, body));
    }
    program(append({}, statement(range, Function{heading, {}, body})));
}

void Builder::refuse_depth(Range range) {
    diagnostics_.error({range.begin, range.begin + 1}, messages::too_deep, limits::nesting);
    throw Abandoned();
}

ExprId Builder::literal(Range range, TypeId type, ir::Operand value) {
    const ExprId id = expression(range, Literal{value});
    tree_[id].type = type;
    return id;
}

ExprId Builder::update(Range range, ExprId target, lang::Binary op, ExprId value, bool gives_old_value) {
    const StepId step = tree_.steps.add({op, range, value});
    return expression(range, Update{target, step, gives_old_value}, {target, value});
}

void Builder::enclose(Expr& outer, const Expr& inner, bool is_new_level) {
    outer.depth = std::max(outer.depth, checked_depth(outer.range, inner.depth + (is_new_level ? 1 : 0)));
    outer.assigns = outer.assigns || inner.assigns;
    outer.calls = outer.calls || inner.calls;
}

std::uint16_t Builder::checked_depth(Range range, int depth) {
    if (depth > limits::nesting) {
        refuse_depth(range);
    }
    return static_cast<std::uint16_t>(depth);
}

} // namespace quadc::ast
