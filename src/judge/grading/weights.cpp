// The cases' names tell which separator the table has, where its data begins, and which columns matter.
#include "judge/grading/weights.h"

#include "judge/grading/csv.h"
#include "support/failure.h"
#include "support/input.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>

namespace quadc::judge {
namespace {

/// A number of 0 or more, with a decimal point or a decimal comma, or a percentage.
std::optional<double> weight_in(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    char* end = nullptr;
    const double number = std::strtod(cell.c_str(), &end);
    const std::string_view unit = trimmed(end);
    if (end == cell.c_str() || !(unit.empty() || unit == "%") || !std::isfinite(number) || number < 0) {
        return std::nullopt;
    }
    return unit.empty() ? number : number / 100;
}

bool has_number(const TableRow& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) { return weight_in(cell).has_value(); });
}

/// A lone cell with no digit in it cannot hold a weight, however it was mistyped.
bool is_remark(const TableRow& row) {
    return row.cells.size() == 1 && row.cells.front().find_first_of("0123456789") == std::string::npos;
}

/// Whether the cell is one of the words, in either case, with at most a unit or a colon after it.
bool is_labelled(const std::string& cell, std::initializer_list<std::string_view> words) {
    const std::string label = lower_case(trimmed(std::string_view(cell).substr(0, cell.find_first_of("([/%:"))));
    return std::ranges::count(words, label) > 0;
}

bool matches_case(const std::string& pattern, const Case& test) {
    return test.name == pattern || fnmatch(pattern.c_str(), test.name.c_str(), 0) == 0;
}

class WeightTable {
public:
    WeightTable(std::vector<Case>& cases, const std::filesystem::path& file) : cases_(cases), file_(file) {
        const std::string text = with_line_feeds(read_text(file));
        // The separator is the one that gives the most rows with a case's name and a weight, or else with a name.
        std::pair<std::ptrdiff_t, std::ptrdiff_t> most{-1, -1};
        for (const char separator : {',', ';', '\t'}) {
            TableRows rows = read_csv(text, separator);
            const std::pair count{std::ranges::count_if(rows, [&](const TableRow& row) { return is_complete(row); }),
                                  std::ranges::count_if(rows, [&](const TableRow& row) { return is_data(row); })};
            if (count > most) {
                most = count;
                rows_ = std::move(rows);
            }
        }
    }

    void assign() {
        if (const auto bad = std::ranges::find_if(rows_, &TableRow::has_stray_quote); bad != rows_.end()) {
            fail(*bad, "a quotation mark in this row is not closed in its cell; close it or remove it");
        }
        const auto first = std::ranges::find_if(rows_, [&](const TableRow& row) { return is_data(row); });
        const bool has_headings =
            first != rows_.begin() && first != rows_.end() && first[-1].cells.size() > 1 && !has_number(first[-1]);
        const TableRow headings = has_headings ? first[-1] : TableRow();
        if (first != rows_.end()) {
            choose_columns(headings, *first);
        }
        // Whatever stands above the headings is a title.
        for (auto row = has_headings ? first : rows_.begin(); row != rows_.end(); ++row) {
            const bool may_be_title = row < first || is_remark(*row) || row->cells == headings.cells;
            if (!(may_be_title && is_title(*row)) && !is_total(*row)) {
                assign_row(*row);
            }
        }
        if (first == rows_.end()) {
            throw UsageError(fmt::format("{} has no row with a case's name and a weight", file_.string()));
        }
    }

private:
    bool names_a_case(const std::string& cell) const {
        return std::ranges::any_of(cases_, [&](const Case& test) { return matches_case(cell, test); });
    }

    std::size_t column_with_name(const TableRow& row) const {
        const auto is_name = [&](const std::string& cell) { return !cell.empty() && names_a_case(cell); };
        return std::ranges::find_if(row.cells, is_name) - row.cells.begin();
    }

    bool is_data(const TableRow& row) const { return row.cells.size() > 1 && column_with_name(row) < row.cells.size(); }

    bool is_complete(TableRow row) const {
        if (!is_data(row)) {
            return false;
        }
        row.cells[column_with_name(row)].clear(); // a name may be a number too
        return has_number(row);
    }

    /// A row is not a title if it looks like a mistyped row of data.
    bool is_title(const TableRow& row) const {
        const std::string first = row.cells.front();
        const bool starts_with_name =
            names_a_case(first.substr(0, std::min(first.find_first_of(" \t,;:="), first.find("，"))));
        return !weight_in(row.cell(weight_column_)) && !(starts_with_name && row.cells.size() == 1);
    }

    bool is_total(const TableRow& row) const {
        const std::string name = row.cell(name_column_);
        return is_labelled(name, {"total", "sum", "合计", "总计"}) && !names_a_case(name);
    }

    void choose_columns(const TableRow& headings, const TableRow& first) {
        const auto headed = [&](std::initializer_list<std::string_view> words) -> std::optional<std::size_t> {
            const auto found =
                std::ranges::find_if(headings.cells, [&](const std::string& cell) { return is_labelled(cell, words); });
            return found != headings.cells.end() ? std::optional(found - headings.cells.begin()) : std::nullopt;
        };
        const std::optional<std::size_t> named = headed({"case", "cases", "case name", "test", "name"});
        const std::optional<std::size_t> weighted = headed({"weight", "weights", "权重"});
        name_column_ = named && names_a_case(first.cell(*named)) ? *named : column_with_name(first);
        weight_column_ = weighted.value_or(name_column_ + 1);
        explained_columns_ = weighted ? headings.cells.size() : weight_column_ + 1;
    }

    void assign_row(const TableRow& row) {
        const std::string pattern = row.cell(name_column_);
        const std::string cell = row.cell(weight_column_);
        const std::optional<double> weight = weight_in(cell);
        if (!weight) {
            fail(row, fmt::format("expected a weight of 0 or more for '{}', such as 1250.5, but found '{}'",
                                  printable(pattern), printable(cell)));
        }
        if (!names_a_case(pattern)) {
            fail(row, fmt::format("no case is named '{}'", printable(pattern)));
        }
        if (*weight >= 1 && cell.size() > 4 && cell[cell.size() - 4] == ',' && cell.back() != '%') {
            fail(row, fmt::format("the comma in '{}' may mark decimals or thousands; use a point, or nothing", cell));
        }
        for (std::size_t column = explained_columns_; column < row.cells.size(); ++column) {
            if (weight_in(row.cells[column])) {
                fail(row, fmt::format("both '{}' and '{}' may belong to the weight; write decimals with a point, and "
                                      "give each column a heading, one of them 'weight'",
                                      cell, row.cells[column]));
            }
        }
        for (Case& test : cases_) {
            test.weight = matches_case(pattern, test) ? *weight : test.weight;
        }
    }

    [[noreturn]] void fail(const TableRow& row, std::string_view reason) const {
        throw UsageError(fmt::format("{}:{}: {}", file_.string(), row.line, reason));
    }

    std::vector<Case>& cases_;
    std::filesystem::path file_;
    TableRows rows_;
    std::size_t name_column_ = 0;
    std::size_t weight_column_ = 1;
    std::size_t explained_columns_ = 2; ///< a number in any later column makes the weight ambiguous
};

} // namespace

void assign_weights(std::vector<Case>& cases, const std::filesystem::path& table) {
    WeightTable(cases, table).assign();
}

} // namespace quadc::judge
