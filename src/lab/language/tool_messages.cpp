// The tools run in the C locale, so their messages are in English.
#include "lab/language/tool_messages.h"

#include "lab/language/module.h"
#include "support/source.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace quadc::lab::language {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

struct CompilerMessage {
    std::string file;
    int line;
    bool is_error;
    std::string text;

    bool is_in_users_file() const {
        return file.ends_with(".y") || file.ends_with(".l") || file.starts_with(folder_link) ||
               file.starts_with("syntax/");
    }

    bool operator==(const CompilerMessage&) const = default;
};

/// Types are named as the manual names them.
std::string simplified(const std::string& text) {
    static const std::regex noise(
        R"(quadc::(\w+::)*?(?=[A-Z])| [{(]aka '[^']*'[})]| \[-W[^\]]*\]|, (quadc::ast::)?Site(?=\)))");
    std::string result = std::regex_replace(text, noise, "");
    return mentions(text, "unused-result") ? "the result of this call is lost; the action may lack '$$ ='" : result;
}

/// Columns are dropped, since they count in the C++ that Bison wrote for $1 and @1.
std::vector<CompilerMessage> read_compiler_messages(std::string_view printed) {
    constexpr std::size_t longest = 1000;
    static const std::regex form(R"((?:\./)?(.+?):(\d{1,9})(?::\d+)?: (fatal error|error|warning|note): (.*))");
    std::vector<CompilerMessage> messages;
    for (const std::string_view whole_line : split(printed, '\n')) {
        const std::string line(whole_line.substr(0, longest));
        std::smatch parts;
        if (!std::regex_match(line, parts, form)) {
            continue;
        }
        if (parts[3] != "note") {
            messages.push_back({parts[1], std::stoi(parts[2]), parts[3] != "warning", simplified(parts[4])});
        } else if (!messages.empty() && mentions(line, "candidate: ") && mentions(line, "Builder::")) {
            messages.back().text += "\n    " + simplified(parts[4]);
        }
    }
    messages.erase(std::unique(messages.begin(), messages.end()), messages.end());
    return messages;
}

std::string source_line_of(const CompilerMessage& message, const std::filesystem::path& folder) {
    if (!message.is_in_users_file() || !std::filesystem::exists(folder / message.file)) {
        return "";
    }
    const Source source = Source::load(folder / message.file);
    const bool exists = message.line >= 1 && message.line <= source.line_count();
    return exists ? fmt::format("{:5} | {}\n", message.line, printable(source.line_text(message.line))) : "";
}

} // namespace

std::string compiler_messages(std::string_view printed, const std::filesystem::path& folder) {
    constexpr std::size_t most_shown = 10;
    std::vector<CompilerMessage> messages = read_compiler_messages(printed);
    const bool has_error = std::ranges::any_of(messages, &CompilerMessage::is_error);
    const bool has_own_error =
        std::ranges::any_of(messages, [](const auto& it) { return it.is_error && it.is_in_users_file(); });
    std::erase_if(messages, [&](const CompilerMessage& message) {
        return message.is_error != has_error || (!message.is_in_users_file() && (has_own_error || !has_error));
    });
    messages.resize(std::min(messages.size(), most_shown));
    return joined(messages, "", [&](const CompilerMessage& message) {
        return fmt::format("{}:{}: {}: {}\n{}", message.file, message.line, message.is_error ? "error" : "warning",
                           message.text, source_line_of(message, folder));
    });
}

std::string bison_messages(std::string_view printed, bool& has_errors) {
    constexpr std::string_view warning = ": warning: ";
    constexpr std::array value_mistakes{"unset value: $$", "type clash on default action",
                                        "empty rule for typed nonterminal"};
    std::string text;
    for (const std::string_view line : split(printed, '\n')) {
        const std::size_t at = line.find(warning);
        const std::string_view rest = at == std::string_view::npos ? "" : line.substr(at + warning.size());
        if (std::ranges::any_of(value_mistakes, [&](const char* mistake) { return rest.starts_with(mistake); })) {
            has_errors = true;
            text += fmt::format("{}: error: {}; the rule needs an action with '$$ ='\n", line.substr(0, at),
                                rest.substr(0, rest.rfind(" [-W")));
        } else if (!line.empty() && !rest.starts_with("fix-its can be applied")) { // they would apply to a copy
            text += fmt::format("{}\n", line);
        }
    }
    return text;
}

std::string with_real_names(std::string_view messages, const std::map<std::string, std::string>& names) {
    std::string text;
    for (const std::string_view line : split(messages, '\n')) {
        const auto name = std::ranges::find_if(names, [&](const auto& entry) { return line.starts_with(entry.first); });
        if (name != names.end()) {
            text += fmt::format("{}{}\n", name->second, line.substr(name->first.size()));
        } else if (!line.empty()) {
            text += fmt::format("{}\n", line);
        }
    }
    return text;
}

} // namespace quadc::lab::language
