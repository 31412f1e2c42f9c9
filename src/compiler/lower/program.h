// The module that is being generated, and the storage that each symbol has in it.
#pragma once

#include "lower/code.h"
#include "lower/lower.h"

#include <unordered_map>

namespace quadc::lower {

using ast::Expr;
using lang::Symbol;
using lang::SymbolId;
using lang::TypeId;

class Program {
public:
    Program(const ast::Tree& tree, const Source& source, const lang::Dialect& dialect, const Options& options);

    /// Gives a constant, a global or a static its storage. A constant scalar needs no memory: its location is its
    /// value.
    void define_permanent(SymbolId id);

    /// Declares the function on its first use. A definition replaces the declaration.
    ir::FunctionId function(SymbolId id);
    ir::FunctionId routine(ir::Routine routine);

    /// The address of a constant copy of the text. Equal texts share one.
    Operand string(const std::string& text);

    ir::Object object_for(const Symbol& symbol) const;

    const ast::Tree& tree;
    const Source& source;
    const lang::Dialect& dialect;
    const bool is_checked;
    ir::Module module;

    /// A number, a function, the address of an object, or a temporary that holds a scalar or an array's address.
    IdVector<SymbolId, Operand> locations;

private:
    void import_helpers(const ir::Module& prelude);

    std::array<ir::FunctionId, ir::routine_table.size()> routines_{};
    std::unordered_map<std::string, ir::GlobalId> strings_;
};

} // namespace quadc::lower
