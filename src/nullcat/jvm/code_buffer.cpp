// Appends bytecode, and fills the holes of forward branches.
#include "nullcat/jvm/code_buffer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace quadc::nullcat {
namespace {

/// The first slots have instructions of their own, such as `iload_2`.
constexpr int slots_with_short_forms = 4;

/// Each conditional branch is next to its opposite.
Opcode opposite_branch(Opcode branch) {
    const Opcode first = branch >= Opcode::Ifnull ? Opcode::Ifnull : Opcode::Ifeq;
    return first + ((static_cast<int>(branch) - static_cast<int>(first)) ^ 1);
}

} // namespace

CodeBuffer::CodeBuffer(ConstantPool& pool, std::span<const Local* const> parameters, bool is_constructor,
                       Settings settings)
    : pool_(pool), settings_(settings) {
    for (const Local* parameter : parameters) {
        add_local(parameter);
    }
    if (is_constructor) {
        locals_.front().state = VerifierType::State::UnconstructedThis;
    }
    stack_map_.emplace(pool, locals_);
}

void CodeBuffer::locate(Offset position) {
    position_ = position;
    line_ = settings_.source.line_of(position);
}

void CodeBuffer::emit(Opcode opcode) {
    if (!is_reachable_) {
        return;
    }
    if (here() >= max_code_bytes) {
        throw MethodTooLarge();
    }
    if (code_.lines.empty() || code_.lines.back().line != line_) {
        code_.lines.push_back({here(), line_});
    }
    out_.u1(static_cast<std::uint8_t>(opcode));
}

void CodeBuffer::emit_byte(Opcode opcode, int operand) {
    if (is_reachable_) {
        emit(opcode);
        out_.u1(operand);
    }
}

void CodeBuffer::emit_short(Opcode opcode, int operand) {
    if (is_reachable_) {
        emit(opcode);
        out_.u2(operand);
    }
}

void CodeBuffer::emit_interface_call(PoolIndex method, int argument_slots) {
    if (is_reachable_) {
        emit_short(Opcode::Invokeinterface, method);
        out_.u1(argument_slots);
        out_.u1(0);
    }
}

void CodeBuffer::emit_return(Opcode opcode) {
    emit(opcode);
    is_reachable_ = false;
}

void CodeBuffer::push(VerifierType value) {
    if (!value.type->is(TypeKind::Void)) {
        stack_.push_back(value);
        stack_slots_ += value.type->slots();
        code_.max_stack = std::max(code_.max_stack, stack_slots_);
    }
}

void CodeBuffer::pop(std::size_t count) {
    for (; count > 0; --count) {
        stack_slots_ -= stack_.back().type->slots();
        stack_.pop_back();
    }
}

void CodeBuffer::duplicate() {
    emit(Opcode::Dup);
    push(stack_.back());
}

void CodeBuffer::allocate(TypeRef type) {
    push({type, VerifierType::State::Unconstructed, here()});
    emit_short(Opcode::New, pool_.type(type));
}

void CodeBuffer::add_local(const Local* local) {
    slots_[local] = local_slots_;
    locals_.push_back({local->type});
    open_spans_.push_back(code_.locals.size());
    code_.locals.push_back({local, local_slots_, here()});
    local_slots_ += local->type->slots();
    code_.max_locals = std::max(code_.max_locals, local_slots_);
}

void CodeBuffer::close_scope(std::size_t scope) {
    for (; locals_.size() > scope; locals_.pop_back(), open_spans_.pop_back()) {
        code_.locals[open_spans_.back()].end = here();
        local_slots_ -= locals_.back().type->slots();
    }
}

void CodeBuffer::access(Opcode family, Opcode short_family, const Local* local) {
    const int slot = slots_.at(local);
    const int offset = family_offset(local->type);
    if (slot < slots_with_short_forms) {
        emit(short_family + (offset * slots_with_short_forms + slot));
    } else if (slot <= UINT8_MAX) {
        emit_byte(family + offset, slot);
    } else {
        emit(Opcode::Wide);
        emit_short(family + offset, slot);
    }
}

