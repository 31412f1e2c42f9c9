// Warns of `if (c);`, of a statement without an effect, of a missing `return`, and of unreachable code.
#include "ir/walk.h"
#include "warnings/checks.h"
#include "warnings/messages.h"

#include <optional>
#include <unordered_set>

namespace quadc::warnings {
namespace {

class StatementWarnings {
public:
    StatementWarnings(const Subject& subject, Reachability& reachability)
        : subject_(subject), tree_(subject.tree), reachability_(reachability) {}

    /// A parser makes a statement after those inside it, so this meets each `return` before its function.
    void run() {
        tree_.statements.for_each([&](const ast::Stmt& stmt) {
            if (const auto* evaluate = stmt.as<ast::Evaluate>()) {
                check_effect(tree_[evaluate->expression]);
            } else if (const auto* choice = stmt.as<ast::If>()) {
                check_if(stmt, *choice);
            } else if (stmt.as<ast::Return>() != nullptr) {
                last_return_ = stmt.range.begin;
            } else if (const auto* function = stmt.as<ast::Function>(); function != nullptr && function->body) {
                check_ending(*function);
            } else if (const auto* block = stmt.as<ast::Block>(); block != nullptr && subject_.level == Level::All) {
                check_sequence(*block);
            }
        });
    }

private:
    void check_effect(const ast::Expr& expr) {
        const auto* chain = expr.as<ast::Chain>();
        if (chain != nullptr && tree_.operator_of(*chain) == lang::Binary::Equal) {
            subject_.diagnostics.warning(tree_[chain->steps.last].range, messages::unused_comparison);
        } else if (subject_.level == Level::All && only_computes(expr)) {
            subject_.diagnostics.warning(expr.range, messages::no_effect);
        }
    }

    /// Semantic analysis has its own warning for the two signs of `++i`.
    bool only_computes(const ast::Expr& expr) const {
        const auto* prefix = expr.as<ast::Prefix>();
        const bool has_two_signs = prefix != nullptr && tree_[prefix->operand].as<ast::Prefix>() != nullptr;
        return !expr.assigns && !expr.calls && expr.as<ast::Call>() == nullptr && expr.as<ast::Print>() == nullptr &&
               !has_two_signs;
    }

    /// A `;` on a line of its own is taken to be meant.
    void check_if(const ast::Stmt& stmt, const ast::If& choice) {
        const ast::Stmt& body = tree_[choice.then];
        const Source& source = subject_.source;
        if (!choice.otherwise && body.as<ast::Empty>() != nullptr && source.text(body.range) == ";" &&
            source.line_of(body.range.begin) == source.line_of(tree_[choice.test].range.end) &&
            (subject_.level == Level::All || is_followed_by_body(stmt))) {
            subject_.diagnostics.warning(body.range, messages::empty_if);
        }
    }

    /// Whether the next statement is laid out as if it belonged to this one.
    bool is_followed_by_body(const ast::Stmt& stmt) const {
        if (!stmt.next) {
            return false;
        }
        const Source& source = subject_.source;
        const ast::Stmt& next = tree_[stmt.next];
        if (source.line_of(next.range.begin) > source.line_of(stmt.range.end) + 1) {
            return false;
        }
        const auto indentation = [&](Offset place) { return place - source.line_start(source.line_of(place)); };
        return next.as<ast::Block>() != nullptr || indentation(next.range.begin) > indentation(stmt.range.begin);
    }

    /// Whether some call keeps the value of the function whose name is defined at that place.
    bool is_value_used(Offset name) {
        if (!used_functions_) {
            used_functions_.emplace();
            for (const ir::Function& caller : subject_.quads.functions) {
                ir::for_each_call(caller, [&](const ir::Quad& call) {
                    if (call.defined()) {
                        used_functions_->insert(subject_.quads.functions[call.arg1.function()].position);
                    }
                });
            }
        }
        return used_functions_->contains(name);
    }

    /// As in C, `main` returns 0 if it reaches its end.
    void check_ending(const ast::Function& function) {
        const lang::SymbolId id = tree_[function.heading].symbol;
        const Range body = tree_[function.body].range;
        const bool has_return = last_return_ && *last_return_ >= body.begin;
        if ((has_return && subject_.level != Level::All) || !id || tree_[id].type == lang::void_type ||
            tree_[id].is_entry || subject_.dialect.allows(lang::Feature::ResultByName)) {
            return;
        }
        const bool matters = subject_.level == Level::All || is_value_used(tree_[function.heading].range.begin);
        if (matters && reachability_.can_return_at(body.end - 1)) {
            subject_.diagnostics.warning({body.end - 1, body.end},
                                         has_return ? messages::may_not_return : messages::no_return,
                                         tree_.names[tree_[id].name]);
        }
    }

    /// Reports the first statement of each unreachable stretch. A block that cannot run at all, as after `if (0)`, is
    /// taken to be meant. So is a final `break` or `return`, which many people write to be safe.
    void check_sequence(const ast::Block& block) {
        bool follows_live_code = false;
        for (const ast::Stmt& item : tree_.statements.in(block.items)) {
            if (!reachability_.is_dead(item.range)) {
                follows_live_code = follows_live_code || reachability_.can_run(item.range);
                continue;
            }
            const bool is_final_exit =
                !item.next && (item.as<ast::Break>() != nullptr || item.as<ast::Return>() != nullptr);
            if (follows_live_code && !is_final_exit && item.as<ast::Function>() == nullptr) {
                subject_.diagnostics.warning(item.range, messages::unreachable);
            }
            follows_live_code = false;
        }
    }

    const Subject& subject_;
    const ast::Tree& tree_;
    Reachability& reachability_;
    std::optional<Offset> last_return_;
    std::optional<std::unordered_set<Offset>> used_functions_;
};

} // namespace

void check_statements(const Subject& subject, Reachability& reachability) {
    StatementWarnings(subject, reachability).run();
}

} // namespace quadc::warnings
