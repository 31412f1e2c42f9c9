// Translates the definitions in the order of the source.
#include "lower/lower.h"

#include "lower/statements.h"

namespace quadc::lower {
namespace {

Homes find_homes(Program& program) {
    const ast::Tree& tree = program.tree;
    Homes homes(tree.symbols.size());
    for (const SymbolId id : homes.ids()) {
        const Symbol& symbol = tree[id];
        if (symbol.kind == lang::SymbolKind::Function || symbol.kind == lang::SymbolKind::Type) {
            continue;
        }
        Home& home = homes[id];
        if (symbol.is_implicit) {
            home.function = program.module.find_defined("main");
        } else if (symbol.owner && tree[symbol.owner].is_defined) {
            home.function = program.function(symbol.owner);
        }
        const bool is_in_frame = symbol.is_captured && !is_indirect(symbol, tree.types);
        home.bases = program.locations[is_in_frame ? symbol.owner : id];
        home.offsets = is_in_frame ? program.frames.offsets(id) : lang::CellCounts();
    }
    return homes;
}

} // namespace

ir::Module lower(const ast::Tree& tree, const Source& source, const lang::Dialect& dialect, const Options& options) {
    Program program(tree, source, dialect, options);
    Journal journal;
    StatementLowerer statements(program, options.trace ? &journal : nullptr);
    for (const SymbolId id : program.locations.ids()) {
        if (tree[id].is_implicit && tree[id].is_global) {
            program.define_permanent(id);
        }
    }
    for (const ast::Stmt& item : tree.statements.in(tree.program)) {
        if (const auto* function = item.as<ast::Function>(); function != nullptr && function->body) {
            statements.define(*function);
        } else if (const auto* declaration = item.as<ast::Declaration>();
                   declaration != nullptr && declaration->storage != ast::Storage::TypeName) {
            for (const ast::Declarator& declarator : tree.declarators.in(declaration->declarators)) {
                program.define_permanent(declarator.symbol);
            }
        }
    }
    statements.finish();
    if (options.trace) {
        journal.replay(program.module, options.trace);
    }
    if (options.homes != nullptr) {
        *options.homes = find_homes(program);
    }
    return std::move(program.module);
}

} // namespace quadc::lower
