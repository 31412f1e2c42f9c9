// Lays tables out in columns, and writes subgraphs.
#include "lab/views/page.h"

#include "ir/flow_graph.h"
#include "support/failure.h"
#include "support/lists.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace quadc::lab::views {
namespace {

/// A longer cell pushes the rest of its own row to the right, and leaves the other rows alone.
constexpr std::size_t widest_column = 48;

std::string table_text(std::string_view title, const Json& rows) {
    if (rows.empty()) {
        return fmt::format("\n{}: none\n", title);
    }
    std::vector<std::vector<std::string>> lines(1);
    for (const auto& column : rows.front().items()) {
        std::ranges::replace(lines.front().emplace_back(column.key()), '_', ' ');
    }
    for (const Json& row : rows) {
        lines.push_back(transformed(row, cell_text));
    }
    std::vector<std::size_t> widths(lines.front().size());
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            widths[column] = std::max(widths[column], std::min(line[column].size(), widest_column));
        }
    }
    std::string text = fmt::format("\n{}\n", title);
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            text += fmt::format("  {:{}}", line[column], column + 1 < line.size() ? widths[column] : 1);
        }
        text += '\n';
    }
    return text;
}

} // namespace

void Allowance::check_size(const ir::Function& function) {
    if (function.quad_count() > most_quadruples) {
        throw InputError(fmt::format("'{}' has {} quadruples, and an analysis is shown for at most {} in a function",
                                     function.name, function.quad_count(), most_quadruples));
    }
}

void Allowance::spend(std::size_t items) {
    spent_ += items;
    if (spent_ > most_items_) {
        throw InputError(fmt::format("this analysis would list more than the limit of {} items; try a smaller program",
                                     most_items_));
    }
}

Subject::Subject(const ir::Module& its_module, const ir::ModuleNames& its_names, ir::FunctionId its_id,
                 const ir::Function& its_function, const Source& its_source, Allowance& its_allowance)
    : module(its_module), names(its_names), id(its_id), function(its_function), source(its_source),
      allowance(its_allowance), printer(module, names, function), flow(ir::flow_graph_of(function)),
      blocks(flow.reverse_postorder()) {
    Allowance::check_size(function);
    allowance.spend(function.quad_count());
    std::ranges::sort(blocks);
}

Json Subject::members(const graph::BitSet& set, std::span<const std::string> universe) const {
    allowance.spend(set.count() + 1);
    Json list = Json::array();
    for (std::size_t member = set.find_first(); member != graph::BitSet::npos; member = set.find_next(member)) {
        list.push_back(universe[member]);
    }
    return list;
}

Json Subject::labels(std::span<const ir::BlockId> some_blocks) const {
    allowance.spend(some_blocks.size() + 1);
    return transformed(some_blocks, ir::label_of);
}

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

Subgraph::Subgraph(std::string name, std::string_view title)
    : name_(std::move(name)),
      text_(fmt::format("  subgraph cluster_{} {{\n    label={};\n", name_, dot_quoted(title))) {}

void Subgraph::add_node(std::size_t node, std::string_view label, std::string_view attributes) {
    text_ += fmt::format("    n{}_{} [label={} {}];\n", name_, node, dot_quoted(label), attributes);
}

void Subgraph::add_edge(std::size_t from, std::size_t to, std::string_view attributes) {
    text_ += fmt::format("    n{0}_{1} -> n{0}_{2} [{3}];\n", name_, from, to, attributes);
}

} // namespace quadc::lab::views
