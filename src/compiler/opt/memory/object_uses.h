// How a program uses each of its arrays and scalars in memory: what the passes on whole objects need to know.
#pragma once

#include "opt/context.h"

#include <set>

namespace quadc::opt {

struct ObjectUse {
    bool is_read = false;
    bool is_written = false;
    bool is_computed = false;      ///< some write is not of a constant to a fixed element
    bool is_address_taken = false; ///< it is used other than as the base of a load or a store
    bool is_indexed = false;       ///< some access is not to one fixed element
    FunctionId user{};             ///< the last function that mentions it
    bool has_many_users = false;

    /// Whether each element might as well be a variable.
    bool is_splittable() const { return user && !has_many_users && !is_address_taken && !is_indexed; }
};

inline bool is_constant_store(const Quad& quad) {
    return quad.op == Op::Store && !quad.arg1.is_temp() && quad.arg2.is_int() && quad.result.is_number();
}

IdVector<GlobalId, ObjectUse> find_global_uses(const Program& program);
IdVector<LocalId, ObjectUse> find_local_uses(const Program& program, FunctionId function);

/// Whether the globals lie so far below the targets' limit of almost 2 GiB that they still fit after merging and
/// padding.
bool globals_may_grow(const Program& program);

/// The globals whose layout a pass may change for the cache: arrays of words that start as zeros, fill much of the
/// first cache, and are used only as the base of loads and stores. There are none unless the globals may grow.
std::set<GlobalId> find_large_private_arrays(const Program& program);

/// Turns the loads and stores of the chosen objects, which must be splittable, into copies of variables. Those of a
/// global start with its initial values. The function leaves SSA form.
void split_objects(Function& function, const Module& module, const std::function<bool(Operand)>& is_chosen);

} // namespace quadc::opt
