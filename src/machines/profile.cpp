// Adds up the instructions' counts by function and by line, and prints the largest sums.
#include "machines/profile.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>

namespace quadc::machines {
namespace {

constexpr std::size_t most_profile_rows = 20;
constexpr std::size_t longest_excerpt = 80;

Profile::Column summed_column(std::string heading, std::span<const Cost> by_instruction, const Listing& listing) {
    const std::vector<CodeMap::Function>& functions = listing.map.functions;
    Profile::Column column{std::move(heading)};
    column.by_line.resize(listing.written().line_count());
    column.by_function.resize(functions.size());
    std::size_t functions_begun = 0;
    for (std::size_t instruction = 0; instruction < by_instruction.size(); ++instruction) {
        while (functions_begun < functions.size() && functions[functions_begun].first <= instruction) {
            ++functions_begun;
        }
        const Cost count = by_instruction[instruction];
        if (count == 0) {
            continue;
        }
        column.total += count;
        if (const int line = listing.written_line(instruction)) {
            column.by_line[line - 1] += count;
        }
        if (functions_begun > 0) {
            column.by_function[functions_begun - 1] += count;
        }
    }
    return column;
}

/// Column::by_line or Column::by_function.
using ProfileRows = std::vector<Cost> Profile::Column::*;

/// The rows in which anything was counted, with the most expensive first.
std::vector<std::size_t> ranked_rows(const Profile& profile, ProfileRows rows) {
    const std::vector<Cost>& first = profile.columns.front().*rows;
    std::vector<std::size_t> ranked;
    for (std::size_t row = 0; row < first.size(); ++row) {
        if (std::ranges::any_of(profile.columns, [&](const auto& column) { return (column.*rows)[row] > 0; })) {
            ranked.push_back(row);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t row) { return first[row]; });
    return ranked;
}

/// One line of a table, without its label. The share of the total follows the first column.
std::string profile_cells(const Profile& profile, std::string_view share,
                          const std::function<std::string(const Profile::Column&)>& cell_of) {
    std::string text = fmt::format("{:>14} {:>6}", cell_of(profile.columns.front()), share);
    for (const Profile::Column& column : std::span(profile.columns).subspan(1)) {
        const std::size_t width = std::max(column.heading.size(), fmt::formatted_size("{}", column.total));
        text += fmt::format("  {:>{}}", cell_of(column), width);
    }
    return text + "  ";
}

std::string profile_table(const Profile& profile, ProfileRows rows, std::string_view heading,
                          const std::function<std::string(std::size_t)>& label_of) {
    const std::vector<std::size_t> ranked = ranked_rows(profile, rows);
    if (ranked.empty()) {
        return "";
    }
    const std::string headings = profile_cells(profile, "share", &Profile::Column::heading);
    std::string table = fmt::format("\n{}{}\n", headings, heading);
    const Profile::Column& first = profile.columns.front();
    for (const std::size_t row : std::span(ranked).first(std::min(ranked.size(), most_profile_rows))) {
        const std::string share = fmt::format("{:.1f}%", 100 * (first.*rows)[row] / first.total);
        const auto cell_of = [&](const Profile::Column& column) { return fmt::format("{}", (column.*rows)[row]); };
        table += profile_cells(profile, share, cell_of) + printable(label_of(row)) + "\n";
    }
    if (ranked.size() > most_profile_rows) {
        table += fmt::format("{:{}}and {} more\n", "", headings.size(), ranked.size() - most_profile_rows);
    }
    return table;
}

} // namespace

Profile make_profile(const Listing& listing, const Accounts& accounts) {
    Profile profile;
    for (const CodeMap::Function& function : listing.map.functions) {
        profile.functions.push_back(function.name);
    }
    for (const Measure& measure : accounts.timing) {
        profile.columns.push_back(summed_column(measure.name, measure.by_instruction, listing));
    }
    profile.columns.push_back(summed_column("cost", accounts.cost_by_instruction, listing));
    return profile;
}

std::string profile_text(const Profile& profile, const Source& written) {
    if (profile.columns.empty()) {
        return "";
    }
    const auto function_name = [&](std::size_t row) { return profile.functions[row]; };
    const auto numbered_line = [&](std::size_t row) {
        const int line = static_cast<int>(row) + 1;
        return fmt::format("{:4} | {}", line, trimmed(written.line_text(line)).substr(0, longest_excerpt));
    };
    return profile_table(profile, &Profile::Column::by_function, "function", function_name) +
           profile_table(profile, &Profile::Column::by_line, "line", numbered_line);
}

} // namespace quadc::machines
