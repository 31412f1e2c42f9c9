// Several constants may have one value. Each test in turn keeps the candidates that pass it, if any do.
#include "lab/compiled/token_namer.h"

#include "lab/common/c_code.h"
#include "support/lists.h"

#include <algorithm>
#include <functional>
#include <iterator>

namespace quadc::lab::grammar {

TokenNamer::TokenNamer(const TraceContext& context) : context_(context) {
    for (const auto& [value, constant] : context.program.declarations.constants) {
        const auto returns_it = [&name = constant.name](const ScanRule& rule) { return rule.action.token == name; };
        if (!constant.enumeration.empty() && std::ranges::any_of(context.scanner.rules, returns_it)) {
            token_enumerations_.insert(constant.enumeration);
        }
    }
}

std::string TokenNamer::name_of_kind(long kind) const {
    for (const Constant& constant : constants_with(kind)) {
        // Bison calls a token that has no identifier by its number, as in S_5_. Its report leaves out one token.
        if (constant.enumeration == "symbol_kind_type" && constant.name.starts_with("S_")) {
            const bool is_numbered = is_digit(constant.name[2]) && context_.grammar != nullptr;
            return is_numbered ? context_.grammar->name(SymbolId(kind - 1)) : constant.name.substr(2);
        }
    }
    return std::to_string(kind);
}

std::string TokenNamer::name_of(long value, const ScanRule& rule, char first_byte) const {
    std::vector<Constant> names = filtered(constants_with(value), [&](const Constant& constant) {
        return constant.enumeration != "symbol_kind_type" &&
               std::ranges::count(context_.scanner.conditions, constant.name) == 0;
    });
    const auto prefer = [&](const std::function<bool(const Constant&)>& is_likely) {
        const std::vector<Constant> likely = filtered(names, is_likely);
        names = likely.empty() ? names : likely;
        return !likely.empty();
    };
    if (rule.action.outcome == Outcome::Token && names.empty()) {
        return rule.action.token;
    }
    const bool is_read = prefer([&](const Constant& it) { return it.name == rule.action.token; });
    const bool is_bisons = prefer([](const Constant& it) {
        return it.enumeration.ends_with("tokentype") || it.enumeration == "token_kind_type";
    });
    std::string character = character_literal(static_cast<char>(value));
    const bool is_character =
        value == static_cast<unsigned char>(first_byte) || (value < 256 && has_word(rule.written.code, character));
    if (!is_read && !is_bisons && is_character) {
        return character;
    }
    prefer([&](const Constant& it) { return token_enumerations_.contains(it.enumeration); });
    prefer([&](const Constant& it) { return has_word(rule.written.code, it.name); });
    prefer([&](const Constant& it) { return has_word(context_.file.text, it.name); });
    return names.size() == 1 ? names.front().name : std::to_string(value);
}

std::vector<Constant> TokenNamer::constants_with(long value) const {
    const auto [begin, end] = context_.program.declarations.constants.equal_range(value);
    std::vector<Constant> constants;
    std::transform(begin, end, std::back_inserter(constants), [](const auto& entry) { return entry.second; });
    return constants;
}

} // namespace quadc::lab::grammar
