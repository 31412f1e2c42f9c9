// The steps of one parse, in order. The parse tree, parser.txt and `--trace parse` are all made from them.
#pragma once

#include "support/outline.h"
#include "support/trace.h"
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
};

class ParseLog {
public:
    void shift(Token token) { add({ParseStep::Kind::Shift, token}); }
    void reduce(std::string_view nonterminal, int count) { add({ParseStep::Kind::Reduce, {}, nonterminal, count}); }
    void error(Token token) { add({ParseStep::Kind::Error, token}); }

    const std::vector<ParseStep>& steps() const { return steps_; }

private:
    void add(const ParseStep& step) {
        if (steps_.empty() || steps_.back().kind != ParseStep::Kind::Error) {
            steps_.push_back(step);
        }
    }

    std::vector<ParseStep> steps_;
};

/// The parse tree of a finished parse. A leaf's label is its token's name, and its detail the token's text.
/// In a grammar that has nonterminals in CamelCase, those in lower case are helpers, and give way to their children.
Outline parse_tree(const ParseLog& log, const Vocabulary& vocabulary, const Source& source);

/// Tells `trace` each step as a line, with the top of the parser's stack.
void replay(const ParseLog& log, const Vocabulary& vocabulary, const Source& source, const Trace& trace);

} // namespace quadc::syntax
