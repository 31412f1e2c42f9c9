// Cuts each line into tokens, and chooses what goes between them.
#include "judge/generate/layout.h"

#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace quadc::judge::generate {
namespace {

/// Each is one that scanners get wrong. None ends a line with a backslash, which C would join to the next line.
constexpr auto block_comments = std::to_array<std::string_view>(
    {"/* a comment */", "/**/", "/***/", "/****/", "/*/ still open */", "/** stars ** inside **/", "/* a * b / c */",
     "/* // not a line comment */", "/* /* does not nest */", "/* \"a quotation mark */", "/* it's */",
     "/* return 1; } */", "/*\n * two\n * more lines\n */", "/*\n*/", "/* *\n/ */"});
constexpr auto line_comments =
    std::to_array<std::string_view>({"// a comment", "//", "///", "// /* opens nothing", "//* opens nothing",
                                     "// closes nothing */", "// \"a quotation mark", "// it's", "// return 1; }"});
constexpr auto tiny_comments = std::to_array<std::string_view>(
    {"{ a comment }", "{}", "{ { does not nest }", "{ write 1; end }", "{ two\n  lines }", "{ x := ? }"});

constexpr std::string_view operator_pairs = "<= >= == != && || := <>";

bool is_word_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool starts_number(std::string_view text) {
    return is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]));
}

/// A sign within a number belongs to an exponent, since the printers put blanks round every binary operator.
std::size_t token_length(std::string_view text) {
    std::size_t end = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (text[end] != text[0]) {
            end += text[end] == '\\' ? 2 : 1;
        }
        return end + 1;
    }
    if (!starts_number(text) && !is_word_character(text[0])) {
        return text.size() > 1 && is_listed(operator_pairs, text.substr(0, 2)) ? 2 : 1;
    }
    const std::string_view others = starts_number(text) ? ".+-" : "";
    while (end < text.size() && (is_word_character(text[end]) || others.find(text[end]) != std::string_view::npos)) {
        ++end;
    }
    return end;
}

/// Whether two tokens would read as something else with nothing between them, in the language or in C.
bool would_join(std::string_view left, std::string_view right) {
    const std::string pair{left.back(), right.front()};
    const bool is_like_exponent = starts_number(left) && is_listed("e+ e- E+ E-", pair);
    return (is_word_character(pair[0]) && is_word_character(pair[1])) || is_like_exponent ||
           is_listed(operator_pairs, pair) || is_listed("++ -- /* */ //", pair);
}

enum class Spacing : std::uint8_t { Usual, Tight, Loose };

struct Style {
    std::string_view indent = "    ";
    std::string_view line_end = "\n";
    Spacing spacing = Spacing::Usual;
    int comment_percent = 0; ///< of the lines
    int join_percent = 0;    ///< of the lines, which then go on after the one before
    int break_percent = 0;   ///< of the places between two tokens
    bool ends_last_line = true;
};

Style any_style(const Program& program, Random& random) {
    Style style;
    if (program.has(Feature::Comments) && random.chance(60)) {
        style.comment_percent = random.one_of({5, 15, 30});
    }
    if (!program.has(Feature::OddLayout) || random.chance(40)) {
        return style;
    }
    style.indent = random.one_of<std::string_view>({"\t", "\t", "  ", ""});
    style.line_end = program.has(Feature::CarriageReturns) && random.chance(45) ? "\r\n" : "\n";
    style.spacing = random.one_of({Spacing::Usual, Spacing::Usual, Spacing::Tight, Spacing::Loose});
    style.join_percent = random.one_of({0, 0, 0, 20, 70});
    style.break_percent = random.one_of({0, 0, 0, 3});
    style.ends_last_line = program.is_tiny() || random.chance(60);
    return style;
}

class LayoutWriter {
public:
    LayoutWriter(const Program& program, bool keeps_lines, Random random)
        : program_(program), keeps_lines_(keeps_lines), random_(random), style_(any_style(program, random_)) {}

    Text set(const std::vector<Line>& lines) {
        for (const Line& line : lines) {
            start_line(line.depth);
            text_.line_numbers.push_back(line_number_);
            keeps_lines_ ? append(line.text) : append_tokens(line);
            if (random_.chance(style_.comment_percent / 2)) {
                append(" ");
                append_comment(true);
            }
        }
        if (style_.ends_last_line) {
            append("\n");
        }
        return std::move(text_);
    }

private:
    void append(std::string_view text) {
        for (const char character : text) {
            if (character != '\n') {
                text_.source += character;
                ++column_;
                continue;
            }
            text_.source += style_.line_end;
            ++line_number_;
            column_ = 0;
            is_in_line_comment_ = false;
        }
    }

    void new_line(int depth) {
        append(text_.source.empty() ? "" : "\n");
        for (int level = 0; level < depth; ++level) {
            append(style_.indent);
        }
    }

    void start_line(int depth) {
        constexpr int longest_joined_line = 150;
        if (random_.chance(style_.comment_percent / 2)) {
            new_line(depth);
            append_comment(true);
        }
        const bool may_join = !keeps_lines_ && !is_in_line_comment_ && column_ > 0 && column_ < longest_joined_line;
        if (may_join && random_.chance(style_.join_percent)) {
            append(" ");
        } else {
            new_line(depth);
        }
    }

    void append_comment(bool may_end_line) {
        if (program_.is(Family::MiniC)) {
            append(random_.one_of(tiny_comments));
        } else if (program_.has(Feature::CarriageReturns) && random_.chance(8)) {
            append("/* 注释 */");
        } else if (may_end_line && random_.chance(40)) {
            append(random_.one_of(line_comments));
            is_in_line_comment_ = true;
        } else {
            append(random_.one_of(block_comments));
        }
    }

    void append_tokens(const Line& line) {
        std::string_view previous;
        for (const std::string_view token : tokens_of(line.text)) {
            if (!previous.empty()) {
                append_gap(previous, token, line.depth);
            }
            append(token);
            previous = token;
        }
    }

    void append_gap(std::string_view left, std::string_view right, int depth) {
        const bool had_blank = left.data() + left.size() != right.data();
        if (random_.chance(style_.break_percent)) {
            new_line(depth + 2);
        } else if (random_.chance(style_.comment_percent) && random_.chance(4)) {
            append(left == "/" ? " " : "");
            append_comment(false);
        } else if (style_.spacing == Spacing::Loose) {
            append(random_.one_of({" ", " ", " ", "  ", "\t"}));
        } else if (had_blank && (style_.spacing == Spacing::Usual || would_join(left, right))) {
            append(" ");
        }
    }

    const Program& program_;
    const bool keeps_lines_;
    Random random_;
    const Style style_;
    Text text_;
    int line_number_ = 1;
    int column_ = 0;
    bool is_in_line_comment_ = false;
};

} // namespace

std::vector<std::string_view> tokens_of(std::string_view line) {
    std::vector<std::string_view> tokens;
    for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(tokens.back().size()))) {
        tokens.push_back(line.substr(0, token_length(line)));
    }
    return tokens;
}

Text lay_out(const std::vector<Line>& lines, const Program& program, bool keeps_lines, Random random) {
    return LayoutWriter(program, keeps_lines, random).set(lines);
}

} // namespace quadc::judge::generate
