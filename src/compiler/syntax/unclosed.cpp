// Works on tokens and not on the tree, since what a tree keeps after an error depends on the parser.
#include "syntax/unclosed.h"

#include "syntax/messages.h"

#include <optional>

namespace quadc::syntax {
namespace {

/// Follows the keywords of a correct beginning of a MiniC program.
class KeywordFollower {
public:
    KeywordFollower(std::span<const Token> tokens, const Vocabulary& vocabulary)
        : tokens_(tokens), vocabulary_(vocabulary) {
        while (next_ < tokens_.size()) {
            step();
        }
    }

    std::vector<Token> unclosed;       ///< the first word of each statement that is still to be closed
    Offset last_open_test = no_offset; ///< the end of the test of the last `while` that has no `do`

private:
    void step() {
        const Token keyword = tokens_[next_];
        if (skip({"while"})) {
            finish_while(keyword);
        } else if (skip({"do", "if", "repeat"})) {
            unclosed.push_back(keyword);
        } else if (!unclosed.empty() && skip({"end", "until"})) {
            unclosed.pop_back();
        } else {
            ++next_;
        }
    }

    void finish_while(Token keyword) {
        skip_expression();
        const bool has_body = next_ < tokens_.size();
        if (skip({"do"})) {
            unclosed.push_back(keyword);
        } else if (!unclosed.empty() && vocabulary_[unclosed.back().kind].alias == "do") {
            unclosed.pop_back();
        } else if (has_body) {
            last_open_test = tokens_[next_ - 1].range.end;
        }
    }

    bool skip(std::initializer_list<std::string_view> aliases) {
        const bool is_there =
            next_ < tokens_.size() && std::ranges::count(aliases, vocabulary_[tokens_[next_].kind].alias) > 0;
        next_ += is_there ? 1 : 0;
        return is_there;
    }

    void skip_expression() {
        do {
            while (skip({"(", "-"})) {
            }
            skip({"name", "integer"});
            while (skip({")"})) {
            }
        } while (skip({"+", "-", "*", "/", "=", "<>", "<", "<=", ">", ">="}));
    }

    std::span<const Token> tokens_;
    const Vocabulary& vocabulary_;
    std::size_t next_ = 0;
};

void blame_keyword(Diagnostic& error, std::string_view found, const KeywordFollower& before, const Source& source) {
    if (found == "end" && before.last_open_test != no_offset) {
        error.kind = &messages::stray_end;
        error.text = messages::stray_end.with();
        error.note(point_at(before.last_open_test), messages::open_while);
    } else if (!before.unclosed.empty()) {
        const Range opener = before.unclosed.back().range;
        const std::string_view keyword = source.text(opener);
        const std::string_view terminator = keyword == "repeat" ? "until" : keyword == "do" ? "while" : "end";
        if (found != terminator && !(found == "else" && keyword == "if")) {
            error.note(opener, messages::still_open, keyword, terminator);
        }
    }
}

/// The columns before the first token of that place's line.
std::size_t indentation_at(Offset place, const Source& source) {
    constexpr std::size_t tab_width = 4;
    const std::string_view rest = source.text({source.line_start(source.line_of(place)), place});
    const std::string_view margin = rest.substr(0, rest.find_first_not_of(" \t"));
    return margin.size() + (tab_width - 1) * std::ranges::count(margin, '\t');
}

/// A `}` that begins a line should stand under the start of the statement that has its `{`. Notes the first that does
/// not, in the last function.
void blame_brace(Diagnostic& error, std::span<const Token> tokens, const Vocabulary& vocabulary, const Source& source) {
    struct Opener {
        Range brace;
        Offset statement;
    };
    std::vector<Opener> open;
    std::optional<Note> cause;
    Offset statement = no_offset;
    Offset previous_end = 0;
    for (const auto& [kind, range] : tokens) {
        const std::string_view alias = vocabulary[kind].alias;
        const bool starts_line = source.line_of(previous_end) != source.line_of(range.begin);
        statement = std::min(statement, range.begin);
        if (alias == "{") {
            cause = open.empty() ? std::nullopt : cause;
            open.push_back({range, statement});
        } else if (alias == "}" && !open.empty()) {
            const auto order = starts_line && !cause ? indentation_at(range.begin, source) <=>
                                                           indentation_at(open.back().statement, source)
                                                     : std::strong_ordering::equal;
            if (std::is_lt(order)) {
                cause = Note{open.back().brace, messages::brace_not_closed.with()};
            } else if (std::is_gt(order)) {
                cause = Note{range, messages::brace_not_opened.with()};
            }
            open.pop_back();
        }
        statement = alias == ";" || alias == "{" || alias == "}" ? no_offset : statement;
        previous_end = range.end;
    }
    if (cause) {
        error.notes.push_back(*cause);
    } else if (!open.empty()) {
        error.note(open.back().brace, messages::still_open, "{", "}");
    }
}

} // namespace

void point_to_cause(Diagnostic& error, std::span<const Token> tokens, const Vocabulary& vocabulary,
                    const Source& source) {
    const auto at =
        std::ranges::lower_bound(tokens, error.range.begin, {}, [](Token token) { return token.range.begin; });
    const std::span before(tokens.begin(), at);
    const std::string_view found = at == tokens.end() ? "" : source.text(at->range);
    const bool is_unexpected = error.kind == &messages::unexpected;
    if (vocabulary.find("{") == no_token) {
        if (is_unexpected && (found.empty() || found == "end" || found == "until" || found == "else")) {
            blame_keyword(error, found, KeywordFollower(before, vocabulary), source);
        }
    } else if ((is_unexpected && (found.empty() || error.text.find(messages::a_definition) != std::string::npos)) ||
               error.text.ends_with(messages::no_inner_function.with())) {
        blame_brace(error, before, vocabulary, source);
    }
}

} // namespace quadc::syntax
