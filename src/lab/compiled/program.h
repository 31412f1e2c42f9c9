// Builds a user's scanner, alone or with its parser, into a program that writes a trace.
#pragma once

#include "lab/compiled/build_folder.h"
#include "lab/compiled/declarations.h"

namespace quadc::lab::grammar {

struct TracedProgram {
    std::filesystem::path file;
    Declarations declarations{};

    /// What the code refers to and no file defines, by the linker's names and then as in the source. A variable is
    /// replaced with zeroed memory, and a function with one that notes the call.
    std::map<std::string, std::string> stand_ins{};
};

/// A program that calls the scanner until its input ends. A `main` in the user's files is not used.
/// The code is tried as C and as C++. Throws BuildError.
TracedProgram build_scanner(const BuildFolder& folder);

/// A program that runs the parser, from the user's own `main` if there is one. It has no stand-ins, since an action
/// that used one would compute a wrong result. Throws BuildError.
TracedProgram build_parser(const BuildFolder& folder, std::string_view name_space);

} // namespace quadc::lab::grammar
