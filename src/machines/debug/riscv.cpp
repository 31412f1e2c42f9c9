// Shows a RISC-V machine: addresses in hexadecimal, values in decimal, and machine instructions.
#include "machines/debug/subject.h"

#include "machines/riscv/float.h"
#include "machines/riscv/machine.h"

#include <fmt/format.h>

#include <bit>

namespace quadc::machines::debug {
namespace {

class RiscvSubject final : public Subject {
public:
    explicit RiscvSubject(riscv::Program program) : machine_(std::move(program)) {}

    Machine& machine() override { return machine_; }
    std::string_view name() const override { return "RISC-V"; }
    bool has_symbolic_code() const override { return true; }

    Space code_space() const override {
        const auto base = static_cast<Address>(riscv::text_base);
        return {base, static_cast<Address>(riscv::address_of(machine_.program().code.size() - 1)), 4, base};
    }

    Space data_space() const override {
        return {riscv::data_base, Address{1} << 32, 4, static_cast<Address>(machine_.program().writable_base)};
    }

    std::optional<Address> parse_address(std::string_view word) const override {
        const auto label = machine_.program().labels.find(word);
        if (label != machine_.program().labels.end()) {
            return label->second;
        }
        const std::optional<riscv::Register> number = register_named(word);
        const std::optional<std::uint64_t> value =
            number ? machine_.state().registers[*number] : riscv::integer_value(word);
        return value && *value <= UINT32_MAX ? std::optional<Address>(*value) : std::nullopt;
    }

    Probe register_probe(std::string_view word) const override {
        const std::optional<riscv::Register> number = register_named(word);
        return number ? Probe([this, number] { return signed_register(*number); }) : Probe();
    }

    Probe float_register_probe(std::string_view word) const override {
        const std::optional<riscv::Register> number = riscv::find_float_register(without_dollar(word));
        if (!number || machine_.program().labels.contains(word)) {
            return {};
        }
        return [this, number] { return static_cast<std::int64_t>(machine_.state().floats[*number]); };
    }

    /// A register holds a single-precision value if its upper half is all ones, and otherwise a double.
    std::string show_float(std::int64_t bits) const override {
        return static_cast<std::uint64_t>(bits) >= riscv::single_box
                   ? fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                   : fmt::format("{}", std::bit_cast<double>(bits));
    }

    std::int32_t data_word(Address address) const override {
        return static_cast<std::int32_t>(machine_.state().memory.peek(address));
    }

    Transfer transfer(std::size_t instruction) const override {
        const auto& code = machine_.program().code;
        const riscv::Op op = instruction < code.size() ? code[instruction].op : riscv::Op::End;
        if (op != riscv::Op::Jal && op != riscv::Op::Jalr) {
            return Transfer::None;
        }
        if (code[instruction].rd != riscv::reg::zero) {
            return Transfer::Call;
        }
        return op == riscv::Op::Jalr ? Transfer::Return : Transfer::None;
    }

    Address stack_pointer() const override { return static_cast<Address>(machine_.state().registers[riscv::reg::sp]); }

    std::string show_instruction(std::size_t index) const override { return machine_.describe(index); }

    std::string show_registers() const override {
        const riscv::State& state = machine_.state();
        std::string text;
        for (std::size_t number = 0; number < state.registers.size(); ++number) {
            const bool holds_address = number >= riscv::reg::ra && number <= riscv::reg::gp;
            text += fmt::format("{:>5}: {:>11}{}", riscv::register_names[number],
                                holds_address ? fmt::format("{:#010x}", state.registers[number])
                                              : std::to_string(signed_register(number)),
                                number % 4 == 3 ? "\n" : "  ");
        }
        text += fmt::format("   pc:  {:#010x}\n", riscv::address_of(machine_.next_instruction()));
        for (std::size_t number = 0; number < state.floats.size(); ++number) {
            if (const auto bits = static_cast<std::int64_t>(state.floats[number]); bits != 0) {
                text += fmt::format("{:>5}: {:>11}\n", riscv::float_register_names[number], show_float(bits));
            }
        }
        return text;
    }

private:
    /// As in gdb, a name with a dollar sign means the register, even if a label or a variable has the same name.
    static std::string_view without_dollar(std::string_view word) { return word.substr(word.starts_with('$') ? 1 : 0); }

    static std::optional<riscv::Register> register_named(std::string_view word) {
        return riscv::find_register(without_dollar(word));
    }

    std::int64_t signed_register(std::size_t number) const {
        const std::uint64_t value = machine_.state().registers[number];
        return machine_.program().width == riscv::Width::Bits64 ? static_cast<std::int64_t>(value)
                                                                : static_cast<std::int32_t>(value);
    }

    riscv::Machine machine_;
};

} // namespace

std::unique_ptr<Subject> load_riscv(const Source& code, bool is_64, std::string_view architecture,
                                    Diagnostics& diagnostics) {
    const riscv::Width width = is_64 ? riscv::Width::Bits64 : riscv::Width::Bits32;
    std::optional<riscv::Program> program = riscv::load(code, width, lang::Library::Contest, diagnostics, architecture);
    return program ? std::make_unique<RiscvSubject>(std::move(*program)) : nullptr;
}

} // namespace quadc::machines::debug
