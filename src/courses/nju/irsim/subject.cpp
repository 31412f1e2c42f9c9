// irsim has no registers, so the variables of the running function stand for them. An instruction's address is its
// number, counted from 0.
#include "courses/nju/irsim/subject.h"

#include "courses/nju/irsim/machine.h"
#include "support/text.h"

#include <fmt/format.h>

namespace quadc::courses::nju::irsim {
namespace {

namespace debug = machines::debug;

class IrsimSubject final : public debug::Subject {
public:
    IrsimSubject(const Source& code, Program program) : code_(code), machine_(code, std::move(program)) {}

    machines::Machine& machine() override { return machine_; }
    std::string_view name() const override { return "irsim"; }
    debug::Space code_space() const override { return {0, std::ssize(machine_.program().code)}; }
    debug::Space data_space() const override { return {0, memory_bytes, word_bytes}; }
    bool has_symbolic_code() const override { return false; }
    debug::Address stack_pointer() const override { return machine_.frame_start() * word_bytes; }

    /// A label stands for the instruction after it, which is where a jump lands.
    std::optional<debug::Address> parse_address(std::string_view word) const override {
        const std::vector<Instruction>& code = machine_.program().code;
        for (std::size_t index = 0; index < code.size(); ++index) {
            if ((code[index].kind == Kind::Function || code[index].kind == Kind::Label) &&
                code_.text(code[index].label) == word) {
                return index + 1;
            }
        }
        if (const Variable* variable = word.starts_with('&') ? find_in(machine_.function(), word.substr(1)) : nullptr) {
            return address_of(*variable);
        }
        return debug::parse_decimal(word);
    }

    /// While another function runs, the variable keeps the value that it was last seen to have.
    debug::Probe register_probe(std::string_view word) const override {
        for (const Function& function : machine_.program().functions) {
            if (const Variable* variable = find_in(function, word)) {
                return [this, &function, variable, last = std::int64_t{0}]() mutable {
                    return last = &function == &machine_.function() ? word_at(address_of(*variable)).small().value_or(0)
                                                                    : last;
                };
            }
        }
        return {};
    }

    std::int32_t data_word(debug::Address address) const override {
        return static_cast<std::int32_t>(word_at(address).small().value_or(0));
    }

    debug::Transfer transfer(std::size_t instruction) const override {
        const std::vector<Instruction>& code = machine_.program().code;
        const Kind kind = instruction < code.size() ? code[instruction].kind : Kind::Label;
        return kind == Kind::Call     ? debug::Transfer::Call
               : kind == Kind::Return ? debug::Transfer::Return
                                      : debug::Transfer::None;
    }

    std::string show_instruction(std::size_t index) const override {
        return fmt::format("{:5}: {}", index, machine_.describe(index));
    }

    std::string show_data(debug::Address address) const override {
        return fmt::format("{:5}: {:>5}", address, word_at(address).text());
    }

    std::string show_registers() const override {
        return joined(machine_.function().variables, "", [&](const Variable& variable) {
            const std::string_view name = code_.text(variable.name);
            return variable.words > 1
                       ? fmt::format("{}: {} bytes at {}\n", name, variable.words * word_bytes, address_of(variable))
                       : fmt::format("{} = {}\n", name, word_at(address_of(variable)).text());
        });
    }

    std::string show_halt(const machines::Stop&) const override { return "main has returned"; }
    std::string show_fault(const machines::Stop& stop) const override { return stop.message; }

private:
    const Variable* find_in(const Function& function, std::string_view name) const {
        for (const Variable& variable : function.variables) {
            if (code_.text(variable.name) == name) {
                return &variable;
            }
        }
        return nullptr;
    }

    debug::Address address_of(const Variable& variable) const {
        return (machine_.frame_start() + variable.first_word) * word_bytes;
    }

    Number word_at(debug::Address address) const {
        const auto index = static_cast<std::size_t>(address / word_bytes);
        return index < machine_.memory().size() ? machine_.memory()[index] : Number();
    }

    const Source& code_;
    Machine machine_;
};

} // namespace

std::unique_ptr<debug::Subject> load_subject(const Source& code, Diagnostics& diagnostics) {
    std::optional<Program> program = load(code, Severity::Error, diagnostics);
    return program ? std::make_unique<IrsimSubject>(code, std::move(*program)) : nullptr;
}

} // namespace quadc::courses::nju::irsim
