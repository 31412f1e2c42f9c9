// Reads the preprocessor's output word by word. A constant whose value is not a plain number or name is left out.
#include "lab/compiled/declarations.h"

#include "lab/common/c_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

namespace quadc::lab::grammar {
namespace {

class DeclarationReader {
public:
    Declarations read(std::string_view preprocessed) && {
        Words code;
        bool is_system = false;
        for (const std::string_view line : split(preprocessed, '\n')) {
            if (line.starts_with("# ")) { // # 12 "file" flags, where the flag 3 marks a system header
                is_system = line.find("\"<built-in>") != not_found || line.find('3', line.rfind('"')) != not_found;
            } else if (!is_system && line.starts_with("#define ")) {
                read_macro(c_words(line));
            } else if (!is_system && !line.starts_with('#')) {
                std::ranges::copy(c_words(line), std::back_inserter(code));
            }
        }
        read_code(code);
        return std::move(result_);
    }

private:
    std::optional<long> value_of(Words words) const {
        std::erase_if(words, [](std::string_view word) { return word == "(" || word == ")"; });
        if (words.size() == 2 && words[0] == "-") {
            const std::optional<long> positive = value_of({words[1]});
            return positive ? std::optional(-*positive) : std::nullopt;
        }
        if (words.size() != 1) {
            return std::nullopt;
        }
        if (is_digit(words[0].front())) {
            return std::strtol(std::string(words[0]).c_str(), nullptr, 0);
        }
        if (words[0].starts_with('\'') && unquoted(words[0]).size() == 1) {
            return unquoted(words[0]).front();
        }
        return values_.contains(words[0]) ? std::optional(values_.at(words[0])) : std::nullopt;
    }

    void add_constant(std::string_view name, std::string_view enumeration, std::optional<long> value) {
        const bool is_flexs = name.starts_with("YY_") || name.starts_with("EOB_ACT_") || name.starts_with("QUADC_");
        if (value && !is_flexs && !name.starts_with("YYSYMBOL_") && values_.emplace(name, *value).second) {
            result_.constants.emplace(*value, Constant{std::string(name), std::string(enumeration)});
        }
    }

    void read_macro(const Words& words) {
        if (words[2] == "YY_DECL") {
            read_signature(slice(words, 3, words.size()));
        } else if (!words[2].starts_with("YY")) {
            add_constant(words[2], "", value_of(slice(words, 3, words.size())));
        }
    }

    void read_signature(const Words& words) {
        std::size_t open = std::ranges::find(words, "(") - words.begin();
        if (open == 0 || open == words.size()) {
            return;
        }
        std::size_t first = open - 1;
        while (first >= 2 && words[first - 1] == "::") {
            first -= 2;
        }
        result_.function = fmt::format("{}", fmt::join(slice(words, first, open), ""));
        result_.parameters.clear();
        const std::size_t close = closing_bracket(words, open);
        int angles = 0;
        for (std::size_t at = open + 1; at <= close && at < words.size(); ++at) {
            angles += words[at] == "<" ? 1 : words[at] == ">" ? -1 : 0;
            if (at == close || (words[at] == "," && angles == 0)) {
                add_parameter(slice(words, std::exchange(open, at) + 1, at));
            }
        }
    }

    void add_parameter(Words words) {
        words.erase(std::ranges::find(words, "="), words.end());
        if (!words.empty() && words != Words{"void"}) {
            const bool has_name =
                words.size() > 1 && is_letter(words.back().front()) && words[words.size() - 2] != "::";
            result_.parameters.push_back(
                {fmt::format("{}", fmt::join(words, " ")), std::string(has_name ? words.back() : "")});
        }
    }

    void read_code(const Words& words) {
        for (std::size_t at = 0; at + 5 < words.size(); ++at) {
            if (words[at] == "enum") {
                read_enumeration(words, at);
            } else if (words[at + 1] == "(") {
                result_.functions.emplace(words[at]);
            } else if ((words[at] == "const" || words[at] == "constexpr") && words[at + 3] == "=") {
                add_constant(words[at + 2], "", words[at + 5] == ";" ? value_of({words[at + 4]}) : std::nullopt);
            }
        }
    }

    void read_enumeration(const Words& words, std::size_t at) {
        const std::size_t tag = at + (words[at + 1] == "class" ? 2 : 1);
        const auto is_mark = [](std::string_view word) { return is_listed("{ ; ( ) = ,", word); };
        const std::size_t open = std::find_if(words.begin() + tag, words.end(), is_mark) - words.begin();
        if (open + 1 >= words.size() || words[open] != "{") {
            return;
        }
        const std::string_view name = is_letter(words[tag].front()) ? words[tag] : words[open + 1];
        const Words body = slice(words, open + 1, closing_bracket(words, open));
        std::optional<long> value = -1;
        for (std::size_t begin = 0; begin < body.size();) {
            const std::size_t end = std::find(body.begin() + begin, body.end(), ",") - body.begin();
            if (end > begin + 1) {
                value = value_of(slice(body, begin + 2, end));
            } else if (value) {
                ++*value;
            }
            add_constant(body[begin], name, value);
            begin = end + 1;
        }
    }

    Declarations result_;
    std::map<std::string_view, long> values_;
};

} // namespace

Declarations read_declarations(std::string_view preprocessed) {
    return DeclarationReader().read(preprocessed);
}

} // namespace quadc::lab::grammar
