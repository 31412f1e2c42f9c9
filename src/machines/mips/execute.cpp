// The simulator's inner loop, and the meaning of the integer instructions.
#include "machines/mips/dialect.h"
#include "machines/mips/machine.h"
#include "machines/mips/messages.h"
#include "support/failure.h"

#include <bit>

namespace quadc::machines::mips {
namespace {

/// `execute` returns this for a system call and for the end of the code, which `serve` must handle.
constexpr std::size_t needs_service = SIZE_MAX;

[[noreturn]] void fail(const Message& message) {
    throw Fault{message.with()};
}

Word without_overflow(std::int64_t exact) {
    if (exact != static_cast<std::int32_t>(exact)) [[unlikely]] {
        fail(messages::overflow);
    }
    return static_cast<Word>(exact);
}

constexpr std::int64_t widened(Word word) {
    return as_signed(word);
}

/// Sets HI and LO, and returns LO.
Word set_product(State& state, std::uint64_t product) {
    state.hi = product >> 32;
    return state.lo = static_cast<Word>(product);
}

/// A division by zero leaves HI and LO unchanged. On SPIM, so does 0x80000000 divided by 0xffffffff, even in `divu`.
bool is_divided(const State& state, Word dividend, Word divisor) {
    return divisor != 0 && !(as_signed(divisor) == -1 && as_signed(dividend) == INT32_MIN && state.is_spim());
}

void divide(State& state, Word dividend, Word divisor) {
    if (!is_divided(state, dividend, divisor)) {
        return;
    }
    if (as_signed(divisor) == -1) {
        state.lo = 0 - dividend;
        state.hi = 0;
    } else {
        state.lo = as_signed(dividend) / as_signed(divisor);
        state.hi = as_signed(dividend) % as_signed(divisor);
    }
}

void divide_unsigned(State& state, Word dividend, Word divisor) {
    if (is_divided(state, dividend, divisor)) {
        state.lo = dividend / divisor;
        state.hi = dividend % divisor;
    }
}

/// lwl, lwr, swl and swr, which move the part of an unaligned word that lies in one aligned word, a byte at a time.
/// MARS takes the remainder of a signed address. So at an unaligned address from 0x80000000 up, lwl and swl move
/// nothing, and lwr and swr go on through the next word.
void move_part(Op op, Word& value, Word address, Memory& memory) {
    const bool is_left = op == Op::Lwl || op == Op::Swl;
    const int remainder = as_signed(address) % 4;
    const int count = is_left ? remainder + 1 : 4 - remainder;
    auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(value);
    for (int index = 0; index < count; ++index) {
        const Word place = is_left ? address - index : address + index;
        std::uint8_t& byte = bytes[is_left ? 3 - index : index % 4];
        if (op == Op::Lwl || op == Op::Lwr) {
            byte = memory.load<std::uint8_t>(place);
        } else {
            memory.store(place, byte);
        }
    }
    value = std::bit_cast<Word>(bytes);
}

bool traps(Op op, Word left, Word right, Word constant) {
    switch (op) {
    case Op::Teq: return left == right;
    case Op::Tne: return left != right;
    case Op::Tge: return as_signed(left) >= as_signed(right);
    case Op::Tgeu: return left >= right;
    case Op::Tlt: return as_signed(left) < as_signed(right);
    case Op::Tltu: return left < right;
    case Op::Teqi: return left == constant;
    case Op::Tnei: return left != constant;
    case Op::Tgei: return as_signed(left) >= as_signed(constant);
    case Op::Tgeiu: return left >= constant;
    case Op::Tlti: return as_signed(left) < as_signed(constant);
    case Op::Tltiu: return left < constant;
    default: throw InternalError("a MIPS instruction has no meaning");
    }
}

} // namespace

/// Executes one instruction, and returns the index of the one to follow.
[[gnu::always_inline]] inline std::size_t Machine::execute(const Instruction& instruction, std::size_t next) {
    Word& a = state_.registers[instruction.a];
    const Word& b = state_.registers[instruction.b];
    const Word& c = state_.registers[instruction.c];
    const Word value = instruction.value;
    switch (instruction.op) {
    case Op::Nop: break;
    case Op::Add: a = without_overflow(widened(b) + widened(c)); break;
    case Op::Addi: a = without_overflow(widened(b) + widened(value)); break;
    case Op::Sub: a = without_overflow(widened(b) - widened(c)); break;
    case Op::Addu: a = b + c; break;
    case Op::Addiu: a = b + value; break;
    case Op::Subu: a = b - c; break;
    case Op::And: a = b & c; break;
    case Op::Andi: a = b & value; break;
    case Op::Or: a = b | c; break;
    case Op::Ori: a = b | value; break;
    case Op::Xor: a = b ^ c; break;
    case Op::Xori: a = b ^ value; break;
    case Op::Nor: a = ~(b | c); break;
    case Op::Lui: a = value << 16; break;
    case Op::Slt: a = as_signed(b) < as_signed(c) ? 1 : 0; break;
    case Op::Slti: a = as_signed(b) < as_signed(value) ? 1 : 0; break;
    case Op::Sltu: a = b < c ? 1 : 0; break;
    case Op::Sltiu: a = b < value ? 1 : 0; break;
    case Op::Sll: a = b << value; break;
    case Op::Srl: a = b >> value; break;
    case Op::Sra: a = as_signed(b) >> value; break;
    case Op::Sllv: a = b << c % 32; break;
    case Op::Srlv: a = b >> c % 32; break;
    case Op::Srav: a = as_signed(b) >> c % 32; break;
    case Op::Movn: a = c != 0 ? b : a; break;
    case Op::Movz: a = c == 0 ? b : a; break;
    case Op::Mul: a = set_product(state_, widened(b) * widened(c)); break;
    case Op::Mult: set_product(state_, widened(b) * widened(c)); break;
    case Op::Multu: set_product(state_, std::uint64_t{b} * c); break;
    case Op::Div: divide(state_, b, c); break;
    case Op::Divu: divide_unsigned(state_, b, c); break;
    case Op::Mfhi: a = state_.hi; break;
    case Op::Mflo: a = state_.lo; break;
    case Op::Lw: a = state_.memory.load<Word>(b + value); break;
    case Op::Lb: a = Word(int{state_.memory.load<std::int8_t>(b + value)}); break;
    case Op::Lbu: a = state_.memory.load<std::uint8_t>(b + value); break;
    case Op::Sw: state_.memory.store<Word>(b + value, a); break;
    case Op::Sb: state_.memory.store<std::uint8_t>(b + value, a); break;
    case Op::Beq: return b == c ? value : next;
    case Op::Bne: return b != c ? value : next;
    case Op::Blez: return as_signed(b) <= 0 ? value : next;
    case Op::Bgtz: return as_signed(b) > 0 ? value : next;
    case Op::Bltz: return as_signed(b) < 0 ? value : next;
    case Op::Bgez: return as_signed(b) >= 0 ? value : next;
    case Op::J: return value;
    case Op::Jal: return call(value, reg::ra, next);
    case Op::Jr: return jump_through(b);
    case Op::Syscall:
    case Op::End: return needs_service;
    default: return execute_uncommon(instruction, next);
    }
    state_.registers[reg::zero] = 0;
    return next;
}

std::size_t Machine::execute_uncommon(Instruction instruction, std::size_t next) {
    Word& a = state_.registers[instruction.a];
    const Word b = state_.registers[instruction.b];
    const Word c = state_.registers[instruction.c];
    const Word value = instruction.value;
    const std::uint64_t accumulated = std::uint64_t{state_.hi} << 32 | state_.lo;
    switch (instruction.op) {
    case Op::Madd: set_product(state_, accumulated + widened(b) * widened(c)); break;
    case Op::Maddu: set_product(state_, accumulated + std::uint64_t{b} * c); break;
    case Op::Msub: set_product(state_, accumulated - widened(b) * widened(c)); break;
    case Op::Msubu: set_product(state_, accumulated - std::uint64_t{b} * c); break;
    case Op::Mthi: state_.hi = b; break;
    case Op::Mtlo: state_.lo = b; break;
    case Op::Clo: a = std::countl_one(b); break;
    case Op::Clz: a = std::countl_zero(b); break;
    case Op::Lh: a = state_.memory.load<std::int16_t>(b + value); break;
    case Op::Lhu: a = state_.memory.load<std::uint16_t>(b + value); break;
    case Op::Sh: state_.memory.store<std::uint16_t>(b + value, a); break;
    case Op::Ll: a = state_.memory.load<Word>(b + value); break;
    case Op::Sc:
        state_.memory.store<Word>(b + value, a);
        a = state_.is_spim() ? a : 1;
        break;
    case Op::Lwl:
    case Op::Lwr:
    case Op::Swl:
    case Op::Swr: move_part(instruction.op, a, b + value, state_.memory); break;
    case Op::Jalr: next = call_through(instruction, next); break;
    case Op::Bltzal:
    case Op::Bgezal:
        if (state_.is_spim()) {
            state_.registers[reg::ra] = address_of(next); // even if it does not branch
        }
        return (as_signed(b) < 0) == (instruction.op == Op::Bltzal) ? call(value, reg::ra, next) : next;
    case Op::Stray:
        if (state_.is_spim() && value >= text_base && value <= address_of(program_.end)) {
            throw Fault{messages::far_branch.with(value)};
        }
        return outside_code(value);
    case Op::Break: {
        // The three-operand `div` and `rem` expand to a `break` that guards the division.
        const Op guarded = program_.code[next].op;
        fail(guarded == Op::Div || guarded == Op::Divu ? messages::zero_divisor : messages::break_executed);
    }
    default:
        if (instruction.op >= Op::Lwc1) {
            next = execute_float(instruction, state_) ? value : next;
        } else if (traps(instruction.op, b, c, value)) {
            fail(messages::trap);
        }
    }
    state_.registers[reg::zero] = 0;
    return next;
}

inline std::size_t Machine::call(std::size_t callee, Register link, std::size_t return_to) {
    state_.registers[link] = address_of(return_to);
    if (settings_.checks_convention) {
        checker_.call(callee, return_to, state_.registers);
    }
    return callee;
}

inline std::size_t Machine::jump_through(Word address) {
    const std::size_t target = instruction_at(address);
    if (settings_.checks_convention) {
        checker_.jump(target, state_.registers, program_.map);
    }
    return target;
}

/// MARS writes the return address before it reads the target. So on MARS, `jalr $ra` goes to the next instruction.
std::size_t Machine::call_through(Instruction instruction, std::size_t next) {
    const bool is_overwritten = instruction.a == instruction.b && instruction.a != reg::zero && !state_.is_spim();
    return call(is_overwritten ? next : instruction_at(state_.registers[instruction.b]), instruction.a, next);
}

std::size_t Machine::instruction_at(Word address) const {
    const std::size_t index = (address - text_base) / 4;
    if (address % 4 != 0 || index > program_.end) [[unlikely]] {
        return outside_code(address);
    }
    return index;
}

/// On MARS, a jump to an empty place in one of the two text segments ends the program.
std::size_t Machine::outside_code(Word address) const {
    const bool is_in_text = address - text_base < mars_segment_bytes || address - kernel_base < mars_segment_bytes;
    if (address % 4 == 0 && is_in_text && !state_.is_spim()) {
        return program_.end;
    }
    const bool is_return = address == 0 && !state_.is_spim();
    throw Fault{messages::bad_jump.with(address, is_return ? messages::return_from_main.pattern : "")};
}

/// Executes up to `most` instructions, and stops before one that needs `serve`. The state of the loop is kept in
/// local variables, where the C++ compiler can hold it in registers.
void Machine::run_to_service(std::uint64_t most) {
    const Instruction* code = program_.code.data();
    std::uint64_t* executions = executions_.data();
    std::size_t current = next_;
    std::uint64_t left = most;
    const auto save = [&] {
        next_ = current;
        steps_ += most - left;
    };
    try {
        for (; left > 0; --left) {
            const std::size_t next = execute(code[current], current + 1);
            if (next == needs_service) {
                break;
            }
            ++executions[current];
            current = next;
        }
    } catch (const Fault&) {
        save();
        throw;
    }
    save();
}

} // namespace quadc::machines::mips
