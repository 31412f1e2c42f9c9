// Compiles NullCat programs to jars, and runs them on the JVM.
#pragma once

#include "compiler/options.h"

#include <filesystem>
#include <string>
#include <vector>

namespace quadc::nullcat {

struct JvmJob {
    std::vector<std::filesystem::path> sources; ///< at least one
    compiler::Options options{};
    std::vector<std::filesystem::path> class_path{}; ///< jars and folders, one to an entry
    std::filesystem::path output{};                  ///< for `compile_for_jvm`; "-" is standard output
    bool lists_bytecode = false;                     ///< `--emit asm` was spelled out: a listing, not a jar
    std::vector<std::string> arguments{};            ///< for the program
};

/// Writes a jar, or what `--emit` asks for. Prints diagnostics and returns the exit status.
/// Throws InputError or UsageError for a fault that has no place in a source file.
int compile_for_jvm(const JvmJob& job);

/// Compiles likewise, runs the program on quadc's own streams, and returns the program's exit status.
int run_on_jvm(const JvmJob& job);

} // namespace quadc::nullcat
