// Writes nodes and edges in Graphviz's language.
#include "lab/views/subgraph.h"

#include "support/format.h"

#include <fmt/format.h>

#include <utility>

namespace quadc::lab::views {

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
