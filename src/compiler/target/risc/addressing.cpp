// Instruction selection for addressing modes. An address is taken apart into a root, scaled indexes and a constant, so
// that the constant can be the offset of the load or store. Neighbouring elements then differ in that offset alone,
// and codegen/improve/hoist.cpp finds the rest to be a common subexpression.
//
// The rewrite is legal when each folded quadruple comes from `definition` (see codegen/selector.h), and the address
// stays inside its object. On a 64-bit machine `a[i + k]` wraps where `(a + i)[k]` does not; but k is at most 2^20 and
// no object is larger than 2,032 MiB, so an index that wraps is outside. An address is deferred to its uses only if it
// serves only as a base, and it and its root each have a single assignment that dominates every use.
#include "target/risc/selector.h"

#include "ir/evaluate.h"

#include <bit>

namespace quadc::target::risc {

using ir::Op;
using ir::Operand;
using ir::Type;

namespace {

/// How many quadruples an address may be traced through.
constexpr int longest_path = 3;

/// A greater constant stays in its index, where the sum may wrap.
constexpr Immediates addends{-(1 << 20), 1 << 20};

int shift_for(int size) {
    return std::countr_zero(static_cast<unsigned>(size));
}

} // namespace

struct Selector::Path {
    struct Index {
        Operand value;
        int size;
    };

