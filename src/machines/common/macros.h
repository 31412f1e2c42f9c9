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
    bool is_joined = false;  ///< nothing stands between it and the token before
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

/// What an assembler may add to the expander's rules.
struct MacroRules {
    /// Rewrites a line after its substitutions, and before it is taken for a statement or a call.
    std::function<void(std::vector<Token>& line)> revise{};

    /// If this is given, all that MARS refuses is refused. It tells the instructions and directives from other names.
    std::function<bool(std::string_view name)> is_reserved{};

    /// MARS ignores a .eqv line of fewer than three tokens. A comment counts, if it is part of the newline's text.
    bool ignores_short_eqv = false;
};

class MacroExpander {
public:
    MacroExpander(std::function<Token()> scan, TokenKinds kinds, Diagnostics& diagnostics, MacroRules rules = {})
        : scan_(std::move(scan)), kinds_(kinds), diagnostics_(diagnostics), rules_(std::move(rules)) {}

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
    bool is_strict() const { return static_cast<bool>(rules_.is_reserved); }
    bool can_be_defined(const Token& token) const;
    std::size_t after_labels(const Line& line) const;
    bool has_directive(const Line& line, std::string_view directive) const;
    Line list_after(const Line& line, std::size_t name) const;

    bool read_line(Line& line);
    void replace_equivalents(Line& line);
    void append_replaced(Line& line, const Token& token, int depth);
    Line take_labels(Line& line) const;
    void take_line(Line& line);
    void define_equivalent(const Line& line);
    void define_macro(const Line& header);
    void emit(Line& line, int depth);
    void check_as_text(const Macro& macro, const Line& line, Range call);
    void expand(Macro& macro, const Token& call, const Line& arguments, int depth);
    bool may_add(std::size_t tokens, Range place, int depth);

    std::function<Token()> scan_;
    TokenKinds kinds_;
    Diagnostics& diagnostics_;
    MacroRules rules_;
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
