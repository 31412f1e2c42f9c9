// How commands and options are spelled, and typed access to a parsed command line.
#include "cli/command.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace quadc::cli {

std::vector<std::string> Option::spellings() const {
    const std::string long_form = fmt::format("--{}", long_name());
    if (has_one_dash) {
        return {long_form.substr(1), long_form};
    }
    if (long_name() == name) {
        return {long_form};
    }
    return {std::string{'-', name.back()}, long_form};
}

std::string Option::description() const {
    return choices.empty() ? std::string(help) : fmt::format("{}: {}", help, fmt::join(choices, ", "));
}

std::string Command::usage() const {
    return fmt::format("quadc {}{}[OPTIONS]{}{}", name, name.empty() ? "" : " ", operands.empty() ? "" : " ", operands);
}

std::string Arguments::value(std::string_view name, std::string_view otherwise) const {
    const auto found = options.find(name);
    return found == options.end() ? std::string(otherwise) : found->second.back();
}

std::vector<std::string> Arguments::values(std::string_view name) const {
    const auto found = options.find(name);
    return found == options.end() ? std::vector<std::string>() : found->second;
}

std::uint64_t Arguments::number(std::string_view name, std::uint64_t otherwise, std::uint64_t most) const {
    if (!has(name)) {
        return otherwise;
    }
    const std::string text = value(name);
    const std::optional<std::uint64_t> result = number_in<std::uint64_t>(text);
    if (!result || *result > most) {
        const std::string bound = most < INT64_MAX ? fmt::format(" up to {}", most) : "";
        throw UsageError(fmt::format("--{} takes a whole number{}, not '{}'", name, bound, text));
    }
    return *result;
}

double Arguments::seconds(std::string_view name, double otherwise) const {
    // A time must lie between what a timer can count and what would overflow one.
    constexpr double shortest = 0.001;
    constexpr double longest = 1e6;
    if (!has(name)) {
        return otherwise;
    }
    const std::string text = value(name);
    char* end = nullptr;
    const double given = std::strtod(text.c_str(), &end);
    if (*end == 0 && given >= shortest && given <= longest) {
        return given;
    }
    throw UsageError(
        fmt::format("--{} takes a number of seconds from {} to {}, not '{}'", name, shortest, longest, text));
}

std::size_t Arguments::choice(std::string_view name, std::span<const std::string_view> choices,
                              std::string_view otherwise) const {
    return std::ranges::find(choices, value(name, otherwise)) - choices.begin();
}

const std::string& Arguments::first_operand(std::string_view what) const {
    if (operands.empty()) {
        throw UsageError(fmt::format("name {}; --help shows examples", what));
    }
    return operands.front();
}

const std::string& Arguments::only_operand(std::string_view what) const {
    if (operands.size() > 1) {
        throw UsageError(fmt::format("expected only {}, but got '{}'", what, fmt::join(operands, "' and '")));
    }
    return first_operand(what);
}

} // namespace quadc::cli
