// Flow of control by backpatching (Dragon book, sections 6.7.3 and 6.7.4). A statement does not know what follows it,
// so it hands its unfinished jumps, its next list, to the statement around it.
#include "lower/statements.h"

#include <utility>

namespace quadc::lower {

void StatementLowerer::define(const ast::Function& function) {
    const ast::Declarator& heading = tree_[function.heading];
    const ir::FunctionId id = program_.function(heading.symbol);
    const ir::Type result = tree_.types.in_register(tree_[heading.symbol].type);
    const std::string name(tree_.names[heading.name]);
    if (journal_ != nullptr) {
        journal_->begin(id);
    }
    code_.begin({name, result, heading.range.begin, name == "main"});
    labels_.clear();
    receive_parameters(function.parameters);
    if (program_.dialect.demands(lang::Rule::ImplicitVariables)) {
        start_implicit_variables();
    }

    const ast::Stmt& body = tree_[function.body];
    code_.backpatch_here("next", statement(body));
    if (code_.is_reachable()) {
        code_.at(body.range.end - 1);
        if (result != ir::Type::Void && name != "main") {
            checks_.add(Check::NoResult);
        }
        code_.emit({Op::Return, result, result == ir::Type::Void ? Operand() : Operand::zero(result)});
    }
    program_.module.functions[id] = code_.finish();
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

JumpList StatementLowerer::loop_body(const ast::Loop& loop, OpenLoop& lists) {
    OpenLoop* const outer = std::exchange(innermost_loop_, &lists);
    const JumpList next = statement(tree_[loop.body]);
    innermost_loop_ = outer;
    return next;
}

JumpList StatementLowerer::test_first(const ast::Loop& loop, Range range) {
    const QuadNumber top = code_.label_here();
    const Exits test = loop.test ? expressions_.condition(tree_[loop.test]) : Exits();
    code_.backpatch_here("true", test.if_true);
    OpenLoop lists;
    const JumpList body_next = loop_body(loop, lists);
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
    code_.backpatch_here("next", loop_body(loop, lists));
    code_.backpatch_here("continue", lists.continues);
    const Exits test = expressions_.condition(tree_[loop.test]);
    if (loop.kind == ast::Loop::Kind::RepeatUntil) {
        code_.backpatch("false", test.if_false, top);
        return code_.merge("next", test.if_true, lists.breaks);
    }
    code_.backpatch("true", test.if_true, top);
    return code_.merge("next", test.if_false, lists.breaks);
}

JumpList StatementLowerer::translate(const ast::Break&, Range) {
    innermost_loop_->breaks = code_.merge("break", innermost_loop_->breaks, code_.jump("break"));
    return {};
}

JumpList StatementLowerer::translate(const ast::Continue&, Range) {
    innermost_loop_->continues = code_.merge("continue", innermost_loop_->continues, code_.jump("continue"));
    return {};
}

JumpList StatementLowerer::translate(const ast::Return& node, Range range) {
    const Operand result = node.value ? expressions_.value(tree_[node.value]) : Operand();
    code_.at(range.begin);
    code_.emit({Op::Return, code_.function().return_type, result});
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
    const Expr& target = tree_[read.target];
    const Place place = expressions_.place(target);
    code_.at(range.begin);
    const Operand number = expressions_.call_routine(ir::Routine::Read, {});
    expressions_.store(place, expressions_.convert(number, lang::int_type, target.type));
    return {};
}

JumpList StatementLowerer::translate(const ast::Write& write, Range range) {
    const Operand number = expressions_.value(tree_[write.value]);
    code_.at(range.begin);
    expressions_.call_routine(ir::Routine::Write, {number});
    return {};
}

} // namespace quadc::lower
