// quadc debug FILE: steps through MiniMachine, MIPS or RISC-V code, with line editing at a terminal.
#include "machines/debug.h"
#include "cli/compile_options.h"
#include "machines/code_files.h"
#include "machines/intermediate.h"
#include "machines/run.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"

#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>

namespace quadc::cli {
namespace {

std::optional<std::string> edit_line(const std::string& prompt) {
    char* typed = readline(prompt.c_str());
    if (typed == nullptr) {
        write_file("-", "\n");
        return std::nullopt;
    }
    std::string line(typed);
    std::free(typed);
    if (!line.empty()) {
        add_history(line.c_str());
    }
    return line;
}

machines::debug::User user_at(Console& console) {
    const auto tell = [&console](std::string_view text) {
        console.write(text);
        console.flush();
    };
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) {
        std::setlocale(LC_CTYPE, ""); // so that libedit takes characters beyond ASCII
        return {edit_line, tell};
    }
    const auto ask = [&console](const std::string& prompt) {
        console.write(prompt);
        return console.read_line();
    };
    return {ask, tell};
}

int debug_file(const Arguments& arguments) {
    const std::filesystem::path file = arguments.only_operand("a program to debug");
    machines::debug::DebugOptions debug_options{.max_steps = arguments.number("max-steps", 0)};
    debug_options.mips_system = machines::mips_system_named(arguments.value("machine"));
    if (arguments.has("input")) {
        debug_options.input = read_input(arguments.value("input"));
    }
    Console console;
    machines::debug::User user = user_at(console);
    if (arguments.value("format") == "json") {
        user = {[&console](const std::string&) { return console.read_line(); }, [](std::string_view) {}};
        debug_options.input = debug_options.input.value_or("");
        debug_options.take_state = [](const std::string& json) { write_file("-", json); };
    }
    if (const std::optional<machines::MachineKind> machine = machines::machine_for_file(file);
        machine && !names_language(arguments)) {
        // MIPS and RISC-V share their suffixes.
        const Source code = Source::load(file);
        const bool is_named = names_target(arguments) || arguments.has("machine");
        const std::string named =
            arguments.has("march") ? read_architecture(arguments).target : arguments.value("target");
        const std::string target = is_named ? named : machines::usual_target_of_assembly(code);
        const bool is_riscv = machine == machines::MachineKind::Mips && target.starts_with("riscv");
        if (arguments.has("march") && !is_riscv) {
            throw UsageError(file.string() + " is not code for the target " + target);
        }
        check_abi(arguments, is_riscv ? target : *machine == machines::MachineKind::Mips ? "mips" : "mm");
        debug_options.architecture = arguments.has("march") ? read_architecture(arguments).name : "";
        return machines::debug_code(is_riscv ? *machines::simulator_for_target(target) : *machine, code, user,
                                    debug_options);
    }
    compiler::Options options = read_compile_options(arguments, file);
    const bool has_machine =
        machines::machine_for_target(options.target) || machines::subject_loader(options.target) != nullptr;
    if (!names_target(arguments) && !is_for_jvm(options) &&
        (!has_machine || debug_options.mips_system != machines::MipsSystem::Either)) {
        options.target = "mips";
    }
    return machines::debug_source(Source::load(file), options, user, debug_options);
}

} // namespace

Command debug_command() {
    return {
        "debug",
        "FILE",
        "Step through a source file or its MiniMachine, MIPS or RISC-V code, forwards and backwards.",
        with_compile_options({
            {"input", "FILE", "what the program reads, instead of asking for it"},
            {"machine", "NAME", "run MIPS code with exactly that simulator's rules and limits", {"mars", "spim"}},
            {"max-steps", "N", "stop any one command after so many instructions"},
            {"format",
             "FORMAT",
             "with json, print only the state in which the commands leave the program",
             {"text", "json"}},
        }),
        {
            "quadc debug factorial.min",
            "quadc debug factorial.mm",
            "quadc debug mine.s --target riscv64",
            "quadc debug --lang buaa2025 testfile.txt --input in.txt",
        },
        debug_file,
    };
}

} // namespace quadc::cli
