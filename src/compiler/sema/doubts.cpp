// No doubt depends on where a node stands, so the nodes are visited in the order in which they were made.
#include "sema/doubts.h"

#include "sema/messages.h"

#include <unordered_map>
#include <unordered_set>

namespace quadc::sema {
namespace {

using lang::Doubt;

class DoubtFinder {
public:
    DoubtFinder(const ast::Tree& tree, const lang::Dialect& dialect, Diagnostics& diagnostics)
        : tree_(tree), dialect_(dialect), diagnostics_(diagnostics) {}

    void run() {
        find_shared_names();
        find_large_literals();
        for (const ast::ExprId id : tree_.expressions.ids()) {
            if (const auto* assign = tree_[id].as<ast::Assign>()) {
                const ast::Expr& target = tree_[assign->target];
                report_if(target.is_parenthesised, Doubt::BracketedTargets, target.range, "assign to a value in brackets");
                report_copy(tree_[assign->value]);
            } else if (const auto* call = tree_[id].as<ast::Call>()) {
                find_other_layouts(*call);
            }
        }
        for (const ast::DeclaratorId id : tree_.declarators.ids()) {
            if (tree_[id].initialiser) {
                report_copy(tree_[tree_[id].initialiser]);
            }
        }
    }

private:
    void report_if(bool is_found, Doubt doubt, Range place, std::string_view what) {
        if (is_found && dialect_.doubts.contains(doubt)) {
            diagnostics_.error(place, messages::left_open, dialect_.name, what);
        }
    }

    void report_copy(const ast::Expr& value) {
        const bool is_whole = value.as<ast::Braces>() == nullptr && value.type && tree_.types.is_aggregate(value.type);
        report_if(is_whole, Doubt::WholeAssignments, value.range, "assign a whole array or record");
    }

    /// The library's functions count too.
    void find_shared_names() {
        std::unordered_map<lang::NameId, const lang::Symbol*> first_with;
        for (const lang::SymbolId id : tree_.symbols.ids()) {
            const lang::Symbol& symbol = tree_[id];
            const bool is_result = symbol.owner && tree_[symbol.owner].result == id;
            const auto [first, is_new] = first_with.emplace(symbol.name, &symbol);
            const bool has_function =
                symbol.kind == lang::SymbolKind::Function || first->second->kind == lang::SymbolKind::Function;
            report_if(!is_new && !is_result && has_function, Doubt::SharedNames, symbol.range,
                      "give the name of a function to something else");
        }
    }

    /// A literal is never negative unless it has wrapped. Only 2147483648 after a minus sign is certain.
    void find_large_literals() {
        std::unordered_set<ast::ExprId> negated;
        for (const ast::ExprId id : tree_.expressions.ids()) {
            if (const auto* prefix = tree_[id].as<ast::Prefix>(); prefix != nullptr && prefix->op == lang::Unary::Negate) {
                negated.insert(prefix->operand);
            }
        }
        for (const ast::ExprId id : tree_.expressions.ids()) {
            const auto* literal = tree_[id].as<ast::Literal>();
            const bool has_wrapped = literal != nullptr && literal->value.is_int() && literal->value.int_value() < 0;
            report_if(has_wrapped && !(literal->value.is_int(INT32_MIN) && negated.contains(id)), Doubt::LargeLiterals,
                      tree_[id].range, "write a number that is too large for an int");
        }
    }

    /// The first size of an array does not matter, but the size of its elements does.
    void find_other_layouts(const ast::Call& call) {
        const auto cells_of_item = [&](lang::TypeId type) {
            return tree_.types[tree_.types.is_array(type) ? tree_.types[type].element : type].cells;
        };
        auto parameter = tree_[tree_[call.callee].symbol].parameters.begin();
        for (const ast::Expr& argument : tree_.expressions.in(call.arguments)) {
            const lang::TypeId wanted = *parameter++;
            const bool differs = tree_.types.is_reference(wanted) &&
                                 cells_of_item(tree_.types[wanted].element) != cells_of_item(argument.type);
            report_if(differs, Doubt::OtherLayouts, argument.range,
                      "pass an array or a record whose inner sizes are not the parameter's");
        }
    }

    const ast::Tree& tree_;
    const lang::Dialect& dialect_;
    Diagnostics& diagnostics_;
};

} // namespace

void report_doubts(const ast::Tree& tree, const lang::Dialect& dialect, Diagnostics& diagnostics) {
    DoubtFinder(tree, dialect, diagnostics).run();
}

} // namespace quadc::sema
