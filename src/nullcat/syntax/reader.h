// The generated parser's surroundings: feeds it tokens, follows its steps and words its errors.
#pragma once

#include "nullcat/syntax/parse.h"
#include "nullcat/syntax/tokens.h"

#include <optional>
#include <span>

namespace quadc::nullcat {

class Reader {
public:
    Reader(const Source& source, Diagnostics& diagnostics, const ParseListeners& listeners)
        : source_(source), diagnostics_(diagnostics), listeners_(listeners), tokens_(source, diagnostics),
          is_followed_(listeners.trace || listeners.parse_tree != nullptr) {}

    /// Refuses to go on once the parser's stack is taller than any program within the nesting limit needs.
    int next_token(Range& range, std::size_t stack_height);

    void reduced(int symbol, int length, Range range, bool has_lookahead) {
        if (is_followed_) {
            record_reduction(symbol, length, range, has_lookahead);
        }
    }

    void report_unexpected(Token found, std::span<const int> expected);

    /// Adds a step to the trace, if there is one.
    void tell(std::string_view action, std::string_view what, Offset position) const;

private:
    struct Symbol {
        int kind = 0;
        OutlineId node{};
    };

    Outline& parse_tree();
    std::string top_symbols(std::size_t count) const;
    void record_shift();
    void record_reduction(int symbol, int length, Range range, bool has_lookahead);
    std::string describe(Token token) const;

    const Source& source_;
    Diagnostics& diagnostics_;
    const ParseListeners& listeners_;
    TokenStream tokens_;
    bool is_followed_;
    std::optional<Token> unshifted_;
    Outline own_parse_tree_;    ///< used when only the trace is wanted
    std::vector<Symbol> stack_; ///< mirrors the parser's
};

/// The text that the right side of a rule covers. `parts` counts from 1, and part 0 is what came before the rule.
template <typename Parts>
Range span_of(const Parts& parts, int count) {
    int first = 1;
    while (first < count && parts[first].location.begin == parts[first].location.end) {
        ++first;
    }
    const Offset end = parts[count].location.end;
    return {count > 0 ? parts[first].location.begin : end, end};
}

} // namespace quadc::nullcat
