// Switch statements (Dragon book, section 6.8). The value goes into one temporary, and a chain of equality tests of
// that temporary jumps to the arms. The arms follow the tests, in the order of the source.
#include "lower/statements.h"

#include <utility>

namespace quadc::lower {

JumpList StatementLowerer::translate(const ast::Switch& choice, Range) {
    JumpList no_match;
    const std::vector<JumpList> matches = test_labels(choice, no_match);

    JumpList next;
    JumpList* const outer_breaks = std::exchange(breaks_, choice.falls_through ? &next : breaks_);
    auto match = matches.begin();
    for (const ast::Stmt& item : tree_.statements.in(choice.arms)) {
        const auto* arm = item.as<ast::Arm>();
        const JumpList own_matches = *match++;
        code_.backpatch_here("case", arm != nullptr && arm->labels.empty() ? std::exchange(no_match, {}) : own_matches);
        const JumpList arm_next = statement(item);
        if (choice.falls_through && item.next) {
            code_.backpatch_here("next", arm_next);
            continue;
        }
        next = code_.merge("next", next, arm_next);
        if (item.next && code_.is_reachable()) {
            next = code_.merge("next", next, code_.jump("next"));
        }
    }
    breaks_ = outer_breaks;
    return code_.merge("next", next, no_match);
}

/// Returns the jumps to each arm.
std::vector<JumpList> StatementLowerer::test_labels(const ast::Switch& choice, JumpList& no_match) {
    const Operand value = expressions_.value(tree_[choice.value]);
    code_.at(tree_[choice.value].range.begin);
    const Operand selector = code_.compute({Op::Copy, ir::Type::I32, value});
    std::vector<JumpList> matches;
    for (const ast::Stmt& item : tree_.statements.in(choice.arms)) {
        JumpList& match = matches.emplace_back();
        const auto* arm = item.as<ast::Arm>();
        for (const Expr& label : tree_.expressions.in(arm != nullptr ? arm->labels : ast::ExprList())) {
            code_.backpatch_here("false", no_match);
            code_.at(label.range.begin);
            const Exits test =
                code_.branch(ir::Relation::Equal, ir::Type::I32, selector, label.as<ast::Literal>()->value);
            match = code_.merge("case", match, test.if_true);
            no_match = test.if_false;
        }
    }
    if (no_match.empty()) { // there are no labels
        no_match = code_.jump("false");
    }
    return matches;
}

} // namespace quadc::lower
