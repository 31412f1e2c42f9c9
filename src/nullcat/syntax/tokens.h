// The tokens as the parser sees them. A keyword after a dot is a name, and a line break is passed on only if
//   1. the innermost open bracket, if there is one, is "{";
//   2. the token before it can end a statement; and
//   3. the token after it is neither "else" nor ".".
#pragma once

#include "nullcat/syntax/scanner.h"
#include "support/diagnostics.h"
#include "support/gbk.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace quadc::nullcat {

class TokenStream {
public:
    TokenStream(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), scanner_(source.text()) {}

    /// Reports text that is no token, and gives Bison's error token for it.
    Token next();

    /// The token that was given last, and the two before it.
    Token latest() const { return latest_; }
    Token previous() const { return previous_; }
    Token before_previous() const { return before_previous_; }

    /// Whether this character comes next after the latest token and any spaces.
    bool is_before(char character) const;

    /// The token after a line break that has just been given.
    std::optional<Token> waiting() const { return waiting_; }

    /// The innermost bracket that was open before the latest token.
    std::optional<Token> open_bracket() const;

private:
    Token significant_token();
    bool latest_can_end_statement() const;
    void match_bracket(Token token);
    bool report_gbk(Token token);
    void report_stray(Range range);

    const Source& source_;
    Diagnostics& diagnostics_;
    Scanner scanner_;
    GbkCheck gbk_{source_};
    Token latest_;
    Token previous_;
    Token before_previous_;
    std::optional<Token> waiting_;
    std::vector<Token> open_brackets_;
};

inline bool has(std::span<const int> kinds, int kind) {
    return std::ranges::count(kinds, kind) > 0;
}

/// Every token up to the end of the file or the first error.
std::vector<Token> scan(const Source& source, Diagnostics& diagnostics);

/// The names and aliases of the tokens of grammar/nullcat.y.
const syntax::Vocabulary& vocabulary();

} // namespace quadc::nullcat
