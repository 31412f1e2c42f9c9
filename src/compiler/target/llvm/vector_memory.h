// What both kinds of vectorisation need to know about loads and stores.
#pragma once

#include "ir/quad.h"

#include <cstddef>

namespace quadc::target::llvm {

/// The number of words in a vector register of 128 bits.
constexpr std::size_t lane_count = 4;

/// Only elements of these types are loaded and stored as vectors.
constexpr bool is_word(ir::Type type) {
    return type == ir::Type::I32 || type == ir::Type::F32;
}

/// Whether one of the two accesses is a store, and the optimiser's alias analysis found that they may share an object.
constexpr bool may_conflict(const ir::Quad& one, const ir::Quad& other) {
    return (one.op == ir::Op::Store || other.op == ir::Op::Store) && (one.alias_classes & other.alias_classes) != 0;
}

} // namespace quadc::target::llvm
