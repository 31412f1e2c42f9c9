// The command lines of the cross gcc, qemu and lli.
#include "machines/native.h"

#include "lang/library.h"
#include "machines/riscv/architecture.h"
#include "machines/riscv/library.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace quadc::machines {
namespace {

namespace fs = std::filesystem;

constexpr Tool cross_gcc{"riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu"};
constexpr Tool llvm_interpreter{"lli", "llvm"};

struct RiscvMachine {
    Tool emulator;
    riscv::Width width;
    const char* convention;
};

constexpr RiscvMachine riscv64_machine{{"qemu-riscv64", "qemu-user"}, riscv::Width::Bits64, "-mabi=lp64d"};
constexpr RiscvMachine riscv32_machine{{"qemu-riscv32", "qemu-user"}, riscv::Width::Bits32, "-mabi=ilp32"};

std::string require_for_riscv(const Tool& tool) {
    try {
        return require(tool);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}\n'quadc run --machine built-in' runs RISC-V code without it", error.what()));
    }
}

CommandLine prepare_riscv(const RiscvMachine& machine, const fs::path& code, const fs::path& scratch,
                          const NativeOptions& options) {
    const std::string gcc = require_for_riscv(cross_gcc);
    CommandLine command{require_for_riscv(machine.emulator), "-s",
                        fmt::format("{}M", options.stack_mebibytes > 0 ? options.stack_mebibytes : 512)};

    const fs::path library = scratch / "library.s";
    const fs::path program = scratch / "program";
    write_file(library, riscv::library_text(machine.width, options.library, options.input_log));
    const std::string architecture =
        options.architecture.empty() ? riscv::usual_architecture(machine.width) : options.architecture;
    // Another compiler's code may define a name that the library has too; the first definition then wins.
    const ProcessResult linked = options.run_tool(
        {gcc, "-march=" + architecture, machine.convention, "-static", "-nostdlib", "-pipe",
         options.gdb_port != 0 ? "-g" : "-g0", "-Wl,--allow-multiple-definition", "-o", program, "-x",
         options.preprocesses ? "assembler-with-cpp" : "assembler", fs::absolute(code), "-x", "assembler", library});
    if (!linked.succeeded()) {
        throw InputError(
            fmt::format("the code does not assemble and link:\n{}", trimmed(linked.errors.substr(0, 4000))));
    }

    if (options.gdb_port != 0) {
        command.insert(command.end(), {"-g", std::to_string(options.gdb_port)});
    }
    command.push_back(program);
    return command;
}

/// Verifies the code with the llvm-as in lli's folder, and returns the options that this LLVM needs to read it.
CommandLine verify_llvm(const fs::path& lli, const fs::path& code, const NativeOptions& options) {
    const fs::path beside = fs::canonical(lli).replace_filename("llvm-as");
    CommandLine command{fs::exists(beside) ? beside.string() : require({"llvm-as", "llvm"}), "-disable-output", code};
    ProcessResult verified = options.run_tool(command);
    // LLVM 13 and 14 read the type `ptr` only with an option, which their error message names.
    CommandLine needed;
    for (const char* option : {"-opaque-pointers", "-force-opaque-pointers"}) {
        if (!verified.succeeded() && verified.errors.find(fmt::format("{} mode", option)) != std::string::npos) {
            needed = {option};
        }
    }
    if (!needed.empty()) {
        command.push_back(needed.front());
        verified = options.run_tool(command);
    }
    if (!verified.succeeded()) {
        throw InputError(fmt::format("LLVM refuses the code:\n{}", trimmed(verified.errors.substr(0, 4000))));
    }
    return needed;
}

fs::path llvm_library(lang::Library library) {
    const bool reads_lines = std::ranges::any_of(lang::library_functions(), [&](const lang::LibraryFunction& function) {
        return function.routine == ir::Routine::GetIntLine && function.libraries.contains(library);
    });
    return resource_path(reads_lines ? "runtime/course_library.ll" : "runtime/contest_library.ll");
}

CommandLine prepare_llvm(const fs::path& code, const NativeOptions& options) {
    const std::string lli = require(llvm_interpreter);
    const CommandLine needed = verify_llvm(lli, fs::absolute(code), options);
    // The program recurses on lli's own stack, which only a shell's ulimit can enlarge. The command is passed as
    // arguments, so the shell does not interpret it.
    CommandLine command{"sh", "-c", "ulimit -s 524288 2>/dev/null; exec \"$@\"", "sh", lli, "-O0"};
    // Newer versions assume that every address is within 2 GiB of the code, and refuse a program in which one is not.
    command.emplace_back("-code-model=large");
    command.insert(command.end(), needed.begin(), needed.end());
    command.insert(command.end(), {"-extra-module", llvm_library(options.library), fs::absolute(code)});
    return command;
}

} // namespace

bool is_native_target(std::string_view target) {
    return target == "riscv64" || target == "riscv32" || target == "llvm";
}

CommandLine prepare_native(std::string_view target, const fs::path& code, const fs::path& scratch,
                           const NativeOptions& options) {
    if (target == "riscv64" || target == "riscv32") {
        return prepare_riscv(target == "riscv64" ? riscv64_machine : riscv32_machine, code, scratch, options);
    }
    if (target == "llvm") {
        return prepare_llvm(code, options);
    }
    throw UsageError(fmt::format("quadc has no way to run code for the target {}", target));
}

std::string describe_signal(const ProcessResult& result) {
    const int signal_number = result.status - 128;
    const std::string_view hint = signal_number == SIGSEGV ? "; is an index out of range, or a recursion endless?" : "";
    return fmt::format("the program was stopped by signal {} ({}){}", signal_number, strsignal(signal_number), hint);
}

} // namespace quadc::machines
