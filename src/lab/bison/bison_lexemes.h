// Splits the declarations and rules of a .y file into Bison's own lexemes. Comments and the epilogue are left out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

enum class LexemeKind : std::uint8_t {
    Directive, ///< %token
    Separator, ///< the first %%
    Name,
    Number,
    Literal,   ///< 'c' or "text"
    Tag,       ///< <type>
    Reference, ///< [name]
    Code,      ///< { ... }
    Prologue,  ///< %{ ... %}
    Other,     ///< punctuation, a stray character, or the opening of something that is never closed
};

struct Lexeme {
    LexemeKind kind;
    std::string_view text; ///< a view of the file
};

std::vector<Lexeme> bison_lexemes(std::string_view text);

} // namespace quadc::lab::grammar
