// Code that needs other programs to run: RISC-V, through the cross gcc and qemu, and LLVM's, through lli.
#pragma once

#include "lang/dialect.h"
#include "support/process.h"

namespace quadc::machines {

struct NativeOptions {
    lang::Library library = lang::Library::Contest; ///< that of the program's language
    int gdb_port = 0;                               ///< have qemu wait for a debugger there
    std::filesystem::path input_log{};              ///< an existing file, to which a RISC-V program appends its input
    bool preprocesses = false;                      ///< pass RISC-V code through the C preprocessor first
    int stack_mebibytes = 0;                        ///< for a RISC-V program, if it is to have less than the usual 512
    std::string architecture{};                     ///< from -march=, for a file of RISC-V code

    /// Runs each tool that reads the code, such as the assembler. The judge puts its sandbox and its limits here.
    std::function<ProcessResult(const CommandLine&)> run_tool = [](const CommandLine& command) {
        return run_captured(command);
    };
};

bool is_native_target(std::string_view target);

/// Links a file of code with quadc's library, in the folder `scratch`, and returns the command that runs it.
/// Throws UsageError if a tool is missing, and InputError with the tool's message if the code does not assemble or
/// link.
CommandLine prepare_native(std::string_view target, const std::filesystem::path& code,
                           const std::filesystem::path& scratch, const NativeOptions& options = {});

/// What to tell the user of a program that a signal ended.
std::string describe_signal(const ProcessResult& result);

} // namespace quadc::machines
