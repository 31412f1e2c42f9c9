// Stands between the scanner and the parser, and carries out .eqv and .macro a line at a time. As in MARS and RARS,
// both must come before their use, an argument is one token, and each expansion of a macro has its own copy of its
// labels.
#pragma once

#include "support/diagnostics.h"

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quadc::machines {

struct Token {
    int kind = 0; ///< from the grammar
    Range range{};
    std::string_view text{};
    std::uint64_t value = 0; ///< a register's number or an integer
    std::uint32_t scope = 0; ///< for a label defined in a macro, which expansion it belongs to
};

/// The grammar's numbers for the tokens that the expander must recognise.
struct TokenKinds {
    int end;
    int newline;
    int name;
    int colon;
    int open;
    int close;
    int comma = -1; ///< unless the scanner drops commas
};

class MacroExpander {
public:
    MacroExpander(std::function<Token()> scan, TokenKinds kinds, Diagnostics& diagnostics)
        : scan_(std::move(scan)), kinds_(kinds), diagnostics_(diagnostics) {}

    /// Every line ends with a newline, the last too. Tokens from a macro's body have the range of its call.
    Token next();

private:
    /// Its last token is the newline.
    using Line = std::vector<Token>;

    struct Macro {
        std::vector<std::string_view> parameters{};
        std::vector<Line> body{};
        std::set<std::string_view> labels{};
        bool is_expanding = false;
    };

    bool is_name(const Token& token) const { return token.kind == kinds_.name; }
    std::size_t after_labels(const Line& line) const;
    bool has_directive(const Line& line, std::string_view directive) const;
    Line list_after(const Line& line, std::size_t name) const;

    bool read_line(Line& line);
    void take_line(Line& line);
    void define_equivalent(const Line& line);
    void define_macro(const Line& header);
    void emit(const Line& line, int depth);
    void expand(Macro& macro, const Token& call, const Line& arguments, int depth);
    bool may_add(std::size_t tokens, Range place, int depth);

    std::function<Token()> scan_;
    TokenKinds kinds_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, std::vector<Token>> equivalents_;
    std::unordered_map<std::string_view, std::map<std::size_t, Macro>> macros_; ///< by name and number of parameters

    Line line_;
    std::vector<Token> ready_;
    std::size_t next_ready_ = 0;
    Token end_;
    std::uint32_t expansions_ = 0;
    std::size_t tokens_added_ = 0;
    bool has_given_up_ = false;
};

} // namespace quadc::machines
