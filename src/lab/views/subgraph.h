// One function's part of a drawing.
#pragma once

#include <string>
#include <string_view>

namespace quadc::lab::views {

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
