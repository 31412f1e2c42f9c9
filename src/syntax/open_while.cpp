// Works on tokens and not on the tree, since what a tree keeps after an error depends on the parser.
#include "syntax/open_while.h"

#include "syntax/messages.h"

namespace quadc::syntax {
namespace {

/// Follows the keywords of a correct beginning of a program.
class LoopFinder {
public:
    LoopFinder(std::span<const Token> tokens, const Vocabulary& vocabulary)
        : tokens_(tokens), vocabulary_(vocabulary) {}

    /// Where the test of the last open `while` ends, or `no_offset`.
    Offset last_open_test() {
        Offset found = no_offset;
        std::vector<bool> is_do_loop; // for each statement that is still to be closed
        while (next_ < tokens_.size()) {
            if (skip({"while"})) {
                skip_expression();
                const bool has_body = next_ < tokens_.size();
                if (skip({"do"})) {
                    is_do_loop.push_back(false);
                } else if (!is_do_loop.empty() && is_do_loop.back()) {
                    is_do_loop.pop_back();
                } else if (has_body) {
                    found = tokens_[next_ - 1].range.end;
                }
            } else if (skip({"do", "if", "repeat"})) {
                is_do_loop.push_back(vocabulary_[tokens_[next_ - 1].kind].alias == "do");
            } else if (!is_do_loop.empty() && skip({"end", "until"})) {
                is_do_loop.pop_back();
            } else {
                ++next_;
            }
        }
        return found;
    }

private:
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

} // namespace

bool is_at_stray_end(const Diagnostic& error, const Source& source) {
    return error.kind == &messages::unexpected && source.text(error.range) == "end";
}

void blame_open_while(Diagnostic& error, std::span<const Token> tokens, const Vocabulary& vocabulary) {
    const auto stray = std::ranges::find(tokens, error.range.begin, [](Token token) { return token.range.begin; });
    const Offset after_test = LoopFinder({tokens.begin(), stray}, vocabulary).last_open_test();
    if (vocabulary.find("end") != no_token && after_test != no_offset) {
        error.kind = &messages::stray_end;
        error.text = messages::stray_end.with();
        error.note({after_test, after_test}, messages::open_while);
    }
}

} // namespace quadc::syntax
