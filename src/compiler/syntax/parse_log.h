// The steps of one parse, in order. The parse tree, parser.txt and `--trace parse` are all made from them.
#pragma once

#include "syntax/token.h"

#include <functional>
#include <optional>
#include <string>

namespace quadc {
class Source;
struct Outline;
} // namespace quadc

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

/// Takes each step as it happens, without its state.
struct StepListener {
    std::function<void(const ParseStep&)> on_step;
    std::function<void(const CallStep&)> on_call = [](const CallStep&) {};
    std::function<void()> on_start = [] {}; ///< the steps so far do not count
};

class ParseLog {
public:
    ParseLog() = default;

    /// A log that passes the steps on and keeps none. Kept, they take some hundreds of bytes for each token.
    explicit ParseLog(StepListener listener) : listener_(std::move(listener)) {}

    /// Forgets all steps. A text is parsed a second time if it needs repair.
    void start();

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
    void add(const ParseStep& step);
    void add(const CallStep& step);

    std::optional<StepListener> listener_;
    bool is_open_ = true;
    std::size_t step_count_ = 0;
    std::vector<ParseStep> steps_;
    std::vector<CallStep> calls_;
};

struct ParseNode {
    std::string_view label; ///< a token's name, or a nonterminal
    Range range;
    std::uint32_t children = 0;
};

/// Turns the steps of a parse that has no error into the nodes of its tree, in postorder. In a grammar whose start
/// symbol is in CamelCase, the nonterminals in lower case are helpers, and give way to their children.
class ParseNodeMaker {
public:
    ParseNodeMaker(const Vocabulary& vocabulary, std::string_view start_symbol);

    /// Nothing for the reduction of a helper.
    std::optional<ParseNode> take(const ParseStep& step);

private:
    struct Symbol {
        Offset begin;
        std::uint32_t nodes; ///< a helper stands for all its children
    };

    const Vocabulary& vocabulary_;
    bool hides_helpers_;
    std::vector<Symbol> stack_;
    Offset position_ = 0;
};

/// The parse tree of a finished parse. A leaf's detail is its token's text.
Outline parse_tree(const ParseLog& log, const Vocabulary& vocabulary, const Source& source);

/// What the source has there, or the spelling of a token that it lacks. A "line break" is always shown as \n.
std::string text_of(Token token, const Vocabulary& vocabulary, const Source& source);

} // namespace quadc::syntax
