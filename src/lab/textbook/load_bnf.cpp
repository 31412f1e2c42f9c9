// Bison is given the productions under names such as s7, and the symbols then get their own names back.
#include "lab/textbook/bnf.h"

#include "lab/bison/load.h"
#include "lab/textbook/item_sets.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

class BisonWriter {
public:
    /// Each rule stands on its own line of the .bnf file, so the declarations share the first line.
    std::string text_of(const Productions& productions) {
        for (const Production& production : productions) {
            name_for(production.left);
        }
        std::multimap<int, std::pair<const Production*, const Alternative*>> by_line;
        for (const Production& production : productions) {
            for (const Alternative& alternative : production.alternatives) {
                by_line.insert({alternative.line, {&production, &alternative}});
            }
        }
        std::string rules;
        int line = 1;
        for (const auto& [wanted, rule] : by_line) {
            for (; line < wanted; ++line) {
                rules += '\n';
            }
            rules += name_for(rule.first->left) + ":";
            for (const std::string& symbol : rule.second->symbols) {
                rules += " " + name_for(symbol);
            }
            rules += "; ";
        }
        std::string declarations = "%start s0 ";
        for (std::size_t index = productions.size(); index < own_names_.size(); ++index) {
            declarations += fmt::format("%token s{} ", index);
        }
        return declarations + "%% " + rules;
    }

    void restore_names(Grammar& grammar) const {
        for (Symbol& symbol : grammar.symbols) {
            if (symbol.name.starts_with('s')) {
                symbol.name = own_names_[number_in<std::size_t>(symbol.name.substr(1)).value()];
                symbol.identifier = symbol.name;
            }
        }
        grammar.symbols[end_token].name = "$";
        grammar.symbols[error_token].name = grammar.symbols[error_token].identifier = "$error";
        grammar.symbols[grammar.rules[start_rule].left].name = augmented_start(grammar);
    }

private:
    std::string name_for(const std::string& name) {
        if (numbers_.emplace(name, own_names_.size()).second) {
            own_names_.push_back(name);
        }
        return fmt::format("s{}", numbers_[name]);
    }

    Names own_names_;
    std::map<std::string, std::size_t> numbers_;
};

/// Bison's states are the LR(0) item sets in another order, and one more that follows the end token.
void renumber_states(Grammar& grammar) {
    const ItemSets sets = item_sets(grammar, LrMethod::Lr0).sets;
    IdVector<StateId, StateId> numbers(grammar.states.size(), StateId(sets.size()));
    IdVector<StateId, StateId> bisons(sets.size(), first_state);
    for (const StateId id : sets.ids()) {
        if (const ItemSet& set = sets[id]; set.found_from) {
            bisons[id] = grammar.states[bisons[set.found_from]].transitions.at(set.found_by);
        }
        numbers[bisons[id]] = id;
    }
    Automaton renumbered(grammar.states.size());
    for (const StateId id : grammar.states.ids()) {
        for (auto& [symbol, target] : grammar.states[id].transitions) {
            target = numbers[target];
        }
        renumbered[numbers[id]] = std::move(grammar.states[id]);
    }
    grammar.states = std::move(renumbered);
}

} // namespace

Grammar load_productions(const Productions& productions, const std::string& file) {
    if (without_useless(productions).empty()) {
        throw InputError(
            fmt::format("{}: the start symbol {} derives no string of terminals", file, productions.front().left));
    }
    BisonWriter writer;
    Grammar grammar = load_grammar(Source(file, writer.text_of(productions)));
    grammar.is_textbook = true;
    writer.restore_names(grammar);
    renumber_states(grammar);
    return grammar;
}

Grammar load_any_grammar(const Source& source) {
    const bool is_bnf = lower_case(source.name()).ends_with(".bnf");
    return is_bnf ? load_productions(read_bnf(source), source.name()) : load_grammar(source);
}

} // namespace quadc::lab::grammar
