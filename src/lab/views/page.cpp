// Adds a table to the text and to the JSON of a page.
#include "lab/views/page.h"

#include "lab/common/columns.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadc::lab::views {
namespace {

std::string table_text(std::string_view title, const Json& rows) {
    if (rows.empty()) {
        return fmt::format("\n{}: none\n", title);
    }
    grammar::TextTable lines(1);
    for (const auto& column : rows.front().items()) {
        std::ranges::replace(lines.front().emplace_back(column.key()), '_', ' ');
    }
    for (const Json& row : rows) {
        lines.push_back(transformed(row, cell_text));
    }
    return fmt::format("\n{}\n{}", title, grammar::in_columns(lines, "  "));
}

} // namespace

Page::Page(std::string_view name, std::string heading) : text(std::move(heading)), data({{"name", name}}) {}

Page::Page(const Subject& subject) : Page(subject.names.functions[subject.id], subject.printer.text()) {
    data["quads"] = text;
}

void Page::add_table(std::string_view key, std::string_view title, Json rows) {
    text += table_text(title, rows);
    data[std::string(key)] = std::move(rows);
}

void Page::add_to_series(std::string_view key, std::string_view title, Json rows) {
    text += table_text(title, rows);
    data[std::string(key)].push_back(std::move(rows));
}

std::string cell_text(const Json& cell) {
    if (cell.is_array()) {
        return "{" + joined(cell, ", ", cell_text) + "}";
    }
    return cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "-" : cell.dump();
}

} // namespace quadc::lab::views
