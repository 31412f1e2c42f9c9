// The names from ir/ that every pass uses, and a few small ways to look at a function.
#pragma once

#include "ir/call_graph.h"
#include "ir/module.h"
#include "ir/walk.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace quadc::opt {

using ir::Block;
using ir::BlockId;
using ir::CallGraph;
using ir::entry_block;
using ir::for_each_call;
using ir::for_each_quad;
using ir::Function;
using ir::FunctionId;
using ir::GlobalId;
using ir::LocalId;
using ir::Module;
using ir::Op;
using ir::Operand;
using ir::PhiInput;
using ir::Quad;
using ir::Relation;
using ir::TempId;
using ir::Type;

struct Edge {
    BlockId from;
    BlockId to;
};

inline std::size_t phi_count(const Block& block) {
    std::size_t count = 0;
    while (block.quads[count].op == Op::Phi) {
        ++count;
    }
    return count;
}

inline std::span<Quad> phis(Block& block) {
    return {block.quads.data(), phi_count(block)};
}

inline std::span<const Quad> phis(const Block& block) {
    return {block.quads.data(), phi_count(block)};
}

/// What a phi gives when control comes from a predecessor.
template <typename MaybeConstFunction>
auto& input_from(MaybeConstFunction& function, const Quad& phi, BlockId predecessor) {
    return std::ranges::find(function.phi_inputs(phi), predecessor, &PhiInput::from)->value;
}

/// The quadruples that will become code: all but phis and jumps.
inline int size_of(const Block& block) {
    return static_cast<int>(block.quads.size() - phi_count(block)) - (block.terminator().op == Op::Jump ? 1 : 0);
}

inline int size_of(const Function& function) {
    int size = 0;
    for (const Block& block : function.blocks) {
        size += size_of(block);
    }
    return size;
}

inline int size_of(const Module& module) {
    int size = 0;
    for (const Function& function : module.functions) {
        size += size_of(function);
    }
    return size;
}

template <typename Predicate>
bool has_quad(const Function& function, Predicate matches) {
    return std::ranges::any_of(function.blocks,
                               [&](const Block& block) { return std::ranges::any_of(block.quads, matches); });
}

inline bool is_access(const Quad& quad) {
    return quad.op == Op::Load || quad.op == Op::Store;
}

/// Whether an arithmetic quadruple may be run where the program would not have run it.
inline bool is_speculable(const Quad& quad) {
    const bool may_divide_by_zero = quad.type == Type::I32 && (!quad.arg2.is_int() || quad.arg2.is_int(0));
    return ir::is_pure(quad.op) && !(ir::may_trap(quad.op) && may_divide_by_zero);
}

constexpr bool is_equality(Relation relation) {
    return relation == Relation::Equal || relation == Relation::NotEqual;
}

/// Turns a quadruple into a copy of a value, with the same result.
inline void set_copy(Quad& quad, Operand value) {
    quad = {Op::Copy, ir::result_type(quad), value, {}, quad.result, quad.position};
}

/// What a Global or a Local operand is the address of.
inline const ir::Object& object_at(Operand address, const Module& module, const Function& function) {
    if (address.is_global()) {
        return module.globals[address.global()];
    }
    return function.locals[address.local()];
}

/// Set whenever a pass counts on integers having 32 bits. On a target whose integers are unbounded, the manager then
/// takes the pass back. All arithmetic on constants goes through `wrapped` or `fold_trivially`, which set it, so no
/// pass has to know of such targets.
inline thread_local bool has_assumed_wrapping = false;

constexpr std::int32_t wrapped(std::int64_t value) {
    if (value != static_cast<std::int32_t>(value)) {
        has_assumed_wrapping = true;
    }
    return static_cast<std::int32_t>(value);
}

/// The constant with the low 32 bits of a number.
constexpr Operand constant(std::int64_t value) {
    return Operand::integer(wrapped(value));
}

/// The k for which the value is 2 to the k, or else -1.
constexpr int exact_log2(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value > 0 && std::has_single_bit(bits) ? std::countr_zero(bits) : -1;
}

} // namespace quadc::opt
