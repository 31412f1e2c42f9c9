// A subcommand describes itself as data. Parsing, --help, the man page and shell completion are all made from that.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::cli {

struct Option {
    std::string_view name;  ///< without dashes; "output,o" adds a short form
    std::string_view value; ///< what --help calls its value, such as "FILE"; empty for a switch
    std::string_view help;
    std::vector<std::string_view> choices{}; ///< if not empty, any other value is refused with a suggestion
    bool has_more_choices = false;           ///< the command knows of more, so it checks the value itself
    bool has_one_dash = false;               ///< it may also be typed as in gcc's "-march=VALUE"

    std::string_view long_name() const { return name.substr(0, name.find(',')); }

    /// As a user types it: "-o" if it has a short form or one dash, and then "--output".
    std::vector<std::string> spellings() const;

    /// The help, and the choices if there are any.
    std::string description() const;
};

/// A parsed command line. Options are asked for by their long names; of repeated ones, the last counts.
struct Arguments {
    std::map<std::string, std::vector<std::string>, std::less<>> options;
    std::vector<std::string> operands;  ///< the words that are not options, up to "--"
    std::vector<std::string> passed_on; ///< the words after "--"

    bool has(std::string_view name) const { return options.contains(name); }
    std::string value(std::string_view name, std::string_view otherwise = "") const;
    std::vector<std::string> values(std::string_view name) const;

    /// Throws UsageError unless the value is a whole number from 0 to `most`.
    std::uint64_t number(std::string_view name, std::uint64_t otherwise, std::uint64_t most = INT64_MAX) const;

    /// Throws UsageError unless the value is a number of seconds above 0, which may have a fraction.
    double seconds(std::string_view name, double otherwise) const;

    /// The index among `choices` of the option's value, which parsing has already checked.
    std::size_t choice(std::string_view name, std::span<const std::string_view> choices,
                       std::string_view otherwise) const;

    /// Throws UsageError if there is no operand.
    const std::string& first_operand(std::string_view what) const;

    /// Throws UsageError unless there is exactly one operand. `what` names it, as in "a source file".
    const std::string& only_operand(std::string_view what) const;
};

struct Command {
    std::string_view name;     ///< one word, or two as in "grammar check"; empty for plain compilation
    std::string_view operands; ///< for the usage line, such as "FILE..."
    std::string_view summary;  ///< one line
    std::vector<Option> options;
    std::vector<std::string_view> examples; ///< whole command lines

    /// Returns the exit status, or throws one of the errors in support/failure.h.
    int (*run)(const Arguments& arguments);

    /// Words that another program's conventions force on the command, and the option that each one stands for.
    std::map<std::string_view, std::string> synonyms{};

    /// As in "quadc run [OPTIONS] FILE".
    std::string usage() const;
};

/// In the order of their names, so plain compilation comes first.
std::span<const Command> all_commands();

} // namespace quadc::cli
