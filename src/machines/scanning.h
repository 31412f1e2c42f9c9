// What the scanners and parsers of the two assembly languages share.
#pragma once

#include "support/diagnostics.h"
#include "support/limits.h"
#include "support/text.h"

#include <array>
#include <string>

namespace quadc::machines {

inline constexpr Message unexpected_token{"expected {}, not {}"};
inline constexpr Message misplaced_token{"unexpected {}"};

/// A scanner's place in its source.
struct Cursor {
    const Source& source;
    Diagnostics& diagnostics;
    Range token{};

    void advance(std::size_t length) { token = {token.end, static_cast<Offset>(token.end + length)}; }
    std::string_view text() const { return source.text(token); }

    /// Reports the character that begins the current token.
    void report_stray() {
        const StrayCharacter stray = describe_stray(source.text().substr(token.begin));
        diagnostics.error({token.begin, static_cast<Offset>(token.begin + stray.length)}, misplaced_token,
                          stray.description);
    }

    /// Whether there are more errors than will be shown, so that reading further is no use.
    bool is_hopeless() const { return diagnostics.error_count() > limits::errors_shown; }
};

/// Reports a Bison parser's syntax error, with the expected tokens if there are at most three.
template <typename Parser>
void report_unexpected(const typename Parser::context& context, Diagnostics& diagnostics) {
    std::array<typename Parser::symbol_kind_type, 3> kinds{};
    const int count = context.expected_tokens(kinds.data(), static_cast<int>(kinds.size()));
    std::string expected;
    for (int index = 0; index < count; ++index) {
        expected += index > 0 ? " or " : "";
        expected += Parser::symbol_name(kinds[index]);
    }
    if (expected.empty()) {
        diagnostics.error(context.location(), misplaced_token, Parser::symbol_name(context.token()));
    } else {
        diagnostics.error(context.location(), unexpected_token, expected, Parser::symbol_name(context.token()));
    }
}

} // namespace quadc::machines
