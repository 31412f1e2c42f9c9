// Warns of a local variable that nothing reads. As in gcc's -Wall, parameters and globals are left alone.
#include "warnings/checks.h"
#include "warnings/messages.h"
#include "warnings/uses.h"

namespace quadc::warnings {

void check_unused_variables(const Subject& subject) {
    const ast::Tree& tree = subject.tree;
    IdVector<lang::SymbolId, const Message*> warning_for(tree.symbols.size(), &messages::unused);
    tree.expressions.for_each([&](const ast::Expr& expr) {
        if (const auto* variable = expr.as<ast::Variable>(); variable != nullptr && variable->symbol) {
            warning_for[variable->symbol] = &messages::never_read;
        }
    });
    for (const ast::Expr* read : find_reads(tree)) {
        warning_for[read->as<ast::Variable>()->symbol] = nullptr;
    }
    for (const lang::SymbolId id : warning_for.ids()) {
        const lang::Symbol& symbol = tree[id];
        const bool is_variable = symbol.kind == lang::SymbolKind::Variable || symbol.kind == lang::SymbolKind::Static;
        if (warning_for[id] == nullptr || !is_variable || symbol.scope <= lang::global_scope) {
            continue;
        }
        // A grammar's own temporaries have no name in the text.
        if (const std::string_view name = tree.names[symbol.name];
            subject.source.text(symbol.range).size() == name.size()) {
            subject.diagnostics.warning(symbol.range, *warning_for[id], name);
        }
    }
}

} // namespace quadc::warnings
