// Intermediate code as text, such as a course's own three-address code. Each kind is both a language and a target: its
// reader gives quadruples, and its writer takes them. A course describes its kind in one record, and every command then
// knows it. The text of the quadruples themselves is built in, and behaves in the same way.
#pragma once

#include "machines/debug/subject.h"
#include "machines/simulate.h"
#include "syntax/languages.h"
#include "target/target.h"

namespace quadc::machines {

/// Loads and runs code, with the limits and the results of `run_quietly` in simulate.h.
using CodeSimulator = Simulation (*)(const Source& code, Console& console, const SimulateOptions& options);

/// Loads code for the debugger. Gives null after an error.
using SubjectLoader = std::unique_ptr<debug::Subject> (*)(const Source& code, Diagnostics& diagnostics);

struct IntermediateCode {
    target::Target target;           ///< its name and suffix are the language's too
    std::string_view default_target; ///< for a file of this code
    syntax::CodeReader reader;

    /// If null, the code is read into quadruples, and the interpreter runs those.
    CodeSimulator simulator = nullptr;

    /// Of these, `run --check` refuses in intermediate code only what the library's routines can notice.
    lang::Set<lang::OpenPoint> open_points{};

    /// If null, the debugger steps through the code as it runs on MIPS.
    SubjectLoader load_subject = nullptr;
};

/// Adds a row to the table of languages and to the table of targets. Call it before any thread starts to compile.
void add_intermediate_code(IntermediateCode code);

/// Whether the target's code is text that quadc reads back into quadruples.
bool is_intermediate_target(std::string_view target);

/// Whether such code has a simulator of its own, which runs a file exactly as it is written.
bool has_own_simulator(std::string_view target);

/// The record's `load_subject`, or null for any other target.
SubjectLoader subject_loader(std::string_view target);

/// Runs the code of such a target, and prints nothing of its own. Safe to call from several threads.
Simulation run_intermediate(std::string_view target, const Source& code, Console& console,
                            const SimulateOptions& options);

} // namespace quadc::machines
