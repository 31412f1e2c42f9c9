// Translates the definitions in the order of the source.
#include "lower/lower.h"

#include "lower/statements.h"

namespace quadc::lower {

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
    return std::move(program.module);
}

} // namespace quadc::lower
