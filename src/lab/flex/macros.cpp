// A small part of C's preprocessor: #define, with or without parameters.
#include "lab/flex/macros.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// Past these, a macro is left as it is, and whoever reads the words finds a name that is not understood.
constexpr int deepest_expansion = 6;
constexpr std::size_t longest_expansion = 10'000;

std::vector<Words> split_arguments(const Words& words) {
    std::vector<Words> arguments(1);
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::size_t last = is_opening_bracket(words[at]) ? closing_bracket(words, at) : at;
        if (words[at] == ",") {
            arguments.emplace_back();
        } else {
            const Words piece = slice(words, at, last + 1);
            arguments.back().insert(arguments.back().end(), piece.begin(), piece.end());
        }
        at = last;
    }
    return arguments;
}

/// True for a positive number, which may be in parentheses. Any other number ends the input.
bool is_token_number(const Words& body) {
    const bool is_wrapped = body.size() == 3 && body.front() == "(";
    return (body.size() == 1 || is_wrapped) && is_digit(body[body.size() / 2].front()) && body[body.size() / 2] != "0";
}

Words substituted(const Words& body, const Words& parameters, const std::vector<Words>& arguments) {
    Words result;
    for (const std::string_view word : body) {
        const std::size_t index = std::ranges::find(parameters, word) - parameters.begin();
        const Words replacement =
            index < std::min(parameters.size(), arguments.size()) ? arguments[index] : Words{word};
        result.insert(result.end(), replacement.begin(), replacement.end());
    }
    return result;
}

} // namespace

void Macros::note(const Words& directive, bool is_conditional) {
    const std::string_view name = directive[2];
    if (directive[1] == "undef") {
        if (defines(name)) {
            macros_[name].is_uncertain = true;
        }
        return;
    }
    Macro macro;
    macro.takes_arguments =
        directive.size() > 3 && directive[3] == "(" && directive[3].data() == name.data() + name.size();
    const std::size_t body = macro.takes_arguments ? closing_bracket(directive, 3) + 1 : 3;
    macro.parameters = slice(directive, 4, body - 1);
    std::erase(macro.parameters, ",");
    macro.body = slice(directive, body, directive.size());
    const bool is_variadic = std::ranges::count(macro.parameters, ".") > 0;
    macro.is_uncertain = is_conditional || is_variadic || defines(name);
    if (macro.takes_arguments || !is_token_number(macro.body)) {
        macros_[name] = std::move(macro);
    }
}

Words Macros::expand(const Words& words, int depth) const {
    Words result;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const auto found = macros_.find(words[at]);
        const bool is_spent = depth == deepest_expansion || words.size() + result.size() > longest_expansion;
        const bool is_call = at + 1 < words.size() && words[at + 1] == "(";
        if (found == macros_.end() || found->second.is_uncertain || is_spent ||
            (found->second.takes_arguments && !is_call)) {
            result.push_back(words[at]);
            continue;
        }
        const Macro& macro = found->second;
        const std::size_t last = macro.takes_arguments ? closing_bracket(words, at + 1) : at;
        const std::vector<Words> arguments = split_arguments(slice(words, at + 2, last));
        const Words expanded = expand(substituted(macro.body, macro.parameters, arguments), depth + 1);
        result.insert(result.end(), expanded.begin(), expanded.end());
        at = last;
    }
    return result;
}

} // namespace quadc::lab::grammar
