// A parse told step by step, with its stack: for `--trace parse`, `compare --steps` and `explain`.
#pragma once

#include "support/source.h"
#include "support/trace.h"
#include "syntax/parse_log.h"

#include <span>

namespace quadc::syntax {

struct ParseEvent {
    /// "shift" and "reduce" from a generated parser; "call", "match" and "return" from a hand-written one.
    /// The last is "accept" or "error".
    std::string_view action;

    std::string what;                   ///< the token, the rule or the function
    Offset position;                    ///< of the latest token
    std::span<const std::string> stack; ///< after the step: symbols, or the functions that are running
    int state;                          ///< of the LR automaton after the step, or -1
};

void for_each_event(const ParseLog& log, const Vocabulary& vocabulary, const Source& source,
                    const std::function<void(const ParseEvent&)>& visit);

/// Tells `trace` each step as a line, with the top of the parser's stack.
void replay(const ParseLog& log, const Vocabulary& vocabulary, const Source& source, const Trace& trace);

} // namespace quadc::syntax
