// A parent is made after its children, so the targets are gathered in a scan of their own.
#include "warnings/uses.h"

#include <unordered_set>

namespace quadc::warnings {

std::vector<const ast::Expr*> find_reads(const ast::Tree& tree) {
    std::unordered_set<const ast::Expr*> targets;
    tree.expressions.for_each([&](const ast::Expr& expr) {
        if (const auto* assign = expr.as<ast::Assign>()) {
            targets.insert(&tree[assign->target]);
        }
    });
    std::vector<const ast::Expr*> reads;
    tree.expressions.for_each([&](const ast::Expr& expr) {
        if (const auto* variable = expr.as<ast::Variable>(); variable && variable->symbol && !targets.contains(&expr)) {
            reads.push_back(&expr);
        }
    });
    return reads;
}

} // namespace quadc::warnings
