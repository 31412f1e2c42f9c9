// The macros that a scanner defines, so that a `return` or BEGIN inside one is not missed.
#pragma once

#include "lab/common/c_code.h"

#include <map>

namespace quadc::lab::grammar {

class Macros {
public:
    /// Keeps views of the code.
    explicit Macros(std::string_view code);

    /// The words with every macro replaced by its body, except those that merely give a number a name.
    Words expand(const Words& words, int depth = 0) const;

private:
    struct Macro {
        bool takes_arguments = false;
        Words parameters;
        Words body;
    };

    std::map<std::string_view, Macro> macros_;
};

/// The place of the bracket that closes the one at `open`, or the number of words.
std::size_t closing_bracket(const Words& words, std::size_t open);

/// The words from `begin` up to `end`.
Words slice(const Words& words, std::size_t begin, std::size_t end);

} // namespace quadc::lab::grammar
