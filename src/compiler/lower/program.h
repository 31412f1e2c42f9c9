// The module that is being generated, and the storage that each symbol has in it.
#pragma once

#include "lower/code.h"
#include "lower/frames.h"
#include "lower/lower.h"

#include <unordered_map>

namespace quadc::lower {

using ast::Expr;
using lang::Symbol;
using lang::SymbolId;
using lang::TypeId;

using Addresses = lang::PerElement<Operand>;

/// The name in the quadruples for one part of a variable: "p" if it has one element type, and otherwise "p.f32".
std::string part_name(std::string_view name, lang::Elements elements, ir::Type element);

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

    /// The object that holds a variable's cells of one element type.
    ir::Object object_for(std::string_view name, const lang::Layout& layout, ir::Type element) const;

    /// The name in the quadruples of a function or a scalar.
    std::string name_of(const Symbol& symbol) const;

    /// What the quadruples of a function return. An aggregate is returned through hidden parameters instead.
    ir::Type result_of(const Symbol& function) const;

    /// Whether a local variable cannot be a temporary.
    bool needs_memory(const Symbol& symbol) const;

    const ast::Tree& tree;
    const Source& source;
    const lang::Dialect& dialect;
    const bool is_checked;
    const Frames frames;
    ir::Module module;

    /// For each element type of a variable: a number, the address of an object, or a temporary that holds a scalar or
    /// an address. A variable that is part of a frame has none; its function has the frame's objects.
    IdVector<SymbolId, Addresses> locations;

private:
    void import_helpers(const ir::Module& prelude);

    IdVector<SymbolId, ir::FunctionId> functions_;
    std::array<ir::FunctionId, ir::routine_table.size()> routines_{};
    std::unordered_map<std::string, ir::GlobalId> strings_;
};

} // namespace quadc::lower
