// Shows the MiniMachine in the layout of Louden's simulator, column for column.
#include "machines/debug/subject.h"

#include "machines/mm/loader.h"
#include "machines/mm/machine.h"

#include <fmt/format.h>

namespace quadc::machines::debug {
namespace {

class MiniMachineSubject final : public Subject {
public:
    explicit MiniMachineSubject(mm::Program program) : machine_(std::move(program)) {}

    Machine& machine() override { return machine_; }
    std::string_view name() const override { return "TM"; }
    Space code_space() const override { return {0, machine_.program().code_words}; }
    Space data_space() const override { return {0, machine_.program().data_words}; }
    bool has_symbolic_code() const override { return false; }

    std::optional<Address> parse_address(std::string_view word) const override {
        for (const CodeMap::Function& function : machine_.code_map().functions) {
            if (function.name == word) {
                return function.first;
            }
        }
        const Probe in_register = register_probe(word);
        return in_register ? in_register() : parse_decimal(word);
    }

    Probe register_probe(std::string_view word) const override {
        if (word.size() != 2 || word[0] != 'r' || word[1] < '0' || word[1] >= '0' + mm::register_count) {
            return {};
        }
        return [this, number = word[1] - '0'] { return register_value(number); };
    }

    std::int32_t data_word(Address address) const override {
        return static_cast<std::int32_t>(machine_.data()[address]);
    }

    /// The machine has no instruction for a call. It is a jump just after `LDA r,1(7)`, which takes the return address.
    Transfer transfer(std::size_t instruction) const override {
        if (!code_space().contains(static_cast<Address>(instruction))) {
            return Transfer::None;
        }
        const mm::Instruction jump = machine_.program().at(instruction);
        const bool loads = jump.opcode == mm::Opcode::Lda || jump.opcode == mm::Opcode::Ld;
        if (jump.r != mm::program_counter || (!loads && jump.opcode != mm::Opcode::Ldc)) {
            return Transfer::None;
        }
        const mm::Instruction before = instruction > 0 ? machine_.program().at(instruction - 1) : mm::Instruction();
        if (before.opcode == mm::Opcode::Lda && before.r != mm::program_counter && before.s == mm::program_counter &&
            before.d == 1) {
            return Transfer::Call;
        }
        return loads && jump.s != mm::program_counter ? Transfer::Return : Transfer::None;
    }

    /// That of quadc's code, as in Louden's compiler.
    Address stack_pointer() const override { return register_value(6); }

    std::string show_instruction(std::size_t index) const override {
        const auto [opcode, r, s, t, d] = machine_.program().at(index);
        return fmt::format("{:5}: {:>6}{:3},", index, mm::name(opcode), r) +
               (mm::takes_address(opcode) ? fmt::format("{:3}({})", d, s) : fmt::format("{},{}", s, t));
    }

    std::string show_data(Address address) const override {
        return fmt::format("{:5}: {:5}", address, data_word(address));
    }

    std::string show_registers() const override {
        std::string text;
        for (int number = 0; number < mm::register_count; ++number) {
            text += fmt::format("{}: {:4}    {}", number, register_value(number), number % 4 == 3 ? "\n" : "");
        }
        return text;
    }

    std::string show_halt(const Stop& stop) const override {
        const mm::Instruction halt = machine_.program().at(stop.instruction);
        return fmt::format("HALT: {},{},{}", halt.r, halt.s, halt.t);
    }

    std::string show_fault(const Stop& stop) const override { return stop.message.substr(0, stop.message.find(':')); }

private:
    std::int32_t register_value(int number) const { return static_cast<std::int32_t>(machine_.registers()[number]); }

    mm::Machine machine_;
};

} // namespace

std::unique_ptr<Subject> load_minimachine(const Source& code, Diagnostics& diagnostics) {
    std::optional<mm::Program> program = mm::load(code, diagnostics);
    return program ? std::make_unique<MiniMachineSubject>(std::move(*program)) : nullptr;
}

} // namespace quadc::machines::debug
