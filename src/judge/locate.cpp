// A run is repeated, and stopped as soon as it has printed the byte in question.
#include "judge/locate.h"

#include "compiler/compile.h"
#include "courses/expected.h"
#include "ir/interpreter.h"
#include "machines/crash.h"
#include "machines/intermediate.h"
#include "machines/listing.h"
#include "machines/native.h"
#include "support/difference.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

constexpr std::uint64_t most_locating_steps = 30'000'000;

/// Both count from 0.
struct OutputPlace {
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Where two outputs first differ. Inside a number, that is the number's start, since one instruction prints it all.
OutputPlace place_of_difference(std::string_view expected, std::string_view got) {
    const std::size_t index = courses::first_differing_index(expected, got);
    const auto line_in = [&](std::string_view text) {
        const std::vector<std::string_view> lines = significant_lines(text);
        return index < lines.size() ? std::string(lines[index]) : "";
    };
    const std::string wanted = line_in(courses::without_editor_marks(std::string(expected)));
    const std::string given = line_in(got);
    std::size_t column = std::ranges::mismatch(wanted, given).in1 - wanted.begin();
    const bool is_in_number =
        (column == wanted.size() || column == given.size()) && (is_digit(wanted[column]) || is_digit(given[column]));
    column -= is_in_number && column > 0 && is_digit(wanted[column - 1]) ? 1 : 0;
    return {index, column};
}

/// The offset of that place, if the text reaches it.
std::optional<std::size_t> offset_of_place(std::string_view text, OutputPlace place) {
    const std::vector<std::string_view> lines = split(text, '\n');
    if (place.line >= lines.size()) {
        return std::nullopt;
    }
    const std::size_t offset = lines[place.line].data() - text.data() + place.column;
    return offset < text.size() ? std::optional(offset) : std::nullopt;
}

/// The line of the source at which the interpreter prints the byte at that offset, or 0.
int line_that_prints(const ir::Module& module, const Source& source, const std::string& input, std::size_t offset) {
    Console console(input);
    const ir::Execution run = ir::interpret(module, console, {.max_steps = most_locating_steps, .max_output = offset});
    const bool is_known = console.output().size() > offset && run.fault && run.fault->position != no_offset;
    return is_known ? source.line_of(run.fault->position) : 0;
}

std::string quoted_code(const Source& code, int line) {
    constexpr std::size_t width = 120;
    return fmt::format("{}:{}: {}", printable(code.name()), line, line_window(trimmed(code.line_text(line)), 0, width));
}

/// Takes the machine just past the instruction that prints the byte at that offset, and gives that instruction.
std::optional<std::size_t> run_until_printed(machines::Machine& machine, const std::string& input, std::size_t offset,
                                             Console& console) {
    // Single steps are slow, so a first run in long strides finds out where to begin with them.
    constexpr std::uint64_t stride = 1 << 12;
    constexpr auto paused = machines::Stop::Reason::Paused;
    Console first_console(input);
    machines::ConsoleTerminal first_terminal(first_console);
    std::uint64_t before = 0;
    for (bool goes_on = true; first_console.output().size() <= offset;) {
        before = machine.steps();
        if (!goes_on || before > most_locating_steps) {
            return std::nullopt;
        }
        goes_on = machine.run(stride, first_terminal).reason == paused;
    }
    machine.reset();
    machines::ConsoleTerminal terminal(console);
    while (machine.steps() < before && machine.run(before - machine.steps(), terminal).reason == paused) {
    }
    for (std::uint64_t step = 0; step < stride; ++step) {
        const std::size_t instruction = machine.next_instruction();
        machine.run(1, terminal);
        if (console.output().size() > offset) {
            return instruction;
        }
    }
    return std::nullopt;
}

/// The call to which the machine soon returns, if it is in a short routine such as putint.
std::optional<std::size_t> call_returned_to(machines::Machine& machine, std::size_t instruction, Console& console) {
    constexpr int short_routine = 12;
    const std::vector<machines::CodeMap::Function>& functions = machine.code_map().functions;
    const auto function_after = [&](std::size_t index) {
        return std::ranges::upper_bound(functions, index, {}, &machines::CodeMap::Function::first);
    };
    machines::ConsoleTerminal terminal(console);
    for (int step = 0; step < short_routine; ++step) {
        const std::size_t next = machine.next_instruction();
        if (const auto after = function_after(next); after != function_after(instruction)) {
            const bool is_call = after == functions.begin() || std::prev(after)->first == next;
            return is_call ? std::nullopt : std::optional(next - 1);
        }
        if (machine.run(1, terminal).reason != machines::Stop::Reason::Paused) {
            break;
        }
    }
    return std::nullopt;
}

machines::SimulateOptions options_for_rerun(const CompiledCase& compiled) {
    machines::SimulateOptions options = simulation_for(compiled.machine);
    options.library = compiled.test.dialect->library;
    options.check_convention = false;
    return options;
}

/// The simulator that can repeat a run under qemu.
std::optional<machines::MachineKind> simulator_for_qemu(const Machine& machine) {
    return machine.is_native() ? machines::simulator_for_target(machine.target) : std::nullopt;
}

/// The innermost active call that is in the compiler's code, and not in the library.
std::string call_into_library(const machines::Machine& machine, const machines::Listing& listing) {
    for (const std::size_t call : machine.callers().instructions) {
        if (const int line = listing.code_line(call); line > 0) {
            return fmt::format("it was printed by {}\n", quoted_code(listing.code, line));
        }
    }
    return "";
}

/// `printed` is the output as far as its first wrong byte. The simulator's result counts only if it prints the same.
std::string printing_instruction(machines::MachineKind kind, const CompiledCase& compiled, std::string_view printed) {
    const Source& code = compiled.code;
    Diagnostics ignored;
    const std::unique_ptr<machines::Machine> machine = load_machine(kind, code, options_for_rerun(compiled), ignored);
    Console console(compiled.test.input);
    const std::optional<std::size_t> instruction =
        machine ? run_until_printed(*machine, compiled.test.input, printed.size() - 1, console) : std::nullopt;
    if (!instruction || !console.output().starts_with(printed)) {
        return "";
    }
    const machines::Listing listing{code, machine->code_map()};
    if (listing.code_line(*instruction) == 0) {
        return call_into_library(*machine, listing);
    }
    std::string text = fmt::format("it was printed by {}\n", quoted_code(code, listing.code_line(*instruction)));
    const std::optional<std::size_t> call = call_returned_to(*machine, *instruction, console);
    if (call && listing.code_line(*call) > 0) {
        text += fmt::format("in a function called by {}\n", quoted_code(code, listing.code_line(*call)));
    }
    return text;
}

std::optional<ir::Module> as_quadruples(const Source& source, std::string_view language) {
    Diagnostics ignored;
    return compiler::read_program(source, {std::string(language), std::string(compiler::quads_target)}, ignored);
}

} // namespace

