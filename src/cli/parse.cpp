// The only file that sees Boost.Program_options. Options and operands may come in any order.
#include "cli/parse.h"

#include "support/failure.h"
#include "support/text.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace quadc::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe_options(const Command& command) {
    constexpr unsigned help_columns = 100;
    po::options_description description("Options", help_columns);
    for (const Option& option : command.options) {
        const std::string name(option.name);
        const std::string help = option.description();
        if (option.value.empty()) {
            description.add_options()(name.c_str(), help.c_str());
        } else {
            auto* value = po::value<std::string>()->value_name(std::string(option.value));
            description.add_options()(name.c_str(), value, help.c_str());
        }
    }
    description.add_options()("help,h", "show this help");
    return description;
}

std::vector<std::string> long_spellings(const Command& command) {
    std::vector<std::string> spellings{"--help"};
    for (const Option& option : command.options) {
        spellings.push_back(option.spellings().back());
    }
    return spellings;
}

[[noreturn]] void refuse_option(const Command& command, std::string_view typed) {
    const std::string_view word = typed.substr(0, typed.find('='));
    // `quadc --help` lists the options of plain compilation, so users try them with every command.
    if (!command.name.empty() && std::ranges::count(long_spellings(all_commands().front()), word) > 0) {
        throw UsageError(
            fmt::format("unknown option '{}'; `quadc FILE` has it, but `quadc {}` does not", word, command.name));
    }
    const std::vector<std::string> spellings = long_spellings(command);
    const std::vector<std::string_view> candidates(spellings.begin(), spellings.end());
    throw UsageError(fmt::format("unknown option '{}'{}", word, did_you_mean(word, candidates)));
}

void check_choice(const Command& command, std::string_view name, std::string_view value) {
    const auto option = std::ranges::find(command.options, name, &Option::long_name);
    if (option != command.options.end() && !option->choices.empty() && !option->has_more_choices &&
        std::ranges::count(option->choices, value) == 0) {
        throw UsageError(fmt::format("--{} takes one of {}, not '{}'{}", name, fmt::join(option->choices, ", "), value,
                                     did_you_mean(value, option->choices)));
    }
}

bool is_long_with_one_dash(const Command& command, std::string_view word) {
    return std::ranges::any_of(command.options, [&](const Option& option) {
        return option.has_one_dash && word.substr(0, word.find('=')) == option.spellings().front();
    });
}

} // namespace

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
    Arguments arguments;
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
        arguments.passed_on.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    for (std::string& word : words) {
        if (const auto synonym = command.synonyms.find(word); synonym != command.synonyms.end()) {
            word = synonym->second;
        }
        if (is_long_with_one_dash(command, word)) {
            word.insert(word.begin(), '-');
        }
    }
    // An abbreviation that works today would break a script on the day that another option shares it.
    constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::options_description description = describe_options(command);
    try {
        const po::parsed_options parsed =
            po::command_line_parser(words).options(description).style(style).allow_unregistered().run();
        for (const po::option& given : parsed.options) {
            const std::string value = given.value.empty() ? "" : given.value.front();
            if (given.unregistered) {
                refuse_option(command, given.original_tokens.front());
            } else if (given.position_key >= 0) {
                arguments.operands.push_back(value);
            } else {
                check_choice(command, given.string_key, value);
                arguments.options[given.string_key].push_back(value);
            }
        }
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
    return arguments;
}

std::string help_text(const Command& command) {
    std::ostringstream out;
    out << fmt::format("Usage: {}\n\n{}\n\n", command.usage(), command.summary);
    if (command.name.empty()) {
        out << "Commands (each has its own --help):\n";
        for (const Command& other : all_commands()) {
            if (!other.name.empty()) {
                out << fmt::format("  {:16}{}\n", other.name, other.summary);
            }
        }
        out << "\n";
    }
    out << describe_options(command) << "\nExamples:\n";
    for (const std::string_view example : command.examples) {
        out << "  " << example << "\n";
    }
    return out.str();
}

} // namespace quadc::cli
