// Translates a program into threaded code, and runs it. The program counter is the slot's address, so instructions
// that use register 7 become constants and jumps here, and need no check as they run.
//
// Going from one handler to the next costs more than most instructions do. So a handler executes two neighbouring
// instructions, and there is one for each pair of actions. Every location still has its own slot, and can be jumped to.
#include "machines/mm/threaded.h"

#include <algorithm>
#include <utility>

namespace quadc::machines::mm {

struct ThreadedCode::Context {
    Registers registers;
    Word data_words;
    Word code_words;
    const Slot* first;
    const Slot* stopped_at = nullptr;
    std::int64_t fuel_left = 0;
};

namespace {

using Slot = ThreadedCode::Slot;
using Context = ThreadedCode::Context;

/// An unoptimised build does not turn tail calls into jumps. A chain of handlers is limited so that its stack cannot
/// overflow.
constexpr std::int64_t longest_chain = 2048;

// clang-format off
enum class Action : std::uint8_t {
    Add, Subtract, Multiply, Divide, Load, Store, Offset, Constant,
    Branch,     // a conditional jump to a known location; t says for which signs
    Jump,       // to a known location
    JumpLoaded, // LD 7,d(s)
    JumpOffset, // LDA 7,d(s)
    Leave
};
// clang-format on
constexpr std::size_t action_count = static_cast<std::size_t>(Action::Leave) + 1;

/// One bit for each of negative, zero and positive.
constexpr unsigned sign_bit(std::int32_t value) {
    return value < 0 ? 1 : value == 0 ? 2 : 4;
}

/// Does one instruction, and returns the slot that comes next; or does nothing, and returns null.
template <Action Kind>
[[gnu::always_inline]] inline const Slot* perform(const Slot* slot, Context& context, Word* data) {
    Registers& registers = context.registers;
    const Word address = slot->d + registers[slot->s];
    if ((Kind == Action::Load || Kind == Action::Store || Kind == Action::JumpLoaded) && address >= context.data_words)
        [[unlikely]] {
        return nullptr;
    }
    if (Kind == Action::Divide && registers[slot->t] == 0) [[unlikely]] {
        return nullptr;
    }
    switch (Kind) {
    case Action::Add: registers[slot->r] = registers[slot->s] + registers[slot->t]; break;
    case Action::Subtract: registers[slot->r] = registers[slot->s] - registers[slot->t]; break;
    case Action::Multiply: registers[slot->r] = registers[slot->s] * registers[slot->t]; break;
    case Action::Divide: registers[slot->r] = quotient(registers[slot->s], registers[slot->t]); break;
    case Action::Load: registers[slot->r] = data[address]; break;
    case Action::Store: data[address] = registers[slot->r]; break;
    case Action::Offset: registers[slot->r] = address; break;
    case Action::Constant: registers[slot->r] = slot->d; break;
    case Action::Branch: return (sign_bit(registers[slot->r]) & slot->t) != 0 ? slot + slot->d : slot + 1;
    case Action::Jump: return slot + slot->d;
    case Action::JumpLoaded: return data[address] < context.code_words ? context.first + data[address] : nullptr;
    case Action::JumpOffset: return address < context.code_words ? context.first + address : nullptr;
    case Action::Leave: return nullptr;
    }
    return slot + 1;
}

void leave(const Slot* slot, Context& context, std::int64_t fuel) {
    context.stopped_at = slot;
    context.fuel_left = fuel;
}

template <Action First, Action Second>
void perform_pair(const Slot* slot, Context& context, Word* data, std::int64_t fuel) {
    const Slot* second = fuel >= 2 ? perform<First>(slot, context, data) : nullptr;
    if (second == nullptr) [[unlikely]] {
        return leave(slot, context, fuel);
    }
    if (second != slot + 1) {
        return second->handler(second, context, data, fuel - 1);
    }
    const Slot* next = perform<Second>(slot + 1, context, data);
    if (next == nullptr) [[unlikely]] {
        return leave(slot + 1, context, fuel - 1);
    }
    return next->handler(next, context, data, fuel - 2);
}

template <std::size_t... Pair>
constexpr std::array<ThreadedCode::Handler, sizeof...(Pair)> handlers_for(std::index_sequence<Pair...>) {
    return {perform_pair<static_cast<Action>(Pair / action_count), static_cast<Action>(Pair % action_count)>...};
}

constexpr auto pair_handlers = handlers_for(std::make_index_sequence<action_count * action_count>());

/// The action of an instruction that does not name the program counter.
Action plain_action(Opcode opcode) {
    switch (opcode) {
    case Opcode::Add: return Action::Add;
    case Opcode::Sub: return Action::Subtract;
    case Opcode::Mul: return Action::Multiply;
    case Opcode::Div: return Action::Divide;
    case Opcode::Ld: return Action::Load;
    case Opcode::St: return Action::Store;
    case Opcode::Lda: return Action::Offset;
    case Opcode::Ldc: return Action::Constant;
    default: return Action::Leave;
    }
}

/// Chooses an instruction's action, and changes its slot to suit.
Action translate(const Instruction& instruction, Word location, Word code_words, Slot& slot) {
    const Opcode opcode = instruction.opcode;
    const bool r_is_counter = instruction.r == program_counter;
    if (!r_is_counter && instruction.s != program_counter && instruction.t != program_counter) {
        return plain_action(opcode);
    }
    if (opcode != Opcode::Ldc && instruction.s != program_counter) {
        return opcode == Opcode::Ld ? Action::JumpLoaded : opcode == Opcode::Lda ? Action::JumpOffset : Action::Leave;
    }

    // The address is known.
    const Word address = instruction.d + (opcode == Opcode::Ldc ? 0 : location + 1);
    const bool takes_the_address = opcode == Opcode::Lda || opcode == Opcode::Ldc;
    if (!r_is_counter && takes_address(opcode) && opcode < Opcode::Jlt) {
        slot.d = static_cast<std::int32_t>(address);
        return takes_the_address ? Action::Constant : plain_action(opcode);
    }
    if (address >= code_words) {
        return Action::Leave;
    }
    slot.d = static_cast<std::int32_t>(address - location);
    if (takes_the_address) {
        return Action::Jump;
    }
    for (const int value : {-1, 0, 1}) {
        slot.t |= is_taken(opcode, value) ? sign_bit(value) : 0;
    }
    return opcode >= Opcode::Jlt && !r_is_counter ? Action::Branch : Action::Leave;
}

} // namespace

ThreadedCode::ThreadedCode(const Program& program) : slots_(program.code.size() + 2) {
    // The two slots past the end are HALTs, so that no handler need check for it.
    Action following = Action::Leave;
    for (std::size_t location = slots_.size(); location-- > 0;) {
        const Instruction instruction = program.at(location);
        Slot& slot = slots_[location];
        slot = {nullptr, instruction.d, instruction.r, instruction.s, instruction.t};
        const Action action = translate(instruction, location, program.code.size(), slot);
        slot.handler = pair_handlers[static_cast<int>(action) * action_count + static_cast<int>(following)];
        following = action;
    }
}

std::uint64_t ThreadedCode::run(Registers& registers, std::span<Word> data, std::uint64_t most) const {
    Context context{registers, static_cast<Word>(data.size()), static_cast<Word>(slots_.size() - 2), slots_.data()};
    if (registers[program_counter] >= context.code_words) {
        return 0;
    }
    const Slot* start = context.first + registers[program_counter];
    context.registers[program_counter] = 0; // so that a slot with a known address can keep it as its base
    const auto fuel = static_cast<std::int64_t>(std::min<std::uint64_t>(most, longest_chain));
    start->handler(start, context, data.data(), fuel);
    registers = context.registers;
    registers[program_counter] = context.stopped_at - context.first;
    return fuel - context.fuel_left;
}

} // namespace quadc::machines::mm
