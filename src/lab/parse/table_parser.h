// A parser for a grammar, by any of the methods that quadc has a table for.
#pragma once

#include "lab/parse/parse.h"

#include <optional>

namespace quadc::lab::grammar {

class TableParser {
public:
    /// The method is "lr" for Bison's own table, or ll1, lr0, slr1, lalr1, lr1 or operator.
    TableParser(const Grammar& grammar, std::string method);

    /// The cells of one of the textbook's LR tables in which the parser must choose among several moves.
    std::size_t conflicts() const { return conflicts_; }

    Outline parse(const ParseJob& job) const;

private:
    std::string method_;
    std::optional<Moves> moves_;
    std::vector<std::string> state_names_;
    std::size_t conflicts_ = 0;
};

} // namespace quadc::lab::grammar