std::string statement_that_prints(const Case& test, std::string_view expected, std::string_view got) {
    const Source source(test.file, test.text);
    const std::optional<ir::Module> module = as_quadruples(source, test.dialect->name);
    if (!module) {
        return "";
    }
    Console console(test.input);
    ir::interpret(*module, console, {.max_steps = most_locating_steps, .max_output = expected.size()});
    const OutputPlace place = place_of_difference(expected, got);
    const std::optional<std::size_t> offset = offset_of_place(console.output(), place);
    if (!offset) {
        return "";
    }
    if (courses::first_differing_index(expected, console.output()) <= place.line) {
        return "quadc does not print the expected line either\n";
    }
    const int line = line_that_prints(*module, source, test.input, *offset);
    return line > 0 ? fmt::format("the expected text comes from {}\n", courses::quoted_line(source, line)) : "";
}

std::string instruction_that_printed(const CompiledCase& compiled, std::string_view expected, std::string_view got) {
    const auto& [test, code, machine] = compiled;
    const std::optional<std::size_t> offset = offset_of_place(got, place_of_difference(expected, got));
    if (!offset) {
        return "";
    }
    if (const std::optional<machines::MachineKind> kind = machines::simulator_for_target(machine.target)) {
        return printing_instruction(*kind, compiled, got.substr(0, *offset + 1));
    }
    const bool is_interpreted = machine.runner.empty() && machines::is_intermediate_target(machine.target) &&
                                !machines::has_own_simulator(machine.target);
    const std::optional<ir::Module> module = is_interpreted ? as_quadruples(code, machine.target) : std::nullopt;
    const int line = module ? line_that_prints(*module, code, test.input, *offset) : 0;
    return line > 0 ? fmt::format("it was printed by {}\n", quoted_code(code, line)) : "";
}

std::string place_of_crash(const CompiledCase& compiled, double seconds) {
    const std::optional<machines::MachineKind> kind = simulator_for_qemu(compiled.machine);
    if (!kind) {
        return "";
    }
    std::string text =
        machines::explain_crash(*kind, compiled.code, compiled.test.input, options_for_rerun(compiled), seconds);
    if (compiled.machine.stack_mebibytes > 0) {
        text += fmt::format(
            "The course gives a program only {} MiB of stack, so its frames may also be too large or too many.\n",
            compiled.machine.stack_mebibytes);
    }
    return text;
}

std::optional<bool> exits_with(const CompiledCase& compiled, int status, double seconds) {
    using Ending = machines::Simulation::Ending;
    const std::optional<machines::MachineKind> kind = simulator_for_qemu(compiled.machine);
    if (!kind) {
        return std::nullopt;
    }
    machines::SimulateOptions options = options_for_rerun(compiled);
    options.max_steps = machines::steps_for_qemu_time(seconds);
    const machines::Simulation again = machines::run_quietly(*kind, compiled.code, compiled.test.input, options);
    if (again.ending == Ending::NotLoaded) {
        return std::nullopt;
    }
    return again.ending == Ending::Exited && again.status == status;
}

} // namespace quadc::judge
