// A Bison grammar and its LR automaton, as Bison's own report describes them. Rules and states keep Bison's numbers.
#pragma once

#include "support/id.h"

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

using SymbolId = Id<struct GrammarSymbolTag>;
using RuleId = Id<struct GrammarRuleTag>;
using StateId = Id<struct ParserStateTag>;

using Symbols = std::vector<SymbolId>;
using TokenSet = std::set<SymbolId>;

constexpr SymbolId end_token{0};
constexpr SymbolId error_token{1};

/// `$accept: START $end`, which Bison adds to every grammar.
constexpr RuleId start_rule{0};

struct Symbol {
    std::string name;         ///< as Bison prints it: a token's alias if it has one, with the quotes
    std::string identifier{}; ///< the name that C code knows it by, if it has one
    bool is_token = false;
    bool is_useful = true;
    int code = -1;               ///< what a scanner returns for a token
    int precedence = 0;          ///< 0 for none; higher binds tighter
    std::string associativity{}; ///< "left", "right", "nonassoc" or "precedence"
    std::vector<RuleId> rules{}; ///< a nonterminal's useful rules
};

struct Rule {
    SymbolId left;
    Symbols right;
    SymbolId precedence_token{}; ///< the one after %prec, or else the last in the rule
    int line = 0;
    bool is_useful = true;
    bool is_reduced = true;     ///< false if it loses every conflict that it is in
    bool ends_recovery = false; ///< its action says yyerrok
    bool drops_token = false;   ///< its action says yyclearin
};

/// A rule with a dot before `right[dot]`.
struct Item {
    RuleId rule;
    std::size_t dot = 0;

    auto operator<=>(const Item&) const = default;
};

struct Reduction {
    SymbolId token; ///< none for the default, which is taken on any token that has no entry
    RuleId rule;
    bool is_taken = true; ///< false on the losing side of a conflict
};

/// A shift/reduce conflict that precedence resolved.
struct Resolution {
    RuleId rule;
    SymbolId token;
    std::string choice; ///< "shift", "reduce" or "error"
    std::string reason; ///< the declarations that decided, in Bison's words
};

struct State {
    std::vector<Item> items; ///< the kernel and its closure
    std::map<SymbolId, StateId> transitions;
    std::vector<Reduction> reductions;
    TokenSet errors; ///< the tokens that %nonassoc refuses
    std::vector<Resolution> resolutions;
};

using Automaton = IdVector<StateId, State>;
constexpr StateId first_state{0};

/// The declarations that configure the parser.
struct ParserSettings {
    std::string table_kind = "lalr"; ///< lr.type
    std::string token_prefix;        ///< api.token.prefix
    std::string name_space;          ///< api.namespace
    bool corrects_lookahead = false; ///< parse.lac
    bool is_glr = false;
    int expected_shift_reduce = 0;
    int expected_reduce_reduce = 0;
};

struct Grammar {
    std::string file;
    IdVector<SymbolId, Symbol> symbols; ///< the tokens come first
    IdVector<RuleId, Rule> rules;       ///< the useful rules come first
    Automaton states;
    ParserSettings settings;
    bool is_textbook = false; ///< it was written in the textbook's notation, and is printed in it

    bool is_token(SymbolId symbol) const { return symbols[symbol].is_token; }
    const std::string& name(SymbolId symbol) const { return symbols[symbol].name; }
    SymbolId start() const { return rules[start_rule].right.front(); }

    /// The textbook does not have Bison's last state, which follows the end token.
    std::size_t state_count() const { return states.size() - (is_textbook ? 1 : 0); }

    Symbols tokens() const;

    /// The useful tokens, without the end token and `error`.
    Symbols ordinary_tokens() const;
    /// The tokens that rules use, with the end last: the columns of the textbook's tables.
    Symbols used_tokens() const;

    /// The useful rules, without the start rule.
    std::vector<RuleId> useful_rules() const;

    /// True for the nonterminal that Bison makes of an action in mid-rule.
    bool is_action(SymbolId symbol) const { return !is_token(symbol) && symbols[symbol].identifier.empty(); }

    /// The useful ones, without $accept.
    Symbols nonterminals() const;

    /// The symbol that has this name, identifier or character literal, or none.
    SymbolId find(std::string_view spelling) const;

    /// The symbol after an item's dot, or none.
    SymbolId next_symbol(Item item) const;

    /// "a b c"
    std::string text(std::span<const SymbolId> string) const;
    std::string text(const TokenSet& tokens) const;

    /// "sum: sum '+' term", or in the textbook's notation "E -> E + T"
    std::string text(RuleId rule) const;

    /// "sum: sum • '+' term"
    std::string text(Item item) const;
};

} // namespace quadc::lab::grammar
