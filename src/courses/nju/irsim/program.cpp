// Resolves names in two passes, since a jump or a call may come before its label. It refuses what the course's irsim
// refuses or runs wrongly.
#include "courses/nju/irsim/program.h"

#include "courses/nju/irsim/messages.h"
#include "support/limits.h"
#include "support/text.h"

#include <unordered_map>
#include <utility>

namespace quadc::courses::nju::irsim {
namespace {

class Resolver {
public:
    Resolver(const Source& source, Program& program, Severity shared_names, Diagnostics& diagnostics)
        : source_(source), program_(program), shared_names_(shared_names), diagnostics_(diagnostics) {}

    void resolve() {
        if (!program_.code.empty() && program_.code.front().kind != Kind::Function) {
            diagnostics_.error(program_.code.front().place, messages::outside_function);
            return;
        }
        for (std::size_t index = 0; index < program_.code.size() && !has_many_errors(); ++index) {
            define_names(index);
        }
        if (has_many_errors()) {
            return;
        }
        for (const Function& function : program_.functions) {
            for (std::size_t index = function.first; index < function.end && !has_many_errors(); ++index) {
                resolve_target(program_.code[index], function);
            }
        }
        if (const Instruction* main = labelled("main"); main != nullptr && main->kind == Kind::Function) {
            program_.main = main->target;
        } else {
            diagnostics_.error({}, messages::no_main);
        }
    }

private:
    /// The latest function that has a variable of some name.
    struct Owner {
        std::size_t function;
        std::uint32_t variable;
    };

    bool has_many_errors() const { return diagnostics_.error_count() > limits::errors_shown; }
    std::string shown(Range name) const { return printable(source_.text(name).substr(0, 60)); }

    const Instruction* labelled(std::string_view name) const {
        const auto found = labels_.find(name);
        return found == labels_.end() ? nullptr : &program_.code[found->second];
    }

    void define_names(std::size_t index) {
        Instruction& instruction = program_.code[index];
        if (instruction.kind == Kind::Function) {
            instruction.target = static_cast<std::uint32_t>(program_.functions.size());
            program_.functions.push_back({instruction.label, index});
        }
        program_.functions.back().end = index + 1;
        if (instruction.kind == Kind::Function || instruction.kind == Kind::Label) {
            if (const auto [first, is_new] = labels_.emplace(source_.text(instruction.label), index); !is_new) {
                diagnostics_.error(instruction.label, messages::repeated_label, shown(instruction.label))
                    .note(program_.code[first->second].label, messages::first_here);
            }
        } else if (instruction.kind == Kind::Dec) {
            reserve(instruction);
        } else {
            for (Argument* argument : {&instruction.result, &instruction.left, &instruction.right}) {
                resolve_argument(*argument);
            }
        }
        const bool needs_letter = instruction.kind == Kind::Read || instruction.kind == Kind::Param;
        if (needs_letter && source_.text(instruction.result.text).starts_with('_')) {
            diagnostics_.error(instruction.result.text, messages::not_a_letter);
        }
    }

    void reserve(Instruction& dec) {
        constexpr std::int64_t most_bytes = limits::object_bytes;
        const std::int64_t bytes = number_in<std::int64_t>(source_.text(dec.left.text)).value_or(0);
        Function& function = program_.functions.back();
        const std::size_t known = function.variables.size();
        resolve_argument(dec.result);
        if (function.variables.size() == known) {
            diagnostics_.error(dec.result.text, messages::late_dec, shown(dec.result.text))
                .note(function.variables[dec.result.index].name, messages::first_here);
        } else if (bytes == 0 || bytes % word_bytes != 0 || bytes > most_bytes) {
            diagnostics_.error(dec.left.text, messages::bad_size, most_bytes);
        } else {
            function.variables.back().words = bytes / word_bytes;
            function.variables.back().is_in_memory = true;
            function.words += bytes / word_bytes - 1;
        }
    }

    void resolve_argument(Argument& argument) {
        constexpr std::size_t most_digits = 1000;
        if (argument.mode == Mode::Constant) {
            argument.index = static_cast<std::uint32_t>(program_.constants.size());
            program_.constants.push_back(argument.text);
            if (source_.text(argument.text).size() > most_digits) {
                diagnostics_.error(argument.text, messages::long_constant, most_digits);
            }
        } else if (argument.mode != Mode::None) {
            argument.index = variable_named(argument.text);
            program_.functions.back().variables[argument.index].is_in_memory |= argument.mode == Mode::Address;
        }
    }

    std::uint32_t variable_named(Range name) {
        Function& function = program_.functions.back();
        const Owner here{program_.functions.size() - 1, static_cast<std::uint32_t>(function.variables.size())};
        const auto [entry, is_new] = owners_.emplace(source_.text(name), here);
        Owner& owner = entry->second;
        if (!is_new && owner.function == here.function) {
            return owner.variable;
        }
        if (!is_new && !std::exchange(has_shared_name_, true)) {
            diagnostics_
                .add({shared_names_, &messages::shared_variable, name, messages::shared_variable.with(shown(name))})
                .note(program_.functions[owner.function].variables[owner.variable].name, messages::first_here);
        }
        owner = here;
        function.variables.push_back({name, function.words++});
        return here.variable;
    }

    void resolve_target(Instruction& instruction, const Function& function) {
        if (instruction.kind != Kind::Call && instruction.kind != Kind::Goto && instruction.kind != Kind::If) {
            return;
        }
        const Instruction* target = labelled(source_.text(instruction.label));
        const std::size_t index = target != nullptr ? target - program_.code.data() : 0;
        if (instruction.kind != Kind::Call) {
            instruction.target = static_cast<std::uint32_t>(index);
            if (target == nullptr || index < function.first || index >= function.end) {
                diagnostics_.error(instruction.label, messages::no_label, shown(instruction.label));
            }
        } else if (target != nullptr && target->kind == Kind::Function) {
            instruction.target = target->target;
        } else {
            diagnostics_.error(instruction.label, messages::no_function, shown(instruction.label));
        }
    }

    const Source& source_;
    Program& program_;
    Severity shared_names_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, std::size_t> labels_;
    std::unordered_map<std::string_view, Owner> owners_;
    bool has_shared_name_ = false;
};

} // namespace

std::optional<Program> load(const Source& source, Severity shared_names, Diagnostics& diagnostics) {
    Program program;
    parse(source, program, diagnostics);
    if (!diagnostics.has_errors()) {
        Resolver(source, program, shared_names, diagnostics).resolve();
    }
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(program));
}

} // namespace quadc::courses::nju::irsim
