// What the views share. A view states each result once, as a table, and its text and its JSON are both made from that.
#pragma once

#include "graph/data_flow.h"
#include "ir/printer.h"
#include "support/json.h"

#include <span>
#include <string>
#include <vector>

namespace quadc::lab::views {

/// The sets of an analysis can grow with the square of a function's size, so a view refuses what nobody could read.
class Allowance {
public:
    static constexpr std::size_t most_quadruples = 5'000; ///< in one function

    /// `most_items` limits the members of all the sets together.
    explicit Allowance(std::size_t most_items = 1'000'000) : most_items_(most_items) {}

    /// These throw InputError past their limits.
    static void check_size(const ir::Function& function);
    void spend(std::size_t items);

private:
    std::size_t most_items_;
    std::size_t spent_ = 0;
};

/// A function that is being shown.
struct Subject {
    Subject(const ir::Module& its_module, const ir::ModuleNames& its_names, ir::FunctionId its_id,
            const ir::Function& its_function, const Source& its_source, Allowance& its_allowance);

    /// The names of a set's members, where `universe` names each possible one.
    Json members(const graph::BitSet& set, std::span<const std::string> universe) const;
    Json labels(std::span<const ir::BlockId> blocks) const;

    const ir::Module& module;
    const ir::ModuleNames& names;
    ir::FunctionId id;
    const ir::Function& function;
    const Source& source;
    Allowance& allowance;
    ir::FunctionPrinter printer;
    graph::FlowGraph flow;
    std::vector<ir::BlockId> blocks; ///< the reachable ones, in the order of their numbers
};

/// What a view shows of one function.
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

/// A subgraph in Graphviz's language. Its name must be unique in the whole drawing.
class Subgraph {
public:
    Subgraph(std::string name, std::string_view title);

    void add_node(std::size_t node, std::string_view label, std::string_view attributes = "");
    void add_edge(std::size_t from, std::size_t to, std::string_view attributes = "");
    std::string text() const { return text_ + "  }\n"; }

private:
    std::string name_;
    std::string text_;
};

} // namespace quadc::lab::views
