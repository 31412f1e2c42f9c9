// A whole program as quadruples: global objects, and functions whose basic blocks form a flow graph.
#pragma once

#include "ir/library.h"
#include "ir/quad.h"
#include "support/source.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace quadc::ir {

using NameId = Id<struct NameTag>;

/// A variable or an intermediate value. Outside SSA form it may be assigned many times, or read before it is assigned.
struct Temp {
    Type type = Type::I32;
    NameId name{}; ///< in Function::names, if it stands for a variable of the source
};

/// An array, or a scalar that lives in memory.
struct Object {
    std::string name;
    Type element = Type::I32;
    std::int64_t count = 1;
    bool stays_in_memory = false; ///< a variable for which SSA form would need too many phis
};

struct InitialValue {
    std::uint32_t index;
    Operand value; ///< an Int or a Float
};

struct Global : Object {
    bool is_constant = false;
    std::vector<InitialValue> initial{}; ///< by rising index; every other element is zero
};

struct PhiInput {
    BlockId from;
    Operand value;
};

/// Phis first, a terminator last, and no terminator between.
struct Block {
    std::vector<Quad> quads{};
    std::array<BlockId, 2> targets{}; ///< of the terminator: one for a Jump, two (perhaps the same) for a Branch

    /// Marks the header of a loop that was kept for the cases in which its reordered version may not run. It is only a
    /// hint to the optimiser, which does not reorder that loop again, and it is not printed.
    bool is_fallback = false;

    std::span<BlockId> successors() { return {targets.data(), successor_count()}; }
    std::span<const BlockId> successors() const { return {targets.data(), successor_count()}; }
    std::size_t successor_count() const { return targets[1] ? 2 : targets[0] ? 1 : 0; }
    Quad& terminator() { return quads.back(); }
    const Quad& terminator() const { return quads.back(); }
};

struct Function {
    std::string name;
    Type return_type = Type::Void;
    Offset position = no_offset;
    bool is_exported = false; ///< code outside the module may call it, as it does `main`
    bool is_ssa = false;      ///< each temporary has one assignment, which dominates its uses
    std::vector<TempId> parameters{};
    IdVector<TempId, Temp> temps{};
    IdVector<NameId, std::string> names{};
    IdVector<LocalId, Object> locals{};
    IdVector<BlockId, Block> blocks{}; ///< in the order in which their code is laid out
    IdVector<ArgumentsId, std::vector<Operand>> argument_lists{};
    IdVector<PhiId, std::vector<PhiInput>> phi_lists{};

    /// An external function is only declared: the library, or other code at link time, defines it.
    bool is_external() const { return blocks.empty(); }

    /// The library routine that an external function stands for, if any.
    std::optional<Routine> routine() const { return is_external() ? find_routine(name) : std::nullopt; }

    TempId add_temp(Type type) { return temps.add({type}); }
    TempId add_variable(Type type, std::string_view variable) {
        return temps.add({type, names.add(std::string(variable))});
    }
    Type type_of(Operand value) const;

    std::vector<Operand>& arguments(const Quad& quad) { return argument_lists[quad.arg2.arguments()]; }
    const std::vector<Operand>& arguments(const Quad& quad) const { return argument_lists[quad.arg2.arguments()]; }
    std::vector<PhiInput>& phi_inputs(const Quad& quad) { return phi_lists[quad.arg1.phi()]; }
    const std::vector<PhiInput>& phi_inputs(const Quad& quad) const { return phi_lists[quad.arg1.phi()]; }

    std::size_t quad_count() const;

    /// A copy of one of `owner`'s quadruples with a side list of its own here. No two quadruples share a list.
    Quad clone(Quad quad, const Function& owner);
};

/// Names need not be unique: see names.h. External functions are known by their names.
struct Module {
    IdVector<GlobalId, Global> globals{};
    IdVector<FunctionId, Function> functions{};

    std::size_t quad_count() const;

    /// The function of that name that the module defines, or no id.
    FunctionId find_defined(std::string_view name) const;

    /// The external function for a library routine, which is declared on first use.
    FunctionId declare(Routine routine);

    /// A new constant array of I8 that holds the text and a final zero.
    GlobalId add_string(std::string_view text);
};

/// The value of an element of a global as the program starts.
Operand initial_value(const Global& global, std::int64_t index);

/// The bytes of an I8 array up to its first zero, as the program starts.
std::string string_of(const Global& global);

/// Calls `visit` on each value that a quadruple reads, side lists included. It may assign them, unless they are const.
template <typename MaybeConstFunction, typename MaybeConstQuad, typename Visitor>
void for_each_use(MaybeConstFunction& function, MaybeConstQuad& quad, Visitor&& visit) {
    if (quad.op == Op::Phi) {
        for (auto& input : function.phi_inputs(quad)) {
            visit(input.value);
        }
        return;
    }
    if (quad.arg1.is_value()) {
        visit(quad.arg1);
    }
    if (quad.arg2.is_value()) {
        visit(quad.arg2);
    } else if (quad.arg2.kind() == Operand::Kind::Arguments) {
        for (auto& argument : function.arguments(quad)) {
            visit(argument);
        }
    }
    if (quad.op == Op::Store) {
        visit(quad.result);
    }
}

} // namespace quadc::ir
