// The names that people give to tokens, and the shortest texts of a scanner's rules.
#include "lab/parse/spelling.h"

#include "lab/common/bytes.h"
#include "lab/common/c_code.h"
#include "lab/flex/scan.h"
#include "support/text.h"

#include <algorithm>
#include <deque>

namespace quadc::lab::grammar {
namespace {

struct ClassNames {
    TokenClass kind;
    std::string_view sample;
    std::string_view names; ///< the likeliest first, since INT may be a keyword beside NUM
};

constexpr std::array class_names = {
    ClassNames{TokenClass::Name, "x", "id ident identifier idenfr name variable varname var symbol word"},
    ClassNames{TokenClass::Integer, "1",
               "num number intconst intcon intlit intliteral integerconstant integerliteral intval intnum constant "
               "integer digit digits int"},
    ClassNames{TokenClass::Real, "1.5",
               "floatconst floatlit floatliteral floatconstant floatingconstant floatval floatnum realnum real float"},
    ClassNames{TokenClass::String, "\"s\"",
               "stringliteral stringconst stringconstant strlit strcon strconst string str"},
    ClassNames{TokenClass::Character, "'c'",
               "charliteral charconst characterconstant charconstant charlit chrcon character"},
};

/// Each entry is a text and then its names.
constexpr std::array<std::string_view, 28> punctuation_names = {
    "+ plus add",
    "- minus sub",
    "* times star mul mult multiply",
    "/ div divide slash over",
    "% mod percent",
    "^ pow power caret",
    "( lparen lp lpar lparent",
    ") rparen rp rpar rparent",
    "{ lbrace lc",
    "} rbrace rc",
    "[ lbracket lbrack lb",
    "] rbracket rbrack rb",
    "; semi semicolon semicn",
    ", comma",
    ": colon",
    ". dot",
    "? question",
    "= assign assignop equals",
    "== eq eql",
    "!= ne neq",
    "< lt lss less",
    "> gt gre greater",
    "<= le leq",
    ">= ge geq",
    "&& and",
    "|| or",
    "! not",
    "\n eol newline nl cr",
};

/// T_IF and TOK_IF are IF.
std::string_view without_prefix(std::string_view identifier) {
    for (const std::string_view prefix : {"T_", "TK_", "TOK_", "TOKEN_", "KW_"}) {
        if (identifier.starts_with(prefix) && identifier.size() > prefix.size()) {
            return identifier.substr(prefix.size());
        }
    }
    return identifier;
}

std::string folded(std::string_view name) {
    std::string letters = lower_case(without_prefix(name));
    std::erase_if(letters, [](char byte) { return byte < 'a' || byte > 'z'; });
    return letters;
}

SymbolId token_of_class(const Grammar& grammar, const ClassNames& convention) {
    constexpr std::array<std::string_view, 4> keywords = {"\"int\"", "\"float\"", "\"var\"", "\"real\""};
    for (const std::string_view name : split(convention.names, ' ')) {
        for (const SymbolId token : grammar.ordinary_tokens()) {
            const Symbol& symbol = grammar.symbols[token];
            if ((folded(symbol.identifier) == name || folded(symbol.name) == name) &&
                std::ranges::count(keywords, symbol.name) == 0) {
                return token;
            }
        }
    }
    return {};
}

void add_unquoted_token(const Symbol& symbol, SymbolId token, Conventions& conventions) {
    for (const std::string_view entry : punctuation_names) {
        const std::vector<std::string_view> words = split(entry, ' ');
        if (std::find(words.begin() + 1, words.end(), folded(symbol.identifier)) != words.end()) {
            conventions.texts.emplace(words.front(), token);
        }
    }
    const bool is_class = std::ranges::any_of(conventions.classes, [&](auto entry) { return entry.second == token; });
    const std::string word = lower_case(without_prefix(symbol.identifier));
    if (!is_class || word == "int" || word == "float" || word == "var") {
        conventions.texts.emplace(word, token);
    }
}

/// A shortest text that leads to each state, from the start of a line in the first condition.
std::vector<std::string> shortest_texts(const Dfa& dfa) {
    const std::string bytes = bytes_by_legibility();
    std::vector<std::string> texts{""};
    std::vector<DfaStateId> states{Dfa::start(0, true)};
    std::set<DfaStateId> seen;
    for (std::size_t index = 0; index < states.size(); ++index) {
        for (const char byte : bytes) {
            const DfaStateId next = dfa.step(states[index], byte);
            if (next && (seen.insert(next).second || index == 0)) { // any single byte may be a token of its own
                states.push_back(next);
                texts.push_back(texts[index] + byte);
            }
        }
    }
    return texts;
}

} // namespace

Conventions conventions_of(const Grammar& grammar) {
    Conventions conventions;
    for (const ClassNames& convention : class_names) {
        if (const SymbolId token = token_of_class(grammar, convention)) {
            conventions.classes[convention.kind] = token;
        }
    }
    // Where two tokens claim a text, a quoted one has it first, and then one of that very name.
    const Symbols tokens = grammar.ordinary_tokens();
    for (const SymbolId token : tokens) {
        if (const Symbol& symbol = grammar.symbols[token]; is_quoted(symbol.name)) {
            conventions.texts.emplace(unquoted(symbol.name), token);
            if (symbol.code < 256) {
                conventions.texts.emplace(std::string(1, static_cast<char>(symbol.code)), token);
            }
        }
    }
    for (const SymbolId token : tokens) {
        conventions.texts.emplace(grammar.symbols[token].identifier, token);
    }
    for (const SymbolId token : tokens) {
        const Symbol& symbol = grammar.symbols[token];
        if (!is_quoted(symbol.name) || folded(symbol.identifier) == "eol") {
            add_unquoted_token(symbol, token, conventions);
        }
    }
    conventions.texts.erase("");
    return conventions;
}

SymbolId token_returned_as(const Grammar& grammar, std::string_view name) {
    if (name.empty()) {
        return {};
    }
    const std::string& prefix = grammar.settings.token_prefix;
    for (const SymbolId token : grammar.tokens()) {
        const Symbol& symbol = grammar.symbols[token];
        const bool is_textbook_name =
            grammar.is_textbook &&
            lower_case(symbol.name) == (name.starts_with('\'') ? unquoted(name) : lower_case(name));
        if (name == prefix + symbol.identifier || name == std::to_string(symbol.code) || is_textbook_name) {
            return token;
        }
    }
    const SymbolId found = grammar.find(name);
    return found && grammar.is_token(found) ? found : SymbolId();
}

Spellings spellings_of(const Grammar& grammar) {
    const Conventions conventions = conventions_of(grammar);
    Spellings spellings(grammar.symbols.size());
    for (const auto& [text, token] : conventions.texts) {
        const Symbol& symbol = grammar.symbols[token];
        const bool is_better = spellings[token].empty() || spellings[token] == symbol.identifier ||
                               (text.size() < spellings[token].size() && text != symbol.identifier);
        spellings[token] = is_better ? text : spellings[token];
    }
    for (const ClassNames& convention : class_names) {
        const auto found = conventions.classes.find(convention.kind);
        if (found != conventions.classes.end() && !conventions.texts.contains(convention.sample)) {
            spellings[found->second] = convention.sample;
        }
    }
    for (const SymbolId token : grammar.tokens()) {
        const bool is_own_text = grammar.is_textbook && !is_quoted(grammar.name(token));
        spellings[token] = spellings[token].empty() || is_own_text ? grammar.name(token) : spellings[token];
    }
    return spellings;
}

Spellings spellings_of(const Grammar& grammar, const Scanner& scanner) {
    Spellings spellings = spellings_of(grammar);
    std::vector<std::string> texts = shortest_texts(scanner.dfa);
    for (const auto& [text, action] : scanner.text_actions) {
        texts.push_back(text);
    }
    std::set<SymbolId> spelled{SymbolId()};
    for (const std::string& text : texts) {
        const std::vector<Match> matches = scan(scanner, text).matches;
        if (!text.empty() && matches.front().range.end == text.size() && !matches.front().action->prints) {
            const SymbolId token = token_returned_as(grammar, token_name(matches.front(), text));
            if (spelled.insert(token).second) {
                spellings[token] = text;
            }
        }
    }
    return spellings;
}

std::string spell(const Sentence& sentence, const Spellings& spellings) {
    return joined(sentence, " ", [&](SymbolId token) { return spellings[token]; });
}

std::string show(const Sentence& sentence, const Spellings& spellings) {
    std::string text;
    for (const char byte : spell(sentence, spellings)) {
        text += byte == '\n' ? "\\n" : std::string(1, byte);
    }
    return sentence.empty() ? "(empty)" : printable(text);
}

} // namespace quadc::lab::grammar
