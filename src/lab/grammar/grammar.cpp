// Looking up and printing the parts of a grammar.
#include "lab/grammar/grammar.h"

#include "lab/common/c_code.h"
#include "support/lists.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::lab::grammar {

Symbols Grammar::tokens() const {
    return filtered(symbols.ids(), [&](SymbolId symbol) { return is_token(symbol); });
}

Symbols Grammar::ordinary_tokens() const {
    return filtered(tokens(), [&](SymbolId token) { return token > error_token && symbols[token].is_useful; });
}

Symbols Grammar::used_tokens() const {
    TokenSet used;
    for (const RuleId rule : useful_rules()) {
        used.insert(rules[rule].right.begin(), rules[rule].right.end());
    }
    Symbols columns = filtered(used, [&](SymbolId symbol) { return is_token(symbol) && symbol != end_token; });
    columns.push_back(end_token);
    return columns;
}

std::vector<RuleId> Grammar::useful_rules() const {
    return filtered(rules.ids(), [&](RuleId rule) { return rule != start_rule && rules[rule].is_useful; });
}

Symbols Grammar::nonterminals() const {
    return filtered(symbols.ids(), [&](SymbolId symbol) {
        return !is_token(symbol) && symbols[symbol].is_useful && symbol != rules[start_rule].left;
    });
}

SymbolId Grammar::find(std::string_view spelling) const {
    // One character has many spellings, such as 'A' and '\x41'.
    const std::string character = spelling.starts_with('\'') ? unquoted(spelling) : "";
    for (const SymbolId id : symbols.ids()) {
        const Symbol& symbol = symbols[id];
        const bool is_character = character.size() == 1 && symbol.code == static_cast<unsigned char>(character[0]);
        if (is_character || symbol.name == spelling || (!spelling.empty() && symbol.identifier == spelling)) {
            return id;
        }
    }
    return {};
}

SymbolId Grammar::next_symbol(Item item) const {
    const Symbols& right = rules[item.rule].right;
    return item.dot < right.size() ? right[item.dot] : SymbolId();
}

std::string Grammar::text(std::span<const SymbolId> string) const {
    return joined(string, " ", [&](SymbolId symbol) { return name(symbol); });
}

std::string Grammar::text(const TokenSet& tokens) const {
    Symbols in_order(tokens.begin(), tokens.end());
    if (is_textbook && tokens.contains(end_token)) {
        std::rotate(in_order.begin(), in_order.begin() + 1, in_order.end()); // the textbook writes $ last
    }
    return text(in_order);
}

std::string Grammar::text(RuleId rule) const {
    const std::string empty = is_textbook ? "ε" : "%empty";
    const Symbols& right = rules[rule].right;
    return name(rules[rule].left) + (is_textbook ? " -> " : ": ") + (right.empty() ? empty : text(right));
}

std::string Grammar::text(Item item) const {
    const Rule& rule = rules[item.rule];
    std::string out = name(rule.left) + (is_textbook ? " ->" : ":");
    for (std::size_t index = 0; index < rule.right.size(); ++index) {
        out += (index == item.dot ? " • " : " ") + name(rule.right[index]);
    }
    return item.dot == rule.right.size() ? out + " •" : out;
}

} // namespace quadc::lab::grammar
