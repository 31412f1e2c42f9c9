// A small part of C's preprocessor: #define, with or without parameters.
#include "lab/flex/macros.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

constexpr int deepest_expansion = 4;
constexpr std::size_t longest_expansion = 10'000;

bool opens(std::string_view word) {
    return word == "(" || word == "[" || word == "{";
}

std::vector<Words> split_arguments(const Words& words) {
    std::vector<Words> arguments(1);
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::size_t last = opens(words[at]) ? closing_bracket(words, at) : at;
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

Macros::Macros(std::string_view code) {
    for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
        end = end_of_line(code, at);
        while (end > 0 && end < code.size() && code[end - 1] == '\\') {
            end = end_of_line(code, end + 1);
        }
        const Words words = c_words(code.substr(at, end - at));
        if (words.size() < 4 || words[0] != "#" || words[1] != "define") {
            continue;
        }
        Macro macro;
        macro.takes_arguments = words[3] == "(" && words[3].data() == words[2].data() + words[2].size();
        const std::size_t body = macro.takes_arguments ? closing_bracket(words, 3) + 1 : 3;
        macro.parameters = slice(words, 4, body - 1);
        std::erase(macro.parameters, ",");
        macro.body = slice(words, body, words.size());
        const bool is_constant =
            !macro.takes_arguments && macro.body.size() <= 3 &&
            std::ranges::none_of(macro.body, [](std::string_view word) { return is_letter(word.front()); });
        if (!is_constant && words[2] != "yyterminate") {
            macros_[words[2]] = std::move(macro);
        }
    }
}

Words Macros::expand(const Words& words, int depth) const {
    Words result;
    for (std::size_t at = 0; at < words.size() && result.size() < longest_expansion; ++at) {
        const auto found = macros_.find(words[at]);
        const bool is_call = at + 1 < words.size() && words[at + 1] == "(";
        if (found == macros_.end() || depth == deepest_expansion || (found->second.takes_arguments && !is_call)) {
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

std::size_t closing_bracket(const Words& words, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < words.size(); ++at) {
        depth += opens(words[at]) ? 1 : 0;
        if ((words[at] == ")" || words[at] == "]" || words[at] == "}") && --depth == 0) {
            return at;
        }
    }
    return words.size();
}

Words slice(const Words& words, std::size_t begin, std::size_t end) {
    end = std::min(end, words.size());
    return {words.data() + std::min(begin, end), words.data() + end};
}

} // namespace quadc::lab::grammar
