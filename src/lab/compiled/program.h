// Builds a user's scanner, alone or with its parser, into a program that writes a trace.
#pragma once

#include "lab/compiled/build_folder.h"
#include "lab/compiled/declarations.h"

namespace quadc::lab::grammar {

struct TracedProgram {
    std::filesystem::path file;
    Declarations declarations{};

    /// Symbols that the code uses and no file defines: the linker's name, and the name in the source. A variable is
    /// replaced with zeroed memory, and a function with one that only records the call.
    std::map<std::string, std::string> stubs{};
};

/// A program that calls the scanner until its input ends. A `main` in the user's files is not used.
/// The code is tried as C and as C++. Throws BuildError.
TracedProgram build_scanner(const BuildFolder& folder);

/// A program that runs the parser, from the user's own `main` if there is one. It has no stubs, since an action
/// that used one would compute a wrong result. Throws BuildError.
TracedProgram build_parser(const BuildFolder& folder, std::string_view name_space);

} // namespace quadc::lab::grammar