void CodeBuffer::load(const Local* local) {
    access(Opcode::Iload, Opcode::Iload0, local);
    push({local->type, slots_.at(local) == 0 ? locals_.front().state : VerifierType::State::Ready});
}

void CodeBuffer::store(const Local* local) {
    access(Opcode::Istore, Opcode::Istore0, local);
    pop();
}

void CodeBuffer::store_new(const Local* local) {
    add_local(local);
    store(local);
    code_.locals.back().begin = here();
}

void CodeBuffer::increment(const Local* local, int step) {
    const int slot = slots_.at(local);
    if (!is_reachable_) {
        return;
    }
    if (slot <= UINT8_MAX && std::in_range<std::int8_t>(step)) {
        emit_byte(Opcode::Iinc, slot);
        out_.u1(step);
    } else {
        emit(Opcode::Wide);
        emit_short(Opcode::Iinc, slot);
        out_.u2(step);
    }
}

/// Gives the address of the instruction that has the hole.
std::size_t CodeBuffer::emit_branch(Opcode opcode) {
    if (settings_.has_far_branches && opcode != Opcode::Goto) {
        // Only `goto` has a far form, so the opposite test skips over one.
        const std::size_t skip = here();
        emit_short(opposite_branch(opcode), 0);
        const std::size_t hole = emit_branch(Opcode::Goto);
        fill(skip, here());
        mark_target();
        return hole;
    }
    const std::size_t hole = here();
    if (settings_.has_far_branches) {
        emit(Opcode::GotoW);
        out_.u4(0);
    } else {
        emit_short(opcode, 0);
    }
    is_reachable_ = opcode != Opcode::Goto;
    return hole;
}

void CodeBuffer::fill(std::size_t hole, std::size_t target) {
    const auto distance = static_cast<std::int64_t>(target) - static_cast<std::int64_t>(hole);
    ByteWriter operand;
    if (static_cast<Opcode>(out_.bytes[hole]) == Opcode::GotoW) {
        operand.u4(distance);
    } else if (std::in_range<std::int16_t>(distance)) {
        operand.u2(distance);
    } else {
        throw BranchTooFar();
    }
    out_.bytes.replace(hole + 1, operand.bytes.size(), operand.bytes);
}

void CodeBuffer::mark_target() {
    is_reachable_ = true;
    stack_map_->add({here(), locals_, stack_});
}

Holes CodeBuffer::jump(Opcode opcode) {
    if (!is_reachable_) {
        return {};
    }
    const std::size_t hole = emit_branch(opcode);
    if (settings_.trace) {
        settings_.trace({"hole", fmt::format("hole   {}: {} ?", hole, facts_of(opcode).mnemonic), position_});
    }
    return {hole};
}

void CodeBuffer::backpatch(const Holes& holes) {
    if (holes.empty()) {
        return;
    }
    for (const std::size_t hole : holes) {
        fill(hole, here());
    }
    mark_target();
    if (settings_.trace) {
        settings_.trace({"fill", fmt::format("fill   {{{}}} with {}", fmt::join(holes, ", "), here()), position_});
    }
}

std::size_t CodeBuffer::loop_head() {
    mark_target();
    return here();
}

void CodeBuffer::jump_back(std::size_t head) {
    if (is_reachable_) {
        fill(emit_branch(Opcode::Goto), head);
    }
}

Code CodeBuffer::finish() {
    if (here() > max_code_bytes || code_.max_stack > UINT16_MAX) {
        throw MethodTooLarge();
    }
    close_scope(0);
    code_.bytes = std::move(out_.bytes);
    code_.frames = stack_map_->finish();
    return std::move(code_);
}

} // namespace quadc::nullcat
