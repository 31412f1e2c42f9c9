// Runs a grammar's tables on an input: an LR table, the LL(1) table, or the operator-precedence relations.
#pragma once

#include "lab/common/columns.h"
#include "lab/grammar/tables.h"
#include "lab/parse/tokens.h"
#include "support/outline.h"

namespace quadc::lab::grammar {

/// One step of a parser, with its state just before the step.
struct ParseStep {
    std::string action;
    std::size_t depth = 0; ///< the number of symbols on the stack
    std::string top{};     ///< the symbol on top, if there is one
    std::string state{};   ///< of an LR parser
    RuleId rule{};         ///< the rule that it reduces or predicts
    std::string stack{};   ///< as the trace shows it
    std::string input{};   ///< likewise
    std::string token{};   ///< the name of the next token, if the grammar knows it
    Range token_range{};
};

struct ParseJob {
    const Grammar& grammar;
    const Source& input;
    const Tokens& tokens;
    Diagnostics& diagnostics;
    std::vector<ParseStep>* steps = nullptr; ///< if given, gains each step

    bool keeps_tree = true; ///< if not, an LR parse that succeeds gives a bare root

    /// The leaf for a token.
    OutlineNode leaf(const Token& token) const;

    /// Reports that a token came where only `expected` could.
    void report_unexpected(const Token& token, const TokenSet& expected) const;

    /// Adds a step, and fills in its stack, input and token. Only the top of a deep stack and the start of a long input
    /// are shown.
    void record(const std::vector<std::string>& top_of_stack, std::size_t next_token, ParseStep step) const;
    static constexpr std::size_t stack_shown = 8;
};

/// Behaves like a parser that Bison generated, and recovers by `error` rules. In actions, only yyerrok and yyclearin
/// have an effect. The tree has no root if the parser gave up.
/// The steps call the states by `state_names`, or without those by their numbers.
Outline parse_lr(const ParseJob& job, const Moves& moves, std::span<const std::string> state_names = {});

/// Predictive parsing, which stops at the first error. A cell with several rules gives its first.
/// Throws InputError if the grammar is left-recursive.
Outline parse_ll1(const ParseJob& job);

/// Operator-precedence parsing, which stops at the first error.
/// Throws InputError if the grammar is not an operator-precedence grammar.
Outline parse_operators(const ParseJob& job);

} // namespace quadc::lab::grammar
