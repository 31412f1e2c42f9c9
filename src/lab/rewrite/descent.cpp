// The fixed parts of the program are in runtime/lab/descent.cpp.in. This file adds the tokens and the functions.
#include "lab/rewrite/descent.h"

#include "lab/analysis/classes.h"
#include "lab/common/c_code.h"
#include "lab/grammar/tables.h"
#include "lab/parse/spelling.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace quadc::lab::grammar {
namespace {

/// Each is a character and then its name.
constexpr std::string_view sign_names =
    "+plus -minus *star /slash %percent ^caret (left_paren )right_paren {left_brace }right_brace [left_bracket "
    "]right_bracket ;semicolon ,comma :colon .dot ?question =equal <less >greater &ampersand |bar !bang ~tilde #hash "
    "@at $dollar \\backslash 'prime \"quote \nnewline";

/// The letters and digits of a text, with a word for each sign: "<=" gives less_equal.
std::string words_for(std::string_view text) {
    std::string words;
    for (const char byte : text) {
        if (is_word_character(byte)) {
            words += byte;
            continue;
        }
        const std::vector<std::string_view> signs = split(sign_names, ' ');
        const auto sign = std::ranges::find(signs, byte, [](std::string_view entry) { return entry.front(); });
        words += sign == signs.end() ? "_" : fmt::format("_{}_", sign->substr(1));
    }
    std::vector<std::string_view> parts = split(words, '_');
    std::erase(parts, "");
    return parts.empty() ? "symbol" : fmt::format("{}", fmt::join(parts, "_"));
}

/// A backslash at the end of a comment would join the next line to it.
std::string comment_line(std::string_view text) {
    return "// " + printable(text) + (text.ends_with('\\') ? " ." : "") + "\n";
}

/// The grammar without the rules that need `error`, and without the nonterminals that only those rules use.
Grammar without_recovery(const Grammar& grammar) {
    const SentenceMaker maker(grammar);
    Grammar plain = grammar;
    for (Rule& rule : plain.rules) {
        rule.is_useful = false;
    }
    for (const SymbolId symbol : grammar.nonterminals()) {
        plain.symbols[symbol].is_useful = false;
        plain.symbols[symbol].rules.clear();
    }
    for (Symbols waiting{grammar.start()}; !waiting.empty();) {
        const SymbolId symbol = waiting.back();
        waiting.pop_back();
        if (std::exchange(plain.symbols[symbol].is_useful, true)) {
            continue;
        }
        for (const RuleId id : grammar.symbols[symbol].rules) {
            if (const Symbols& right = grammar.rules[id].right; !maker.needs_error(right)) {
                plain.rules[id].is_useful = true;
                plain.symbols[symbol].rules.push_back(id);
                waiting.insert(waiting.end(), right.begin(), right.end());
            }
        }
    }
    return plain;
}

class DescentWriter {
public:
    explicit DescentWriter(const Grammar& grammar)
        : grammar_(grammar), table_(ll1_table(grammar, Sets(grammar))), names_(grammar.symbols.size()) {
        std::set<std::string> taken{"T_END", "T_NONE"};
        for (const SymbolId id : grammar.symbols.ids()) {
            const std::string base = base_name(grammar.symbols[id]);
            names_[id] = id == end_token ? "T_END" : base;
            for (int count = 2; id != end_token && !taken.insert(names_[id]).second; ++count) {
                names_[id] = fmt::format("{}_{}", base, count);
            }
        }
    }

    /// Each line of the skeleton that is a key is replaced with its text.
    std::string program() const {
        const std::map<std::string_view, std::string> parts{
            {"@HEADING", comment_line("A recursive-descent parser for " +
                                      std::filesystem::path(grammar_.file).filename().string() + ".")},
            {"@TOKENS", tokens()},
            {"@SPELLINGS", spellings()},
            {"@CLASSES", classes()},
            {"@FUNCTIONS", functions()},
            {"@START", "    " + statement_for(grammar_.start()) + "\n"}};
        std::string out;
        const std::string skeleton = read_file(resource_path("runtime/lab/descent.cpp.in"));
        for (const std::string_view line : split(trimmed(skeleton), '\n')) {
            out += parts.contains(line) ? parts.at(line) : std::string(line) + "\n";
        }
        return out;
    }

private:
    static std::string base_name(const Symbol& symbol) {
        if (!symbol.is_token) {
            return "parse_" + words_for(symbol.name);
        }
        const std::string& name = symbol.identifier.empty() ? symbol.name : symbol.identifier;
        std::string words = words_for(is_quoted(name) ? unquoted(name) : name);
        std::ranges::transform(words, words.begin(), [](char byte) { return static_cast<char>(std::toupper(byte)); });
        return "T_" + words;
    }

    std::string tokens() const {
        return joined(grammar_.ordinary_tokens(), "", [&](SymbolId token) { return "    " + names_[token] + ",\n"; });
    }