    Operand root{};
    std::array<Index, longest_path> indexes{};
    std::size_t index_count = 0;
    std::int64_t offset = 0;
};

void Selector::begin_function() {
    deferred_ = IdVector<ir::TempId, Location>(optimising() ? quads().temps.size() : 0);
}

void Selector::follow(Path& path, const ir::Quad& quad, int depth) const {
    const ir::Quad* inner = depth < longest_path ? definition(quad.arg1, Op::Address) : nullptr;
    // A step too long for an offset takes an addition, which its users should share rather than repeat.
    const auto is_free = [&](const ir::Quad& step) {
        return !step.arg1.is_temp() || use_count(step.result) == 1 ||
               set_.signed_immediates.hold(std::int64_t{step.arg2.int_value()} * machine().size_of(step.type));
    };
    if (inner != nullptr && inner->arg2.is_int() && is_free(*inner)) {
        follow(path, *inner, depth + 1);
    } else {
        path.root = quad.arg1;
    }
    const int size = machine().size_of(quad.type);
    Operand index = quad.arg2;
    if (index.is_int()) {
        path.offset += std::int64_t{index.int_value()} * size;
        return;
    }
    const ir::Quad* sum = definition(index, Op::Add);
    if (sum != nullptr && sum->arg2.is_int() && addends.hold(sum->arg2.int_value())) {
        const std::int64_t offset = path.offset + std::int64_t{sum->arg2.int_value()} * size;
        if (set_.signed_immediates.hold(offset) || use_count(index) == 1) {
            path.offset = offset;
            index = sum->arg1;
        }
    }
    path.indexes[path.index_count++] = {index, size};
}

bool Selector::is_deferred(Operand address) const {
    return address.is_temp() && optimising() && deferred_[address.temp()].base;
}

Location Selector::locate(const Path& path) {
    const bool is_indexed = path.index_count > 0;
    const auto offset = static_cast<std::int32_t>(path.offset); // what is cut off lies outside every object
    Location location;
    if (path.root.is_global()) {
        location = locate_global(path.root.global(), offset, is_indexed);
    } else if (path.root.is_local()) {
        location = locate_local(path.root, offset, is_indexed);
    } else {
        location = is_deferred(path.root) ? deferred_[path.root.temp()] : Location{use(path.root)};
        location.offset = static_cast<std::int32_t>(location.offset + offset);
    }
    if (location.base && !location.slot && !set_.signed_immediates.hold(location.offset)) {
        const std::int32_t low = set_.signed_immediates.low_part(location.offset);
        const Register high = use(static_cast<std::int32_t>(location.offset - low));
        location = {compute(set_.add_address.on_registers, Type::Ptr, location.base, high), low};
    }
    return add_indexes(location, path);
}

Location Selector::add_indexes(Location location, const Path& path) {
    for (const Path::Index& index : std::span(path.indexes).first(path.index_count)) {
        codegen::Instruction& sum = add_index(location.base, index.value, index.size);
        // Any slot says that it needs the frame, and the same one lets all the local arrays share the sum.
        sum.slot = location.base == set_.stack_pointer ? codegen::SlotId(0) : codegen::SlotId();
        location.base = sum.result;
    }
    return location;
}

codegen::Instruction& Selector::add_index(Register base, Operand index, int size) {
    if (!machine().costs.has_scaled_add || !optimising() || size == 1) {
        const Register scaled = scale(index, size);
        return emit(set_.add_address.on_registers, fresh(Type::Ptr), base, scaled);
    }
    const Register scaled = use(index);
    return emit(set_.add_scaled[shift_for(size) - 1], fresh(Type::Ptr), base, scaled);
}

/// In a large frame a slot's offset may not fit in an instruction, and would be built anew at each access.
Location Selector::locate_local(Operand local, std::int64_t offset, bool is_indexed) {
    const bool is_near = set_.signed_immediates.hold(2 * locals_size()) && set_.signed_immediates.hold(2 * offset);
    if (optimising() ? is_near : !is_indexed) {
        return {set_.stack_pointer, offset, slot_of(local)};
    }
    return {use(local), offset};
}

/// An index that is a multiple is scaled by one multiplication. An offset inside an object fits in 32 bits.
Register Selector::scale(Operand index, int size) {
    if (size == 1) {
        return use(index);
    }
    const ir::Quad* shifted = definition(index, Op::Shl);
    const ir::Quad* product = shifted != nullptr ? shifted : definition(index, Op::Mul);
    if (product == nullptr || !product->arg2.is_int() || (shifted == nullptr && use_count(index) > 1)) {
        return compute(set_.scale_up, Type::Ptr, use(index), shift_for(size));
    }
    const Register scaled = fresh();
    multiply(scaled, product->arg1, Operand::integer(ir::apply(product->op, size, product->arg2.int_value())));
    return scaled;
}

void Selector::load_global_address(Register into, ir::GlobalId global, std::int64_t offset) {
    emit(set_.global_address, into, {}, static_cast<std::int32_t>(offset)).symbol = global;
}

/// An address that only loads and stores use need never be computed in full. What it is made from must then stay as it
/// is.
bool Selector::defer_address(const ir::Quad& address, const Path& path) {
    if (!optimising() || !is_assigned_once(address.result) || !is_only_a_base(address.result) ||
        (path.index_count == 0 && (!path.root.is_temp() || !is_assigned_once(path.root)))) {
        return false;
    }
    deferred_[address.defined()] = locate(path);
    return true;
}

void Selector::select_address(const ir::Quad& quad) {
    Path path;
    follow(path, quad, 1);
    if (defer_address(quad, path)) {
        return;
    }
    const Register into = register_of(quad.result);
    const auto offset = static_cast<std::int32_t>(path.offset);
    if (path.root.is_global() || path.root.is_local()) {
        const Register start = fresh(Type::Ptr);
        if (path.root.is_global()) {
            load_global_address(start, path.root.global(), offset);
        } else {
            emit(set_.local_address, start, {}, offset).slot = slot_of(path.root);
        }
        add_indexes({start}, path);
        redirect_result(into);
    } else if (path.index_count == 0 && !is_deferred(path.root)) {
        emit_with_constant(set_.add_address, into, use(path.root), offset);
    } else if (path.index_count == 0 && !deferred_[path.root.temp()].slot) {
        const Location& start = deferred_[path.root.temp()];
        emit_with_constant(set_.add_address, into, start.base, static_cast<std::int32_t>(start.offset + offset));
    } else if (const Location location = locate(path); location.offset != 0 || location.slot || path.index_count == 0) {
        emit(set_.add_address.on_immediate, into, location.base, static_cast<std::int32_t>(location.offset)).slot =
            location.slot;
    } else {
        redirect_result(into);
    }
}

void Selector::select_access(const ir::Quad& quad) {
    Path path;
    follow(path, quad, 1);
    const Location location = locate(path);
    const auto access = [&](const Opcode& opcode, Register result, Register stored) {
        codegen::Instruction& instruction = emit(opcode, result, location.base, stored);
        instruction.immediate = static_cast<std::int32_t>(location.offset);
        instruction.slot = location.slot;
        instruction.type = quad.type;
        instruction.symbol = location.symbol;
    };
    if (quad.op == Op::Load) {
        access(set_.access_to(quad.type).load, register_of(quad.result), {});
    } else if (quad.result.is_float()) {
        access(set_.integers.store, {}, use(quad.result.int_value()));
    } else {
        access(set_.access_to(quad.type).store, {}, use(quad.result));
    }
}

void Selector::select_distance(const ir::Quad& quad) {
    const Register bytes = emit_binary(set_.subtract_address, fresh(Type::Ptr), quad.arg1, quad.arg2).result;
    emit(set_.scale_down, register_of(quad.result), bytes, shift_for(machine().size_of(quad.type)));
}

} // namespace quadc::target::risc
