// `--compile`: builds the user's real scanner, and perhaps the parser with its actions, and runs that on inputs.
//
// This runs the user's code, in an empty temporary folder and under limits of time and memory. It is no sandbox.
#pragma once

#include "lab/compiled/trace.h"

namespace quadc::lab::grammar {

struct CompiledRun {
    Trace trace;
    std::string output; ///< what the program printed on each stream
    std::string errors;
    int status = 0;
};

class CompiledCode {
public:
    /// `scanner` is null for a grammar that has its own yylex, and `grammar` is null for a scanner alone. Both must
    /// outlive this. If `with_actions` is set and the parser cannot be built, the scanner is built alone, with a
    /// warning. Throws InputError, after the tools' messages, if nothing can be built.
    CompiledCode(const BuildRequest& request, const Scanner* scanner, const Grammar* grammar, bool with_actions,
                 double seconds);

    bool runs_actions() const { return runs_actions_; }

    /// Throws InputError if the program crashes or passes a limit.
    CompiledRun run(const Source& input, Rivals rivals) const;

private:
    void build(bool with_actions);
    ProcessResult execute(const Source& input, bool names_file, std::string& records) const;

    const Scanner* scanner_;
    const Grammar* grammar_;
    double seconds_;
    std::optional<BuildFolder> folder_;
    TracedProgram program_{};
    bool runs_actions_ = false;
};

} // namespace quadc::lab::grammar
