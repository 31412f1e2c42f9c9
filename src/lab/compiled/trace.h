// Reads the trace of a compiled scanner, which runtime/lab/trace.c describes, into the matches of a scan.
#pragma once

#include "lab/compiled/program.h"
#include "lab/flex/scan.h"
#include "lab/grammar/grammar.h"

namespace quadc::lab::grammar {

struct TraceContext {
    const Scanner& scanner;
    const FlexFile& file;
    const TracedProgram& program;
    const Grammar* grammar = nullptr; ///< if there is one, to name its tokens
};

struct Trace {
    Scan scan{};
    bool has_ended = false; ///< the scanner returned the end of the input
};

/// `exit_status` is the program's, if its ending can only be an action's doing. Throws InputError if a token may depend
/// on a function that is not linked.
Trace read_trace(std::string_view records, const TraceContext& context, std::string_view input, Rivals rivals,
                 std::optional<int> exit_status);

} // namespace quadc::lab::grammar
