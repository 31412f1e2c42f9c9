// Flow of control by backpatching (Dragon book, sections 6.7.3 and 6.7.4). A statement does not know what follows it,
// so it hands its unfinished jumps, its next list, to the statement around it.
#include "lower/statements.h"

#include <utility>

namespace quadc::lower {

void StatementLowerer::define(const ast::Function& function) {
    waiting_ = {&function};
    for (std::size_t next = 0; next < waiting_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        define_one(*waiting_[next]);
    }
}

void StatementLowerer::define_one(const ast::Function& function) {
    const ast::Declarator& heading = tree_[function.heading];
    const ir::FunctionId id = program_.function(heading.symbol);
    function_ = &tree_[heading.symbol];
    if (journal_ != nullptr) {
        journal_->begin(id);
    }
    code_.begin(
        {program_.name_of(*function_), program_.result_of(*function_), heading.range.begin, function_->is_entry});
    labels_.clear();
    activation_.enter(heading.symbol, function.parameters);
    if (program_.dialect.demands(lang::Rule::ImplicitVariables) && tree_.function_count == 1) {
        start_implicit_variables();
    }

    const ast::Stmt& body = tree_[function.body];
    code_.backpatch_here("next", statement(body));
    if (code_.is_reachable()) {
        code_.at(body.range.end > 0 ? body.range.end - 1 : 0);
        leave({});
    }
    program_.module.functions[id] = code_.finish();
}

void StatementLowerer::start_implicit_variables() {
    for (const SymbolId id : program_.locations.ids()) {
        if (tree_[id].is_implicit) {
            activation_.allocate(id);
            activation_.store(activation_.place_of(id), Operand::integer(0));
        }
    }
}

/// Without a value, a function returns the variable for its result if it has one, and otherwise zero.
void StatementLowerer::leave(Operand value) {
    const ir::Type type = code_.function().return_type;
    if (value.is_none() && type != ir::Type::Void) {
        if (!function_->result && !function_->is_entry) {
            checks_.add(Check::NoResult);
        }
        value = function_->result ? activation_.load(activation_.place_of(function_->result)) : Operand::zero(type);
    }
    if (function_->is_entry && !value.is_none()) {
        checks_.add(lang::OpenPoint::MainResult, Check::MainResult, {value});
    }
    code_.emit({Op::Return, type, value});
}

JumpList StatementLowerer::translate(const ast::Function& function, Range) {
    if (function.body) {
        waiting_.push_back(&function);
    }
    return {};
}

JumpList StatementLowerer::translate(const ast::Declaration& declaration, Range) {
    if (declaration.storage == ast::Storage::TypeName) {
        return {};
    }
    for (const ast::Declarator& declarator : tree_.declarators.in(declaration.declarators)) {
        if (tree_[declarator.symbol].is_permanent()) {
            program_.define_permanent(declarator.symbol);
        } else {
            expressions_.define_variable(declarator);
        }
    }
    return {};
}

JumpList StatementLowerer::statement(const ast::Stmt& stmt) {
    code_.at(stmt.range.begin);
    return std::visit([&](const auto& node) { return translate(node, stmt.range); }, stmt.node);
}

JumpList StatementLowerer::translate(const ast::Block& block, Range) {
    JumpList next;
    for (const ast::Stmt& item : tree_.statements.in(block.items)) {
        code_.backpatch_here("next", next);
        next = statement(item);
    }
    return next;
}

JumpList StatementLowerer::translate(const ast::If& first, Range) {
    JumpList next;
    ast::StmtId otherwise;
    for (const ast::If* link = &first; link != nullptr; link = tree_.else_if(*link)) {
        const Exits test = expressions_.condition(tree_[link->test]);
        code_.backpatch_here("true", test.if_true);
        next = code_.merge("next", next, statement(tree_[link->then]));
        otherwise = link->otherwise;
        if (!otherwise) {
            return code_.merge("next", next, test.if_false);
        }
        if (code_.is_reachable()) {
            next = code_.merge("next", next, code_.jump("next"));
        }
        code_.backpatch_here("false", test.if_false);
    }
    return code_.merge("next", next, statement(tree_[otherwise]));
}

JumpList StatementLowerer::translate(const ast::Loop& loop, Range range) {
    if (loop.start) {
        code_.backpatch_here("next", statement(tree_[loop.start]));
    }
    return loop.tests_last() ? test_last(loop) : test_first(loop, range);
}

JumpList StatementLowerer::loop_body(ast::StmtId body, OpenLoop& lists) {
    JumpList* const outer_breaks = std::exchange(breaks_, &lists.breaks);
    JumpList* const outer_continues = std::exchange(continues_, &lists.continues);
    const JumpList next = statement(tree_[body]);
    breaks_ = outer_breaks;
    continues_ = outer_continues;
    return next;
}

JumpList StatementLowerer::test_first(const ast::Loop& loop, Range range) {
    const QuadNumber top = code_.label_here();
    const Exits test = loop.test ? expressions_.condition(tree_[loop.test]) : Exits();
    code_.backpatch_here("true", test.if_true);
    OpenLoop lists;
    const JumpList body_next = loop_body(loop.body, lists);
    const QuadNumber again = loop.step ? code_.next_quad() : top;
    code_.backpatch("next", body_next, again);
    code_.backpatch("continue", lists.continues, again);
    if (loop.step) {
        code_.backpatch("next", statement(tree_[loop.step]), top);
    }
    if (code_.is_reachable()) {
        code_.at(range.begin);
        code_.jump_back(top);
    }
    return code_.merge("next", test.if_false, lists.breaks);
}

JumpList StatementLowerer::test_last(const ast::Loop& loop) {
    const QuadNumber top = code_.label_here();
    OpenLoop lists;
    code_.backpatch_here("next", loop_body(loop.body, lists));
    code_.backpatch_here("continue", lists.continues);
    const Exits test = expressions_.condition(tree_[loop.test]);
    if (loop.kind == ast::Loop::Kind::RepeatUntil) {
        code_.backpatch("false", test.if_false, top);
        return code_.merge("next", test.if_true, lists.breaks);
    }
    code_.backpatch("true", test.if_true, top);
    return code_.merge("next", test.if_false, lists.breaks);
}

/// Both bounds are evaluated once. The count is kept in a temporary, so the body cannot change it, and it is compared
/// with the last value before each step, so it cannot overflow.
JumpList StatementLowerer::translate(const ast::CountedLoop& loop, Range range) {
    using enum ir::Relation;
    const Operand count = code_.compute({Op::Copy, ir::Type::I32, expressions_.value(tree_[loop.first])});
    Operand last = expressions_.value(tree_[loop.last]);
    code_.at(range.begin);
    last = last.is_int() ? last : code_.compute({Op::Copy, ir::Type::I32, last});
    const Exits entry = code_.branch(loop.counts_down ? GreaterOrEqual : LessOrEqual, ir::Type::I32, count, last);
    code_.backpatch_here("true", entry.if_true);

    const QuadNumber top = code_.label_here();
    activation_.store(expressions_.place(tree_[loop.variable]), count);
    OpenLoop lists;
    code_.backpatch_here("next", loop_body(loop.body, lists));
    code_.backpatch_here("continue", lists.continues);
    code_.at(range.begin);
    const Exits more = code_.branch(loop.counts_down ? Greater : Less, ir::Type::I32, count, last);
    code_.backpatch_here("true", more.if_true);
    code_.emit({loop.counts_down ? Op::Sub : Op::Add, ir::Type::I32, count, Operand::integer(1), count});
    code_.jump_back(top);
    return code_.merge("next", code_.merge("next", entry.if_false, more.if_false), lists.breaks);
}

JumpList StatementLowerer::translate(const ast::Break&, Range) {
    *breaks_ = code_.merge("break", *breaks_, code_.jump("break"));
    return {};
}

JumpList StatementLowerer::translate(const ast::Continue&, Range) {
    *continues_ = code_.merge("continue", *continues_, code_.jump("continue"));
    return {};
}

JumpList StatementLowerer::translate(const ast::Return& node, Range range) {
    Operand result;
    if (node.value && tree_.types.is_aggregate(function_->type)) {
        const Places target = activation_.places_of(function_->result, tree_.types.elements(function_->type));
        expressions_.copy_into(target, function_->type, tree_[node.value]);
    } else if (node.value) {
        result = expressions_.value(tree_[node.value]);
    }
    code_.at(range.begin);
    leave(result);
    return {};
}

JumpList StatementLowerer::translate(const ast::Labelled& labelled, Range) {
    Label& label = labels_[labelled.label];
    label.target = code_.label_here();
    code_.backpatch_here("goto", label.waiting);
    return statement(tree_[labelled.statement]);
}

JumpList StatementLowerer::translate(const ast::Goto& jump, Range) {
    Label& label = labels_[jump.label];
    if (label.target) {
        code_.jump_back(*label.target);
    } else {
        label.waiting = code_.merge("goto", label.waiting, code_.jump("goto"));
    }
    return {};
}

JumpList StatementLowerer::translate(const ast::Evaluate& evaluate, Range) {
    expressions_.discard(tree_[evaluate.expression]);
    return {};
}

JumpList StatementLowerer::translate(const ast::Read& read, Range range) {
    read_into(tree_[read.target], ir::Routine::Read, range);
    return {};
}

JumpList StatementLowerer::translate(const ast::Input& input, Range) {
    for (const Expr& target : tree_.expressions.in(input.targets)) {
        const ir::Routine routine = target.type == lang::float_type  ? ir::Routine::GetFloat
                                    : target.type == lang::char_type ? ir::Routine::GetChar
                                                                     : ir::Routine::GetInt;
        read_into(target, routine, target.range);
    }
    return {};
}

void StatementLowerer::read_into(const Expr& target, ir::Routine routine, Range range) {
    const Place place = expressions_.place(target);
    code_.at(range.begin);
    const Operand number = expressions_.call_routine(routine, {});
    const TypeId type = routine == ir::Routine::GetFloat ? lang::float_type : lang::int_type;
    activation_.store(place, expressions_.convert(number, type, target.type));
}

JumpList StatementLowerer::translate(const ast::Output& output, Range) {
    for (const Expr& value : tree_.expressions.in(output.values)) {
        expressions_.print(value);
    }
    if (output.ends_line) {
        expressions_.print_text("\n");
    }
    return {};
}

JumpList StatementLowerer::translate(const ast::Write& write, Range range) {
    const Operand number = expressions_.value(tree_[write.value]);
    code_.at(range.begin);
    expressions_.call_routine(ir::Routine::Write, {number});
    return {};
}

} // namespace quadc::lower
