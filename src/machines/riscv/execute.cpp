// The simulator's inner loop, and the instructions that compiled code uses most. The loop is threaded code: there is a
// handler for each operation, and each ends with a tail call of the next. The host predicts those jumps much better
// than the one jump of a `switch`.
#include "machines/riscv/float.h"
#include "machines/riscv/integer.h"
#include "machines/riscv/machine.h"
#include "machines/riscv/messages.h"

#include <algorithm>
#include <utility>

namespace quadc::machines::riscv {
namespace {

/// An unoptimised build does not turn tail calls into jumps. A chain of handlers is limited so that its stack cannot
/// overflow.
constexpr std::uint64_t longest_run_of_handlers = 1024;

/// A program may use a call as a plain jump, and never return. Past this depth the older half is forgotten.
constexpr std::size_t most_calls_kept = 1 << 20;

/// Arithmetic and branches cannot fault.
constexpr bool may_fault(Op op) {
    return !is_branch(op) && op > Op::Auipc && (op < Op::Addi || (op >= Op::Fence && op < Op::Mul) || op >= Op::Lr);
}

} // namespace

inline Machine::Slot* Machine::call(Slot* caller, std::size_t callee) {
    const std::size_t index = index_of(caller);
    state_.registers[caller->instruction.rd] = address_of(index + 1);
    if (calls_.size() == most_calls_kept) [[unlikely]] {
        forget_old_calls();
    }
    calls_.push_back(static_cast<std::uint32_t>(index));
    if (settings_.checks_convention) [[unlikely]] {
        check_call(callee, index + 1);
    }
    return &slots_[callee];
}

inline Machine::Slot* Machine::jump_through(Slot* slot, std::uint64_t address) {
    const std::size_t target = (address - text_base) / 4;
    if ((address & 2) != 0 || target >= slots_.size()) [[unlikely]] { // jalr ignores the lowest bit
        refuse_jump(slot->instruction, address);
    }
    if (slot->instruction.rd != reg::zero) {
        return call(slot, target);
    }
    if (settings_.checks_convention) [[unlikely]] {
        check_jump(target);
    }
    if (!calls_.empty() && calls_.back() + 1 == target) {
        calls_.pop_back();
    }
    return &slots_[target];
}

/// Executes one instruction, and returns the one to follow; or does nothing and returns null, if it needs `serve`.
/// The operation is a constant, so each handler keeps only one case of the switch.
template <typename Word, Op Operation>
[[gnu::always_inline]] inline Machine::Slot* Machine::execute(Slot* slot) {
    const Instruction& instruction = slot->instruction;
    Slot* const next = slot + 1;
    constexpr Word bits = 8 * sizeof(Word);
    Memory& memory = state_.memory;
    const auto left = static_cast<Word>(state_.registers[instruction.rs1]);
    const auto right = static_cast<Word>(state_.registers[instruction.rs2]);
    const auto value = static_cast<Word>(instruction.value);
    const Word sum = left + value;
    Word result = 0;
    switch (Operation) {
    case Op::Lui: result = extended(value << 12); break;
    case Op::Auipc: result = address_of(index_of(slot)) + extended(value << 12); break;
    case Op::Jal: return instruction.rd == reg::zero ? &slots_[value] : call(slot, value);
    case Op::Jalr: return jump_through(slot, sum);
    case Op::Beq: return left == right ? &slots_[value] : next;
    case Op::Bne: return left != right ? &slots_[value] : next;
    case Op::Blt: return as_signed(left) < as_signed(right) ? &slots_[value] : next;
    case Op::Bge: return as_signed(left) >= as_signed(right) ? &slots_[value] : next;
    case Op::Bltu: return left < right ? &slots_[value] : next;
    case Op::Bgeu: return left >= right ? &slots_[value] : next;
    case Op::Lbu: result = memory.load<std::uint8_t>(sum); break;
    case Op::Lw: result = memory.load<std::int32_t>(sum); break;
    case Op::Ld: result = memory.load<std::uint64_t>(sum); break;
    case Op::Flw: state_.floats[instruction.rd] = single_box | memory.load<std::uint32_t>(sum); return next;
    case Op::Fld: state_.floats[instruction.rd] = memory.load<std::uint64_t>(sum); return next;
    case Op::Sb: memory.store<std::uint8_t>(sum, right); return next;
    case Op::Sw: memory.store<std::uint32_t>(sum, right); return next;
    case Op::Sd: memory.store<std::uint64_t>(sum, right); return next;
    case Op::Fsw: memory.store<std::uint32_t>(sum, state_.floats[instruction.rs2]); return next;
    case Op::Fsd: memory.store(sum, state_.floats[instruction.rs2]); return next;
    case Op::Addi: result = sum; break;
    case Op::Slti: result = as_signed(left) < as_signed(value) ? 1 : 0; break;
    case Op::Sltiu: result = left < value ? 1 : 0; break;
    case Op::Xori: result = left ^ value; break;
    case Op::Ori: result = left | value; break;
    case Op::Andi: result = left & value; break;
    case Op::Slli: result = left << value; break;
    case Op::Srli: result = left >> value; break;
    case Op::Srai: result = as_signed(left) >> value; break;
    case Op::Add: result = left + right; break;
    case Op::Sub: result = left - right; break;
    case Op::Slt: result = as_signed(left) < as_signed(right) ? 1 : 0; break;
    case Op::Sltu: result = left < right ? 1 : 0; break;
    case Op::Xor: result = left ^ right; break;
    case Op::Or: result = left | right; break;
    case Op::And: result = left & right; break;
    case Op::Sll: result = left << right % bits; break;
    case Op::Srl: result = left >> right % bits; break;
    case Op::Sra: result = as_signed(left) >> right % bits; break;
    case Op::Addiw: result = extended(sum); break;
    case Op::Slliw: result = extended(left << value); break;
    case Op::Srliw: result = extended(std::uint32_t(left) >> value); break;
    case Op::Sraiw: result = std::int32_t(left) >> value; break;
    case Op::Addw: result = extended(left + right); break;
    case Op::Subw: result = extended(left - right); break;
    case Op::Sllw: result = extended(left << right % 32); break;
    case Op::Srlw: result = extended(std::uint32_t(left) >> right % 32); break;
    case Op::Sraw: result = std::int32_t(left) >> right % 32; break;
    case Op::Mul: result = left * right; break;
    case Op::Mulw: result = extended(left * right); break;
    case Op::Div: result = signed_quotient(left, right); break;
    case Op::Rem: result = signed_remainder(left, right); break;
    case Op::Divw: result = extended(signed_quotient<std::uint32_t>(left, right)); break;
    case Op::Remw: result = extended(signed_remainder<std::uint32_t>(left, right)); break;
    case Op::Sh1add: result = (left << 1) + right; break;
    case Op::Sh2add: result = (left << 2) + right; break;
    case Op::Sh3add: result = (left << 3) + right; break;
    default: return execute_uncommon<Word>(slot);
    }
    state_.registers[instruction.rd] = result;
    state_.registers[reg::zero] = 0;
    return next;
}

template <Op Operation>
[[gnu::always_inline]] inline Machine::Slot* Machine::execute_float(Slot* slot) {
    float_operations[static_cast<std::size_t>(Operation) - first_float_operation](slot->instruction, state_,
                                                                                  program_.width);
    state_.registers[reg::zero] = 0;
    return slot + 1;
}

template <typename Word>
[[gnu::noinline]] Machine::Slot* Machine::execute_uncommon(Slot* slot) {
    const Instruction& instruction = slot->instruction;
    Slot* const next = slot + 1;
    const Op op = instruction.op;
    if (op == Op::Ecall || op == Op::End || (op >= Op::Csrrw && op <= Op::Csrrci)) {
        return nullptr;
    }
    Memory& memory = state_.memory;
    const auto left = static_cast<Word>(state_.registers[instruction.rs1]);
    const auto right = static_cast<Word>(state_.registers[instruction.rs2]);
    const Word address = left + instruction.value;
    Word result = 0;
    switch (op) {
    case Op::Lb: result = Word(int{memory.load<std::int8_t>(address)}); break;
    case Op::Lh: result = memory.load<std::int16_t>(address); break;
    case Op::Lhu: result = memory.load<std::uint16_t>(address); break;
    case Op::Lwu: result = memory.load<std::uint32_t>(address); break;
    case Op::Sh: memory.store<std::uint16_t>(address, right); return next;
    case Op::Fence: return next;
    case Op::Ebreak:
    case Op::Unimp: throw Fault{messages::trap_executed.with(info(op).spelling)};
    case Op::Data: throw Fault{messages::data_executed.with()};
    default:
        result = info(op).extension == Extension::A ? execute_atomic(instruction, state_)
                                                    : compute_uncommon(op, left, right, instruction.value);
    }
    state_.registers[instruction.rd] = result;
    state_.registers[reg::zero] = 0;
    return next;
}

/// `fuel` is the number of instructions that the chain may still execute, and is at least 1.
template <typename Word, Op Operation>
void Machine::handle(Slot* slot, Machine& machine, std::uint64_t fuel) {
    if constexpr (may_fault(Operation)) {
        machine.stopped_at_ = slot;
        machine.fuel_left_ = fuel;
    }
    Slot* next = nullptr;
    if constexpr (is_float_operation(Operation)) {
        next = machine.execute_float<Operation>(slot);
    } else {
        next = machine.execute<Word, Operation>(slot);
    }
    if (may_fault(Operation) && next == nullptr) {
        return;
    }
    ++slot->executions;
    if (fuel == 1) [[unlikely]] {
        machine.stopped_at_ = next;
        machine.fuel_left_ = 0;
        return;
    }
    next->handler(next, machine, fuel - 1);
}

void Machine::thread_code() {
    static constexpr auto handlers = []<std::size_t... Number>(std::index_sequence<Number...>) {
        return std::array{std::array<Handler, op_table.size()>{handle<std::uint32_t, Op(Number)>...},
                          std::array<Handler, op_table.size()>{handle<std::uint64_t, Op(Number)>...}};
    }
    (std::make_index_sequence<op_table.size()>());
    const auto& for_width = handlers[program_.width == Width::Bits64 ? 1 : 0];
    slots_.clear();
    for (const Instruction& instruction : program_.code) {
        slots_.push_back({for_width[static_cast<std::size_t>(instruction.op)], instruction});
    }
}

/// Executes `fuel` instructions and returns true; or stops before an instruction that needs `serve`, and returns false.
inline bool Machine::run_chain(std::uint64_t fuel) {
    const auto save = [&] {
        next_ = index_of(stopped_at_);
        steps_ += fuel - fuel_left_;
    };
    try {
        slots_[next_].handler(&slots_[next_], *this, fuel);
    } catch (const Fault&) {
        save();
        throw;
    }
    save();
    return fuel_left_ == 0;
}

/// Executes up to `most` instructions, and stops before one that needs `serve`.
void Machine::run_to_service(std::uint64_t most) {
    while (most > 0) {
        const std::uint64_t fuel = std::min(most, longest_run_of_handlers);
        if (!run_chain(fuel)) {
            return;
        }
        most -= fuel;
    }
}

/// The same, but one instruction at a time, so that the handlers need not know of the timing model.
void Machine::run_timed_to_service(std::uint64_t most) {
    const std::uint64_t address_mask = program_.width == Width::Bits64 ? UINT64_MAX : UINT32_MAX;
    for (; most > 0; --most) {
        const std::size_t index = next_;
        const Instruction& instruction = slots_[index].instruction;
        // A load may overwrite its own base register, so its address is worked out first.
        const std::uint64_t address = (state_.registers[instruction.rs1] + instruction.value) & address_mask;
        if (!run_chain(1)) {
            return;
        }
        core_->record(index, next_, address);
    }
}

} // namespace quadc::machines::riscv
