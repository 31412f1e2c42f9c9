// Shows a MIPS machine: addresses in hexadecimal, values in decimal, and basic instructions.
#include "machines/debug/subject.h"

#include "machines/mips/assembler.h"
#include "machines/mips/literals.h"
#include "machines/mips/machine.h"
#include "support/text.h"

#include <fmt/format.h>

#include <bit>

namespace quadc::machines::debug {
namespace {

/// Those that are not zero. An even register and the next may hold a double, so that value is shown too.
std::string show_float_registers(const mips::State& state) {
    std::string text;
    for (std::size_t number = 0; number < state.floats.size(); ++number) {
        const bool may_be_double = number % 2 == 0 && state.floats[number + 1] != 0;
        if (state.floats[number] != 0 || may_be_double) {
            text +=
                fmt::format("{:>5}: {:11}", fmt::format("$f{}", number), std::bit_cast<float>(state.floats[number]));
            text += may_be_double ? fmt::format("  as a double: {}\n", state.double_in(mips::Register(number))) : "\n";
        }
    }
    return text;
}

class MipsSubject final : public Subject {
public:
    explicit MipsSubject(mips::Program program) : machine_(std::move(program)) {}

    Machine& machine() override { return machine_; }
    std::string_view name() const override { return "MIPS"; }
    bool has_symbolic_code() const override { return true; }

    Space code_space() const override {
        return {mips::text_base, mips::address_of(machine_.program().end), 4, mips::text_base};
    }

    Space data_space() const override { return {mips::data_segment_base, Address{1} << 32, 4, mips::static_data_base}; }

    std::optional<Address> parse_address(std::string_view word) const override {
        const auto label = machine_.program().labels.find(word);
        if (label != machine_.program().labels.end()) {
            return label->second;
        }
        const std::optional<mips::Register> number = mips::find_register(word);
        if (number) {
            return machine_.state().registers[*number];
        }
        return word.empty() ? std::nullopt : mips::integer_value(word);
    }

    Probe register_probe(std::string_view word) const override {
        if (word == "$hi" || word == "$lo") {
            const auto half = word == "$hi" ? &mips::State::hi : &mips::State::lo;
            return [this, half] { return mips::as_signed(machine_.state().*half); };
        }
        const std::optional<mips::Register> number = mips::find_register(word);
        return number ? Probe([this, number] { return mips::as_signed(machine_.state().registers[*number]); })
                      : Probe();
    }

    Probe float_register_probe(std::string_view word) const override {
        const auto number = word.starts_with("$f") ? number_in<std::size_t>(word.substr(2)) : std::nullopt;
        if (!number || *number >= machine_.state().floats.size()) {
            return {};
        }
        return [this, index = *number] { return machine_.state().floats[index]; };
    }

    std::string show_float(std::int64_t bits) const override {
        return fmt::format("{}", std::bit_cast<float>(static_cast<mips::Word>(bits)));
    }

    std::int32_t data_word(Address address) const override {
        return mips::as_signed(machine_.state().memory.peek(address));
    }

    Transfer transfer(std::size_t instruction) const override {
        const auto& code = machine_.program().code;
        switch (instruction < code.size() ? code[instruction].op : mips::Op::End) {
        case mips::Op::Jal:
        case mips::Op::Jalr:
        case mips::Op::Bltzal:
        case mips::Op::Bgezal: return Transfer::Call;
        case mips::Op::Jr: return Transfer::Return;
        default: return Transfer::None;
        }
    }

    Address stack_pointer() const override { return machine_.state().registers[mips::reg::sp]; }

    std::string show_instruction(std::size_t index) const override { return machine_.describe(index); }

    std::string show_registers() const override {
        const mips::State& state = machine_.state();
        std::string text;
        for (std::size_t number = 0; number < state.registers.size(); ++number) {
            const mips::Word value = state.registers[number];
            const bool holds_address = number >= mips::reg::gp;
            text += fmt::format("{:>5}: {:>11}{}", mips::register_names[number],
                                holds_address ? fmt::format("{:#010x}", value) : std::to_string(mips::as_signed(value)),
                                number % 4 == 3 ? "\n" : "  ");
        }
        text +=
            fmt::format("   pc:  {:#010x}     hi: {:11}     lo: {:11}\n", mips::address_of(machine_.next_instruction()),
                        mips::as_signed(state.hi), mips::as_signed(state.lo));
        return text + show_float_registers(state);
    }

private:
    mips::Machine machine_;
};

} // namespace

std::unique_ptr<Subject> load_mips(const Source& code, MipsSystem system, Diagnostics& diagnostics) {
    std::optional<mips::Program> program = mips::assemble(code, system, diagnostics);
    return program ? std::make_unique<MipsSubject>(std::move(*program)) : nullptr;
}

} // namespace quadc::machines::debug
