// Warns of a constant divisor or index that must fail, and of `1 < a < 5`. Nothing is said of code that cannot run.
#include "ir/evaluate.h"
#include "sema/constants.h"
#include "warnings/checks.h"
#include "warnings/messages.h"

#include <optional>
#include <unordered_set>

namespace quadc::warnings {
namespace {

bool is_ordering(lang::Binary op) {
    return op == lang::Binary::Less || op == lang::Binary::LessOrEqual || op == lang::Binary::Greater ||
           op == lang::Binary::GreaterOrEqual;
}

class ExpressionWarnings {
public:
    ExpressionWarnings(const Subject& subject, Reachability& reachability)
        : subject_(subject), tree_(subject.tree), reachability_(reachability) {}

    void run() {
        tree_.steps.for_each([&](const ast::Step& step) {
            const ir::Op op = info(step.op).op;
            if (op == ir::Op::Div || op == ir::Op::Rem || op == ir::Op::FloorDiv) {
                check_divisor(step);
            } else if (step.next && is_ordering(step.op) && is_ordering(tree_[step.next].op)) {
                check_second_comparison(tree_[step.operand], tree_[step.next]);
            }
        });
        tree_.expressions.for_each([&](const ast::Expr& expr) {
            if (const auto* index = expr.as<ast::Index>()) {
                check_index(expr, *index);
            }
        });
    }

private:
    /// A quick test, so that the evaluator is not asked about every operand.
    bool looks_constant(const ast::Expr& expr) const {
        if (const auto* variable = expr.as<ast::Variable>()) {
            return variable->symbol && tree_[variable->symbol].kind == lang::SymbolKind::Constant;
        }
        if (const auto* chain = expr.as<ast::Chain>()) {
            bool are_all_constant = looks_constant(tree_[chain->first]);
            for (ast::StepId step = chain->steps.first; step && are_all_constant; step = tree_[step].next) {
                are_all_constant = looks_constant(tree_[tree_[step].operand]);
            }
            return are_all_constant;
        }
        if (const auto* prefix = expr.as<ast::Prefix>()) {
            return looks_constant(tree_[prefix->operand]);
        }
        if (const auto* cast = expr.as<ast::Cast>()) {
            return looks_constant(tree_[cast->operand]);
        }
        const auto* conversion = expr.as<ast::Convert>();
        return conversion != nullptr ? looks_constant(tree_[conversion->operand]) : expr.as<ast::Literal>() != nullptr;
    }

    std::optional<std::int32_t> integer_value(const ast::Expr& expr) {
        if (!lang::is_ordinal(expr.type) || !looks_constant(expr)) {
            return std::nullopt;
        }
        if (const auto* literal = expr.as<ast::Literal>()) {
            return literal->value.int_value();
        }
        const std::optional<ir::Operand> value = sema::constant_value(context_, expr, "");
        return value ? std::optional(value->int_value()) : std::nullopt;
    }

    void check_divisor(const ast::Step& step) {
        if (integer_value(tree_[step.operand]) == 0 && reachability_.can_run(step.range)) {
            subject_.diagnostics.warning(step.range, messages::zero_divisor);
        }
    }

    /// The mistake is certain if a variable stands in the middle, and the answer is the same for 0 and for 1.
    void check_second_comparison(const ast::Expr& middle, const ast::Step& step) {
        const std::optional<std::int32_t> bound = integer_value(tree_[step.operand]);
        const ir::Relation relation = info(step.op).relation;
        if (bound && !looks_constant(middle) && ir::holds(relation, 0, *bound) == ir::holds(relation, 1, *bound)) {
            subject_.diagnostics.warning(step.range, messages::chained_comparison,
                                         ir::holds(relation, 0, *bound) ? ", so it is always true"
                                                                        : ", so it is always false");
        } else if (subject_.level == Level::All) {
            subject_.diagnostics.warning(step.range, messages::chained_comparison, "");
        }
    }

    void check_index(const ast::Expr& expr, const ast::Index& index) {
        const std::optional<std::int32_t> value = integer_value(tree_[index.index]);
        const lang::TypeId type = tree_[index.array].type;
        if (!value || !tree_.types.is_array(type) || tree_.types.is_open_array(type)) {
            return;
        }
        const lang::Type& array = tree_.types[type];
        const std::int64_t offset = std::int64_t{*value} - array.lower_bound;
        const bool is_allowed =
            offset >= 0 && (offset < array.length || (offset == array.length && follows_ampersand(expr)));
        if (is_allowed || !reachability_.can_run(expr.range)) {
            return;
        }
        if (array.length == 0) {
            subject_.diagnostics.warning(tree_[index.index].range, messages::empty_array);
        } else {
            subject_.diagnostics.warning(tree_[index.index].range, messages::outside_array, *value, array.lower_bound,
                                         array.lower_bound + (array.length - 1));
        }
    }

    /// A program may take the address just past an array's end.
    bool follows_ampersand(const ast::Expr& expr) {
        if (!addressed_) {
            addressed_.emplace();
            tree_.expressions.for_each([&](const ast::Expr& outer) {
                if (const auto* prefix = outer.as<ast::Prefix>(); prefix && prefix->op == lang::Unary::AddressOf) {
                    addressed_->insert(&tree_[prefix->operand]);
                }
            });
        }
        return addressed_->contains(&expr);
    }

    const Subject& subject_;
    const ast::Tree& tree_;
    Reachability& reachability_;
    Diagnostics ignored_;
    sema::Context context_{subject_.tree, subject_.dialect, ignored_, nullptr};
    std::optional<std::unordered_set<const ast::Expr*>> addressed_;
};

} // namespace

void check_expressions(const Subject& subject, Reachability& reachability) {
    ExpressionWarnings(subject, reachability).run();
}

} // namespace quadc::warnings
