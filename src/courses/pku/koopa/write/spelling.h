// Symbols, types and initialisers in Koopa's text. Every pointer is a `*i32`, and a byte takes a whole `i32`.
#pragma once

#include "ir/module.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quadc::courses::pku::koopa {

/// Gives out symbols that differ from each other, and from all those of an outer pool.
class SymbolPool {
public:
    explicit SymbolPool(const SymbolPool* outer = nullptr) : outer_(outer) {}

    void reserve(std::string_view symbol) { claims_.try_emplace(std::string(symbol), 0); }

    /// The sigil and the name, with a number after it if that is taken.
    std::string claim(char sigil, std::string_view name);

private:
    bool is_taken(const std::string& symbol) const;

    const SymbolPool* outer_;
    std::unordered_map<std::string, int> claims_;
};

/// The symbols of a module's globals and functions. None takes a name that the course's libraries use.
class ModuleSpelling {
public:
    explicit ModuleSpelling(const ir::Module& module);

    const std::string& symbol(ir::GlobalId id) const { return globals_[id]; }
    const std::string& symbol(ir::FunctionId id) const { return functions_[id]; }
    const SymbolPool& pool() const { return pool_; }

private:
    SymbolPool pool_;
    IdVector<ir::GlobalId, std::string> globals_;
    IdVector<ir::FunctionId, std::string> functions_;
};

/// The lengths of an object's dimensions in Koopa, outermost first. A single cell has none.
using Shape = std::vector<std::int64_t>;

Shape shape_of(const ir::Object& local);

/// An initialiser must list every element of an array. So a long array that is mostly zeros is cut into rows, each of
/// which can be `zeroinit` as a whole.
Shape shape_of(const ir::Global& global);

std::string type_text(ir::Type cell, const Shape& shape = {});

/// ": i32", or nothing for a function without a result.
std::string result_text(const ir::Function& function);

std::string initialiser_text(const ir::Global& global);

} // namespace quadc::courses::pku::koopa