    std::string spellings() const {
        return joined(conventions_of(grammar_).texts, "", [&](const auto& entry) {
            return fmt::format("    {{{}, {}}},\n", c_quoted(entry.first), names_[entry.second]);
        });
    }

    std::string classes() const {
        const std::map<TokenClass, SymbolId> classes = conventions_of(grammar_).classes;
        const auto constant = [&](std::string_view name, TokenClass kind, TokenClass otherwise) {
            const auto found = classes.contains(kind) ? classes.find(kind) : classes.find(otherwise);
            return fmt::format("const Token {} = {};\n", name,
                               found == classes.end() ? "T_NONE" : names_[found->second]);
        };
        return constant("name_token", TokenClass::Name, TokenClass::Name) +
               constant("integer_token", TokenClass::Integer, TokenClass::Real) +
               constant("real_token", TokenClass::Real, TokenClass::Integer) +
               constant("string_token", TokenClass::String, TokenClass::String) +
               constant("character_token", TokenClass::Character, TokenClass::String);
    }

    std::string functions() const {
        const Symbols nonterminals =
            filtered(grammar_.nonterminals(), [&](SymbolId symbol) { return !grammar_.is_action(symbol); });
        return joined(nonterminals, "", [&](SymbolId symbol) { return "void " + names_[symbol] + "();\n"; }) +
               joined(nonterminals, "", [&](SymbolId symbol) { return function_for(symbol); });
    }

    std::string statement_for(SymbolId symbol) const {
        if (grammar_.is_token(symbol)) {
            return fmt::format("expect({}, {});", names_[symbol], c_quoted(spoken(symbol)));
        }
        return names_[symbol] + "();";
    }

    std::string spoken(SymbolId token) const {
        return token == end_token ? "the end of the input" : grammar_.name(token);
    }

    std::string statements(std::span<const SymbolId> symbols, const std::string& indent) const {
        return joined(symbols, "", [&](SymbolId symbol) {
            return grammar_.is_action(symbol) ? "" : indent + statement_for(symbol) + "\n";
        });
    }

    bool ends_with_itself(RuleId id) const {
        const Rule& rule = grammar_.rules[id];
        return !rule.right.empty() && rule.right.back() == rule.left;
    }

    /// The cases are the row of the LL(1) table. A rule that ends with its own left side becomes a loop.
    std::string switch_for(SymbolId symbol, const std::string& indent) const {
        const std::map<SymbolId, std::vector<RuleId>>& row = table_.at(symbol);
        std::string out = indent + "switch (lookahead) {\n";
        for (const RuleId rule : grammar_.symbols[symbol].rules) {
            for (const auto& [token, rules] : row) {
                out += rules.front() == rule ? indent + "case " + names_[token] + ":\n" : "";
            }
            const std::span<const SymbolId> right = grammar_.rules[rule].right;
            out += statements(right.first(right.size() - (ends_with_itself(rule) ? 1 : 0)), indent + "    ");
            out += indent + (ends_with_itself(rule) ? "    continue;\n" : "    return;\n");
        }
        const std::string expected = joined(row, " or ", [&](const auto& cell) { return spoken(cell.first); });
        return fmt::format("{0}{1}default:\n{1}    fail({2});\n{1}}}\n", out, indent, c_quoted("expected " + expected));
    }

    std::string function_for(SymbolId symbol) const {
        const std::vector<RuleId>& rules = grammar_.symbols[symbol].rules;
        std::string body;
        if (rules.size() == 1) {
            body = statements(grammar_.rules[rules.front()].right, "    ");
        } else if (std::ranges::any_of(rules, [&](RuleId rule) { return ends_with_itself(rule); })) {
            body = "    while (true) {\n" + switch_for(symbol, "        ") + "    }\n";
        } else {
            body = switch_for(symbol, "    ");
        }
        return fmt::format("\n{}void {}() {{\n    const Nesting nesting;\n{}}}\n",
                           joined(rules, "", [&](RuleId rule) { return comment_line(grammar_.text(rule)); }),
                           names_[symbol], body);
    }

    const Grammar& grammar_;
    LlTable table_;
    IdVector<SymbolId, std::string> names_; ///< in C++
};

} // namespace

std::string descent_parser(const Grammar& grammar) {
    const Grammar plain = without_recovery(grammar);
    if (plain.symbols[plain.start()].rules.empty()) {
        throw InputError(fmt::format("every sentence of {} needs the token error", grammar.file));
    }
    if (const Membership ll1 = ll1_membership(plain, Sets(plain)); !ll1.holds()) {
        throw InputError(fmt::format("{} is not LL(1): {}\n  {}\nnote: `quadc grammar rewrite` removes left recursion "
                                     "and common prefixes",
                                     grammar.file, ll1.reason, fmt::join(ll1.rules, "\n  ")));
    }
    return DescentWriter(plain).program();
}

} // namespace quadc::lab::grammar
