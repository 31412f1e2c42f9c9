// What a view shows of one function. A view gives each result once, as a table, and both its text and its JSON are made
// from that table.
#pragma once

#include "lab/views/subject.h"
#include "support/json.h"

#include <string>
#include <string_view>

namespace quadc::lab::views {

struct Page {
    /// Starts with the function's quadruples.
    explicit Page(const Subject& subject);
    Page(std::string_view name, std::string heading);

    /// `rows` is a list of objects with the same keys, which become the headings of the columns.
    void add_table(std::string_view key, std::string_view title, Json rows);

    /// Adds one such table to the list under that key, with a title such as "Round 2".
    void add_to_series(std::string_view key, std::string_view title, Json rows);

    std::string text;
    Json data;
    std::string drawing; ///< one or more subgraphs
};

/// A cell as a table shows it: a list is "{a, b}", and null is "-".
std::string cell_text(const Json& cell);

} // namespace quadc::lab::views
