// The wording of Koopa's lexical errors.
#include "courses/pku/koopa/cursor.h"

#include "support/text.h"

#include <fmt/format.h>

namespace quadc::courses::pku::koopa {

std::string Cursor::describe_bad_symbol() const {
    return fmt::format("'{}' is not a symbol; write @ or % before a C identifier, or % before a number without leading "
                       "zeros",
                       shown(source, token));
}

std::string Cursor::describe_bad_number() const {
    return fmt::format("'{}' is not a number; Koopa has only decimal integers", shown(source, token));
}

std::string Cursor::describe_bad_word() const {
    constexpr std::string_view keywords = "global decl fun i32 undef zeroinit alloc load store getptr getelemptr call "
                                          "br jump ret eq ne lt le gt ge add sub mul div mod and or xor shl shr sar";
    const std::string word = shown(source, token);
    const std::string suggestion = did_you_mean(word, split(keywords, ' '));
    return fmt::format("'{}' is not a keyword of Koopa{}", word,
                       suggestion.empty() ? ", and a symbol begins with @ or %" : suggestion);
}

std::string Cursor::describe_stray() const {
    return "unexpected " + quadc::describe_stray(source.text().substr(token.begin)).description;
}

std::string shown(const Source& source, Range token) {
    constexpr std::size_t longest = 60;
    const std::string_view text = source.text(token);
    return text.size() > longest ? std::string(text.substr(0, longest)) + "..." : std::string(text);
}

} // namespace quadc::courses::pku::koopa
