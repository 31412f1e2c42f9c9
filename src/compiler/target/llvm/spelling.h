// How LLVM spells the types, constants and global names of a module. Every pointer is an i32*, and is cast where the
// element is of another type.
#pragma once

#include "ir/module.h"
#include "ir/names.h"

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::target::llvm {

std::string_view type_text(ir::Type type);
std::string constant_text(ir::Operand number, ir::Type type);

/// The type of a vector, such as `<4 x i32>`. One lane stands for a scalar, here and in `repeated_constant`.
std::string in_lanes(std::string_view type, int lanes);

/// A vector that has the constant in every lane.
std::string repeated_constant(std::string_view type, std::string_view constant, int lanes);

/// A vector of integers whose lanes are `first`, `first + step`, and so on. They wrap to 32 bits.
std::string sequence_constant(std::int64_t first, std::int64_t step, int lanes);

/// The function of the module that fills an array of that type with zeros.
std::string clearing_function(ir::Type element);

class ModuleSpelling {
public:
    ModuleSpelling(const ir::Module& module, int course_year);

    const ir::ModuleNames& names() const { return names_; }

    /// The name of an exported or external function. The BUAA course's library has its own names for the routines.
    std::string_view linker_name(ir::FunctionId function) const;

    /// The program's own names get a prefix, so that they never meet the library's.
    std::string symbol(ir::FunctionId function) const;
    std::string symbol(ir::GlobalId global) const { return private_symbol("var." + names_.globals[global]); }

    const std::string& type_of(ir::GlobalId global) const { return global_types_[global]; }

    /// The types that LLVM gives a function's parameters, which in the course's library need not be the usual ones.
    std::vector<std::string_view> parameter_types(ir::FunctionId function) const;
    std::string_view result_type(ir::FunctionId function) const;

    std::string definition(ir::GlobalId global) const;

private:
    std::string private_symbol(const std::string& name) const;

    const ir::Module& module_;
    bool has_2026_library_;
    ir::ModuleNames names_;
    std::set<std::string> linker_names_;
    IdVector<ir::GlobalId, std::string> global_types_;
};

} // namespace quadc::target::llvm
