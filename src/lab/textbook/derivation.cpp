// The sentential form is a list of the tree's nodes, and each step replaces one of them with its children.
#include "lab/textbook/derivation.h"

#include "support/failure.h"
#include "support/lists.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {

std::vector<DerivationStep> derivation_of(const Grammar& grammar, const Outline& tree, DerivationOrder order) {
    std::map<std::string_view, SymbolId> by_name;
    for (const SymbolId symbol : grammar.symbols.ids()) {
        by_name[grammar.name(symbol)] = symbol;
    }
    const auto symbol_of = [&](OutlineId node) { return by_name.at(tree.nodes[node].label); };
    const auto is_nonterminal = [&](SymbolId symbol) { return !grammar.is_token(symbol); };

    std::vector<OutlineId> nodes{tree.root};
    std::vector<DerivationStep> steps{{transformed(nodes, symbol_of)}};
    while (std::ranges::any_of(steps.back().form, is_nonterminal)) {
        if (steps.size() > most_derivation_steps) {
            throw InputError(fmt::format("the derivation is past the limit of {} steps", most_derivation_steps));
        }
        const Symbols& form = steps.back().form;
        const std::ptrdiff_t place = order == DerivationOrder::Leftmost
                                         ? std::ranges::find_if(form, is_nonterminal) - form.begin()
                                         : form.rend() - std::find_if(form.rbegin(), form.rend(), is_nonterminal) - 1;
        const std::vector<OutlineId>& children = tree.nodes[nodes[place]].children;
        const auto right_of = [&](RuleId rule) { return grammar.rules[rule].right; };
        const RuleId rule =
            *std::ranges::find(grammar.symbols[form[place]].rules, transformed(children, symbol_of), right_of);
        const auto after = nodes.erase(nodes.begin() + place);
        nodes.insert(after, children.begin(), children.end());
        steps.push_back({transformed(nodes, symbol_of), rule, static_cast<std::size_t>(place)});
    }
    return steps;
}

} // namespace quadc::lab::grammar
