// Reads the trace of a compiled scanner, which runtime/lab/trace.c describes, into the matches of a scan.
#pragma once

#include "lab/compiled/token_namer.h"
#include "lab/flex/scan.h"

namespace quadc::lab::grammar {

struct Trace {
    Scan scan{};
    bool has_ended = false; ///< the scanner returned the end of the input
};

/// `exit_status` is given if only a scanner's action can have ended the program. Throws InputError if a token may
/// depend on a function that is not linked.
Trace read_trace(std::string_view records, const TraceContext& context, std::string_view input, Rivals rivals,
                 std::optional<int> exit_status);

} // namespace quadc::lab::grammar
