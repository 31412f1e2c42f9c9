// quadc run FILE: compiles a program and runs it, or runs code that is already compiled.
#include "machines/run.h"
#include "cli/compile_options.h"
#include "compiler/back_end.h"
#include "courses/buaa/course.h"
#include "machines/bisect.h"
#include "machines/code_files.h"
#include "machines/intermediate.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <unistd.h>

namespace quadc::cli {
namespace {

machines::RunOptions read_run_options(const Arguments& arguments) {
    constexpr int usual_gdb_port = 1234;
    machines::RunOptions options;
    options.simulation.weights = static_cast<int>(arguments.number("weights", options.simulation.weights));
    options.simulation.max_steps = arguments.number("max-steps", 0);
    options.simulation.stats = arguments.has("stats");
    options.simulation.profile = arguments.has("profile");
    options.simulation.check_convention = arguments.has("check-convention");
    options.is_built_in = arguments.value("machine") == "built-in";
    if (arguments.has("library")) {
        options.library = syntax::find_dialect(arguments.value("library"))->library;
    }
    options.simulation.mips_system = machines::mips_system_named(arguments.value("machine"));
    options.simulation.may_open_files = true;
    if (arguments.has("gdb") || arguments.has("gdb-port")) {
        options.gdb_port = static_cast<int>(arguments.number("gdb-port", usual_gdb_port, UINT16_MAX));
    }
    return options;
}

/// The target whose code the file holds, or nothing for a source file.
std::optional<std::string> target_of_code(const Arguments& arguments, const std::filesystem::path& file) {
    const std::optional<machines::MachineKind> machine = machines::machine_for_file(file);
    const bool is_llvm =
        file.extension() == ".ll" || file.filename() == course_file_name(courses::buaa::CourseStage::Llvm);
    if (names_language(arguments) || (!machine && !is_llvm)) {
        return std::nullopt;
    }
    const std::string usual = !machine ? "llvm" : *machine == machines::MachineKind::Mips ? "mips" : "mm";
    if (usual == "mips" && !names_target(arguments) && arguments.value("machine") == "built-in") {
        return machines::target_of_assembly(Source::load(file));
    }
    if (usual == "mips" && !names_target(arguments) && !arguments.has("machine")) {
        return machines::usual_target_of_assembly(Source::load(file));
    }
    const std::string target =
        arguments.has("march") ? read_architecture(arguments).target : arguments.value("target", usual);
    if (target != usual && !(usual == "mips" && target.starts_with("riscv"))) {
        throw UsageError(fmt::format("{} is not code for the target {}", file.string(), target));
    }
    return target;
}

int bisect_passes(const Source& source, const compiler::Options& options) {
    Diagnostics diagnostics;
    const std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    report(diagnostics, source);
    if (!module) {
        return exit_status::bad_input;
    }
    const bool reads_input = machines::reads_input(*module);
    const machines::Bisection bisection =
        machines::bisect(*module, source, options, reads_input ? read_input("-") : "");
    write_file("-", bisection.report);
    return bisection.has_difference ? exit_status::bad_input : exit_status::success;
}

/// The checks watch the source's own variables and operators, which nothing later has kept.
void prepare_checks(const Arguments& arguments, compiler::Options& options) {
    if (arguments.value("target", compiler::quads_target) != compiler::quads_target || arguments.has("march") ||
        options.level > 0 || !options.optimiser.passes.empty() || arguments.has("bisect")) {
        throw UsageError("--check interprets the program as it is written, so it takes no other target and no passes");
    }
    if (is_for_jvm(options)) {
        throw UsageError("--check cannot check a program in " + options.language);
    }
    options.check = true;
    options.target = compiler::quads_target;
}

/// Without --target, a run needs no program but quadc. So the interpreter takes the place of qemu and lli, unless the
/// options ask for the RISC-V simulator.
bool is_interpreted_by_default(const compiler::Options& options, const machines::RunOptions& run_options) {
    if (run_options.gdb_port != 0 || machines::machine_for_target(options.target) ||
        machines::has_own_simulator(options.target)) {
        return false;
    }
    return !run_options.is_built_in || !machines::simulator_for_target(options.target);
}

void refuse_options_for_source(const Arguments& arguments) {
    for (const std::string_view option : {"check", "remarks"}) {
        if (arguments.has(option)) {
            throw UsageError(fmt::format("--{} needs the program's source, not its code", option));
        }
    }
}

/// The interpreter's count is easily mistaken for a count of the machine's instructions, so --stats says what it is.
/// A script that reads the figures gets nothing else.
void choose_interpreter(compiler::Options& options, const machines::RunOptions& run_options) {
    if (run_options.simulation.stats && machines::simulator_for_target(options.target) && isatty(STDERR_FILENO) != 0) {
        write_error(fmt::format("note: this run counts quadruples; to count machine instructions and cycles, add "
                                "--target {}\n",
                                options.target));
    }
    options.target = compiler::quads_target;
}

int run_file(const Arguments& arguments) {
    const std::filesystem::path file = arguments.first_operand("a program to run");
    machines::RunOptions run_options = read_run_options(arguments);
    if (const std::optional<std::string> target = target_of_code(arguments, file)) {
        refuse_options_for_source(arguments);
        check_abi(arguments, *target);
        run_options.simulation.architecture = arguments.has("march") ? read_architecture(arguments).name : "";
        return machines::run_code(*target, arguments.only_operand("one program"), run_options);
    }
    if (arguments.has("library")) {
        throw UsageError("--library is for a file of RISC-V or LLVM code; a source file has its language's library");
    }
    compiler::Options options = read_compile_options(arguments, file);
    run_options.simulation.weights = compiler::weights_of(options);
    if (arguments.has("check")) {
        prepare_checks(arguments, options);
    }
    if (is_for_jvm(options)) {
        return nullcat::run_on_jvm(read_jvm_job(arguments, options));
    }
    if (run_options.simulation.mips_system != machines::MipsSystem::Either && !names_target(arguments) &&
        !options.check) {
        options.target = "mips";
    }
    if (!names_target(arguments) && is_interpreted_by_default(options, run_options)) {
        choose_interpreter(options, run_options);
    }
    const Source source = Source::load(arguments.only_operand("one program"));
    if (arguments.has("bisect")) {
        options.level = static_cast<int>(arguments.number("optimise", 2));
    }
    attach_remarks(options, arguments, source);
    return arguments.has("bisect") ? bisect_passes(source, options) : machines::run(source, options, run_options);
}

} // namespace

Command run_command() {
    return {
        "run",
        "FILE [-- ARGUMENT...]",
        "Compile a program and run it, or run a .mm, .tm, .s, .asm or .ll file.",
        with_compile_options(with_watching_options({
            {"check", "", "stop at the first thing that the program should not rely on, such as overflow"},
            {"machine",
             "NAME",
             "exactly MARS or SPIM for MIPS code, or quadc's simulator in place of qemu for RISC-V",
             {"mars", "spim", "built-in"}},
            {"library", "LANGUAGE", "link a file of RISC-V or LLVM code with this language's library",
             language_names([](const lang::Dialect& dialect) { return dialect.library != lang::Library::None; })},
            {"stats", "", "print what the run cost, such as instructions and cycles, on standard error"},
            {"profile", "", "print the cost of each source line, on standard error"},
            {"max-steps", "N", "stop the program after so many instructions"},
            {"check-convention", "", "stop a function that returns with a saved register changed"},
            {"bisect", "", "name the first pass after which the program's result changes"},
            {"gdb", "", "on RISC-V, wait for a debugger"},
            {"gdb-port", "PORT", "the port on which to wait (1234)"},
        })),
        {
            "quadc run sieve.sy",
            "quadc run --check sieve.sy",
            "quadc run sieve.sy --target riscv64 -O2 --stats",
            "echo 100 | quadc run sieve.sy --target riscv64 -O2",
            "quadc run mine.s --target riscv32 --machine built-in --profile",
            "quadc run --lang buaa2025 testfile.txt -O2 --stats",
            "quadc run --grammar mine.y example.mine",
            "quadc run factorial.mm",
        },
        run_file,
    };
}

} // namespace quadc::cli
