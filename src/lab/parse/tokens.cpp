// Finds tokens by the grammar's conventions, or converts the matches of a Flex scanner into tokens.
#include "lab/parse/tokens.h"

#include "lab/parse/messages.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

template <typename... Arguments>
Token faulty_token(SymbolId symbol, Range range, const Message& message, const Arguments&... arguments) {
    return {symbol, range,
            std::make_shared<Diagnostic>(Diagnostic{Severity::Error, &message, range, message.with(arguments...)})};
}

struct Guess {
    SymbolId token{};
    std::size_t length = 0;
};

/// The length of a number such as 12, 0x1F or 2.5e-3.
std::size_t number_length(std::string_view text) {
    const auto digits_from = [&](std::size_t at) {
        return std::min(text.find_first_not_of("0123456789", at), text.size());
    };
    if (text.starts_with("0x") || text.starts_with("0X")) {
        return end_of_word(text, 0);
    }
    std::size_t end = digits_from(0);
    if (text.substr(end, 1) == "." && digits_from(end + 1) > end + 1) {
        end = digits_from(end + 1);
    }
    if (end > 0 && (text.substr(end, 1) == "e" || text.substr(end, 1) == "E")) {
        const std::size_t digits = end + (text.substr(end + 1, 1) == "-" || text.substr(end + 1, 1) == "+" ? 2 : 1);
        end = digits_from(digits) > digits ? digits_from(digits) : end;
    }
    return end;
}

Guess match_class(const Conventions& conventions, std::string_view text) {
    const auto guess = [&](std::initializer_list<TokenClass> kinds, std::size_t length) {
        for (const TokenClass kind : kinds) {
            if (conventions.classes.contains(kind)) {
                return Guess{conventions.classes.at(kind), length};
            }
        }
        return Guess();
    };
    if (is_letter(text.front())) {
        return guess({TokenClass::Name}, end_of_word(text, 0));
    }
    if (const std::size_t length = number_length(text); length > 0) {
        const bool is_real = text.substr(0, length).find('.') != not_found;
        return is_real ? guess({TokenClass::Real, TokenClass::Integer}, length)
                       : guess({TokenClass::Integer, TokenClass::Real}, length);
    }
    const std::size_t length = is_quoted(text) ? end_of_quoted(text, 0) : 0;
    if (length < 2 || text[length - 1] != text.front()) {
        return {};
    }
    return text.front() == '"' ? guess({TokenClass::String}, length)
                               : guess({TokenClass::Character, TokenClass::String}, length);
}

Guess longest_match(const Conventions& conventions, std::string_view text) {
    Guess best = match_class(conventions, text);
    const auto& texts = conventions.texts;
    for (auto entry = texts.lower_bound(text.substr(0, 1)); entry != texts.end() && entry->first[0] == text[0];
         ++entry) {
        if (text.starts_with(entry->first) && entry->first.size() >= best.length) {
            best = {entry->second, entry->first.size()};
        }
    }
    return best;
}

} // namespace

Tokens tokenize(const Conventions& conventions, const Source& input) {
    Tokens tokens;
    for (Offset at = 0; at < input.text().size();) {
        const std::string_view text = input.text().substr(at);
        const Guess guess = longest_match(conventions, text);
        std::size_t length = guess.length < 2 ? end_of_comment(text, 0) : 0;
        if (length > 0 && length != not_found) {
            at += length;
            continue;
        }
        length = std::max<std::size_t>(guess.length, 1);
        if (guess.token) {
            tokens.push_back({guess.token, {at, static_cast<Offset>(at + length)}});
        } else if (!is_blank(text.front())) {
            const std::size_t word = end_of_word(text, 0);
            const StrayCharacter stray =
                word > 0 ? StrayCharacter{word, c_quoted(text.substr(0, word))} : describe_stray(text);
            length = stray.length;
            const Range range{at, static_cast<Offset>(at + length)};
            tokens.push_back(faulty_token({}, range, messages::no_token_matches, stray.description));
        }
        at += length;
    }
    add_end(tokens);
    return tokens;
}

Tokens tokenize(const Grammar& grammar, const Scanner& scanner, const Scan& result, const Source& input,
                Diagnostics& diagnostics) {
    require_certain(scanner, result, input);
    Tokens tokens;
    std::map<std::string, SymbolId> symbols;
    if (result.last_condition != 0) {
        diagnostics.warning(point_at(static_cast<Offset>(input.text().size())), messages::ends_in_condition,
                            scanner.conditions[result.last_condition]);
    }
    for (const Match& match : result.matches) {
        const Outcome outcome = match.action->outcome;
        const ScanRule& rule = *match.rule;
        if (rule.is_default() && outcome == Outcome::Skip) {
            diagnostics.warning(match.range, messages::no_rule_matches, scanner.file);
        } else if (rule.pattern() == "." && outcome == Outcome::Skip && match.action->prints) {
            diagnostics.warning(match.range, messages::caught_by_default, scanner.file, rule.written.line);
        } else if (rule.is_default()) {
            tokens.push_back(faulty_token(error_token, match.range, messages::scanner_jams, scanner.file));
        } else if (outcome == Outcome::Error) {
            tokens.push_back(faulty_token(error_token, match.range, messages::scanner_error, rule.pattern(),
                                          scanner.file, rule.written.line));
        } else if (const std::string name = token_name(match, input.text()); !name.empty()) {
            if (!symbols.contains(name)) {
                symbols[name] = token_returned_as(grammar, name);
            }
            if (symbols[name] == end_token) {
                break;
            }
            // The textbook calls a token by its text, as in :=, where a scanner has a name such as ASSIGN.
            const SymbolId symbol = symbols[name] || !grammar.is_textbook
                                        ? symbols[name]
                                        : token_returned_as(grammar, match.text(input.text()));
            tokens.push_back(named_token(symbol, name, match.range));
        }
    }
    add_end(tokens);
    return tokens;
}

Token named_token(SymbolId symbol, std::string_view name, Range range) {
    if (name == "YYUNDEF") {
        return faulty_token({}, range, messages::syntax_error, "invalid token", "");
    }
    return symbol ? Token{symbol, range} : faulty_token({}, range, messages::foreign_token, name);
}

void mark_unread_rest(Tokens& tokens) {
    tokens.insert(tokens.end() - 1, faulty_token({}, tokens.back().range, messages::stopped_reading));
}

void add_end(Tokens& tokens) {
    const Offset end = tokens.empty() ? 0 : tokens.back().range.end;
    tokens.push_back({end_token, {end, end}});
}

} // namespace quadc::lab::grammar
