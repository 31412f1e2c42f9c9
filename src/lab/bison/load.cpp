// Reads Bison's XML report, and adds what only the .y file knows: lines, the names behind aliases, and yyerrok.
#include "lab/bison/load.h"

#include "lab/bison/bison_file.h"
#include "lab/bison/size_check.h"
#include "lab/common/generators.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <deque>

namespace quadc::lab::grammar {
namespace {

using SymbolsByName = std::map<std::string, SymbolId, std::less<>>;

class XmlReport {
public:
    explicit XmlReport(const std::string& xml) {
        if (!document_.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8)) {
            throw InternalError("Bison's report is not XML");
        }
    }

    pugi::xml_node part(const char* name) const { return document_.document_element().child(name); }

private:
    pugi::xml_document document_;
};

std::string_view attribute(const pugi::xml_node& node, const char* name) {
    return node.attribute(name).value();
}

/// None for a name that is no symbol, such as $default.
SymbolId symbol_named(const SymbolsByName& symbols, std::string_view name) {
    const auto found = symbols.find(name);
    return found == symbols.end() ? SymbolId() : found->second;
}

SymbolsByName read_symbols(const pugi::xml_node& report, const BisonFile& file, Grammar& grammar) {
    std::map<int, pugi::xml_node> in_order;
    for (const char* list : {"terminals", "nonterminals"}) {
        for (const pugi::xml_node& node : report.child(list)) {
            in_order[node.attribute("symbol-number").as_int()] = node;
        }
    }
    SymbolsByName symbols;
    for (const auto& [number, node] : in_order) {
        const std::string name(attribute(node, "name"));
        const auto behind_alias = file.identifiers.find(name);
        const std::string_view spelling = behind_alias == file.identifiers.end() ? name : behind_alias->second;
        const bool is_identifier = spelling.find_first_of("'\"$@") != 0;
        symbols[name] = grammar.symbols.add({.name = name,
                                             .identifier = std::string(is_identifier ? spelling : ""),
                                             .is_token = std::string_view(node.name()) == "terminal",
                                             .is_useful = attribute(node, "usefulness") == "useful",
                                             .code = node.attribute("token-number").as_int(-1),
                                             .precedence = node.attribute("prec").as_int(),
                                             .associativity = std::string(attribute(node, "assoc"))});
    }
    return symbols;
}

void read_rules(const pugi::xml_node& report, const SymbolsByName& symbols, Grammar& grammar) {
    for (const pugi::xml_node& node : report.child("rules")) {
        Rule rule{symbol_named(symbols, node.child_value("lhs")), {}};
        for (const pugi::xml_node& part : node.child("rhs").children("symbol")) {
            rule.right.push_back(symbol_named(symbols, part.child_value()));
            if (grammar.is_token(rule.right.back())) {
                rule.precedence_token = rule.right.back();
            }
        }
        if (const SymbolId named = symbol_named(symbols, attribute(node, "percent_prec"))) {
            rule.precedence_token = named;
        }
        rule.is_useful = attribute(node, "usefulness") != "useless-in-grammar";
        rule.is_reduced = attribute(node, "usefulness") == "useful";
        const RuleId id = grammar.rules.add(rule);
        if (rule.is_useful) {
            grammar.symbols[rule.left].rules.push_back(id);
        }
    }
}

RuleId rule_numbered(const pugi::xml_node& node, const char* name) {
    return attribute(node, name) == "accept" ? start_rule : RuleId(node.attribute(name).as_uint());
}

State read_state(const pugi::xml_node& node, const SymbolsByName& symbols) {
    const auto symbol_of = [&](const pugi::xml_node& entry) {
        return symbol_named(symbols, attribute(entry, "symbol"));
    };
    State state;
    for (const pugi::xml_node& item : node.child("itemset")) {
        state.items.push_back({rule_numbered(item, "rule-number"), item.attribute("dot").as_uint()});
    }
    std::stable_partition(state.items.begin(), state.items.end(), [](Item item) { return item.dot > 0; });
    const pugi::xml_node actions = node.child("actions");
    for (const pugi::xml_node& entry : actions.child("transitions")) {
        state.transitions[symbol_of(entry)] = StateId(entry.attribute("state").as_uint());
    }
    for (const pugi::xml_node& entry : actions.child("errors")) {
        state.errors.insert(symbol_of(entry));
    }
    for (const pugi::xml_node& entry : actions.child("reductions")) {
        state.reductions.push_back(
            {symbol_of(entry), rule_numbered(entry, "rule"), entry.attribute("enabled").as_bool()});
    }
    for (const pugi::xml_node& entry : node.child("solved-conflicts")) {
        state.resolutions.push_back({rule_numbered(entry, "rule"), symbol_of(entry),
                                     std::string(attribute(entry, "type")), entry.child_value()});
    }
    return state;
}

Automaton read_automaton(const XmlReport& report, const SymbolsByName& symbols) {
    Automaton states;
    for (const pugi::xml_node& node : report.part("automaton")) {
        states.add(read_state(node, symbols));
    }
    return states;
}

/// `actions` has the nonterminals that stand for the rule's actions in mid-rule. Each has an empty rule of its own.
void place_rule(const WrittenRule& written, const Symbols& actions, Rule& rule, Grammar& grammar) {
    rule.line = written.line;
    for (std::size_t index = 0; index < written.actions.size(); ++index) {
        const bool is_final = index >= actions.size();
        Rule& owner = is_final ? rule : *std::ranges::find(grammar.rules, actions[index], &Rule::left);
        owner.line = written.line;
        owner.ends_recovery = written.actions[index].ends_recovery;
        owner.drops_token = written.actions[index].drops_token;
    }
}

/// Bison moves useless rules to the end and adds one for each action in mid-rule, so rules are matched by content.
void place_rules(const BisonFile& file, Grammar& grammar) {
    std::map<Symbols, std::deque<const WrittenRule*>> by_content;
    for (const WrittenRule& written : file.rules) {
        Symbols content{grammar.find(written.left)};
        for (const std::string_view spelling : written.right) {
            content.push_back(grammar.find(spelling));
        }
        by_content[content].push_back(&written);
    }
    for (Rule& rule : grammar.rules) {
        Symbols content{rule.left};
        Symbols actions;
        for (const SymbolId symbol : rule.right) {
            (grammar.is_action(symbol) ? actions : content).push_back(symbol);
        }
        if (std::deque<const WrittenRule*>& matches = by_content[content]; !matches.empty()) {
            place_rule(*matches.front(), actions, rule, grammar);
            matches.pop_front();
        }
    }
}

std::string plain_name(SymbolId symbol) {
    return fmt::format("s{}", symbol.index());
}

std::string precedence_declarations(const Grammar& grammar) {
    std::map<int, std::string> levels;
    for (const SymbolId token : grammar.tokens()) {
        if (const Symbol& symbol = grammar.symbols[token]; symbol.precedence != 0) {
            levels.emplace(symbol.precedence, "%" + symbol.associativity);
            levels[symbol.precedence] += " " + plain_name(token);
        }
    }
    return joined(levels, "", [](const auto& level) { return level.second + "\n"; });
}

/// Writes the useful rules as a .y file, after the declarations, and gives that to Bison.
Automaton automaton_with(const Grammar& grammar, const std::string& declarations) {
    std::string text = fmt::format("%start {}\n", plain_name(grammar.start()));
    SymbolsByName symbols;
    for (const SymbolId symbol : grammar.symbols.ids()) {
        symbols[plain_name(symbol)] = symbol;
    }
    for (const SymbolId token : grammar.tokens()) {
        text += fmt::format("%token {}{}\n", plain_name(token), token == end_token ? " 0" : "");
    }
    text += declarations + "%%\n";
    for (const RuleId id : grammar.useful_rules()) {
        const Rule& rule = grammar.rules[id];
        text += fmt::format("{}: {}{};\n", plain_name(rule.left), joined(rule.right, " ", plain_name),
                            rule.precedence_token ? " %prec " + plain_name(rule.precedence_token) : "");
    }
    return read_automaton(XmlReport(run_bison(text, Source(grammar.file, ""))), symbols);
}

} // namespace

Grammar load_grammar(const Source& source) {
    const BisonFile file = read_bison_file(source);
    check_automaton_size(file, source.name());
    const XmlReport report(run_bison(file.copy, source));
    Grammar grammar{source.name(), {}, {}, {}, file.settings};
    const SymbolsByName symbols = read_symbols(report.part("grammar"), file, grammar);
    read_rules(report.part("grammar"), symbols, grammar);
    grammar.states = read_automaton(report, symbols);
    place_rules(file, grammar);
    return grammar;
}

Automaton plain_automaton(const Grammar& grammar, std::string_view table_kind) {
    return automaton_with(grammar,
                          fmt::format("%define lr.type {}\n%define lr.default-reduction accepting\n", table_kind));
}

Automaton rebuilt_automaton(const Grammar& grammar) {
    const std::string kind = fmt::format("%define lr.type {}\n", grammar.settings.table_kind);
    return automaton_with(grammar, kind + precedence_declarations(grammar));
}

} // namespace quadc::lab::grammar
