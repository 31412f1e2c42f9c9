// Elimination of chain rules, also called single productions: those like `AddExp: MulExp`, which have one symbol on the
// right and only pass on its value. They are most of a parser's reductions, and each changes nothing but the state on
// top of the stack. So a parser may go straight to the state in which a chain of them ends, and build the same tree.
#pragma once

#include <cstddef>
#include <vector>

namespace quadc::syntax {

/// All that decides the course of a chain.
struct Configuration {
    int beneath = -1;  ///< the state under the top of the stack
    int state = -1;    ///< the state on top
    int lookahead = 0; ///< a token's kind, or a negative number if none has been read

    bool operator==(const Configuration&) const = default;
};

/// Remembers where chains end, for one grammar. Following a chain anew would cost as much as making its reductions.
class ChainRules {
public:
    /// The state in which the chain ends. `step` gives the state after one chain rule, or the same one if none applies.
    template <typename Step>
    int end_of(Configuration start, const Step& step) {
        Chain& known = cache_[place_of(start)];
        if (known.start != start) [[unlikely]] {
            known = {start, follow(start, step)};
        }
        return known.end;
    }

private:
    struct Chain {
        Configuration start;
        int end = 0;
    };

    static constexpr std::size_t cache_size = 4096;

    static std::size_t place_of(Configuration at) {
        return static_cast<std::size_t>(at.beneath * 1021 + at.state * 53 + at.lookahead) % cache_size;
    }

    template <typename Step>
    static int follow(Configuration at, const Step& step) {
        for (int next = step(at); next != at.state; next = step(at)) {
            at.state = next;
        }
        return at.state;
    }

    std::vector<Chain> cache_ = std::vector<Chain>(cache_size);
};

} // namespace quadc::syntax
