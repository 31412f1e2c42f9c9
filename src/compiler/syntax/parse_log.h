// The steps of one parse, in order. The parse tree, parser.txt and `--trace parse` are all made from them.
#pragma once

#include "support/outline.h"
#include "syntax/token.h"

namespace quadc::syntax {

struct ParseStep {
    enum class Kind : std::uint8_t {
        Shift,  ///< a token was taken
        Reduce, ///< the last `count` symbols became a nonterminal
        Error,  ///< the token cannot follow; nothing after this is recorded
    };

    Kind kind;
    Token token{};
    std::string_view nonterminal{};
    int count = 0;
    int state = -1; ///< of the LR automaton after the step, where that is known
};

/// A function of a hand-written parser starts, or the latest one returns.
struct CallStep {
    std::size_t step; ///< the number of parse steps before it
    std::string_view function{};

    bool is_return() const { return function.empty(); }
};

class ParseLog {
public:
    void shift(Token token);
    void reduce(std::string_view nonterminal, int count);
    void error(Token token);

    /// Notes the state to which the latest step led.
    void enter_state(int state);

    void call(const char* function);
    void leave();

    const std::vector<ParseStep>& steps() const { return steps_; }

    /// Empty for a generated parser.
    const std::vector<CallStep>& calls() const { return calls_; }

private:
    bool is_open() const { return steps_.empty() || steps_.back().kind != ParseStep::Kind::Error; }

    void add(const ParseStep& step);
    void add(const CallStep& step);

    std::vector<ParseStep> steps_;
    std::vector<CallStep> calls_;
};

/// The parse tree of a finished parse. A leaf's label is its token's name, and its detail the token's text.
/// In a grammar that has nonterminals in CamelCase, those in lower case are helpers, and give way to their children.
Outline parse_tree(const ParseLog& log, const Vocabulary& vocabulary, const Source& source);

/// What the source has there, or the spelling of a token that it lacks. A "line break" is always shown as \n.
std::string text_of(Token token, const Vocabulary& vocabulary, const Source& source);

} // namespace quadc::syntax
