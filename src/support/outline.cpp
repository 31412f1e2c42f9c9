// Prints outlines without recursion: a left-recursive parse tree is as deep as its list is long.
#include "support/outline.h"

#include "support/json.h"
#include "support/limits.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

namespace quadc {
namespace {

struct Visit {
    OutlineId node;
    int depth;
};

std::vector<Visit> preorder(const Outline& outline) {
    std::vector<Visit> order;
    std::vector<Visit> pending;
    if (outline.root) {
        pending.push_back({outline.root, 0});
    }
    while (!pending.empty()) {
        const Visit visit = order.emplace_back(pending.back());
        pending.pop_back();
        const std::vector<OutlineId>& children = outline.nodes[visit.node].children;
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            pending.push_back({*child, visit.depth + 1});
        }
    }
    return order;
}

IdVector<OutlineId, std::size_t> numbering(const Outline& outline, const std::vector<Visit>& order) {
    IdVector<OutlineId, std::size_t> numbers(outline.nodes.size());
    for (std::size_t number = 0; number < order.size(); ++number) {
        numbers[order[number].node] = number;
    }
    return numbers;
}

std::string caption(const OutlineNode& node) {
    return printable(node.detail.empty() ? node.label : node.label + " " + node.detail);
}

std::string outline_text(const Outline& outline) {
    std::string out;
    for (const auto [node, depth] : preorder(outline)) {
        out.append(2 * std::min(depth, limits::indentation), ' ');
        if (depth > limits::indentation) {
            out += fmt::format("[{}] ", depth);
        }
        out += caption(outline.nodes[node]) + "\n";
    }
    return out;
}

std::string outline_json(const Outline& outline, const Source& source) {
    const std::vector<Visit> order = preorder(outline);
    const IdVector<OutlineId, std::size_t> numbers = numbering(outline, order);
    Json nodes = Json::array();
    for (const Visit& visit : order) {
        const OutlineNode& node = outline.nodes[visit.node];
        Json children = transformed(node.children, [&](OutlineId child) { return numbers[child]; });
        nodes.push_back({{"label", node.label},
                         {"detail", node.detail},
                         {"line", source.line_of(node.range.begin)},
                         {"begin", node.range.begin},
                         {"end", node.range.end},
                         {"children", std::move(children)}});
    }
    return json_text({{"nodes", std::move(nodes)}});
}

std::string outline_dot(const Outline& outline) {
    const std::vector<Visit> order = preorder(outline);
    const IdVector<OutlineId, std::size_t> numbers = numbering(outline, order);
    std::string out = "digraph tree {\n  ordering=out;\n  node [fontname=monospace];\n  edge [arrowhead=none];\n";
    for (const Visit& visit : order) {
        const OutlineNode& node = outline.nodes[visit.node];
        out += fmt::format("  n{} [label={}, shape={}];\n", numbers[visit.node], dot_quoted(caption(node)),
                           node.children.empty() ? "box" : "ellipse");
        for (const OutlineId child : node.children) {
            out += fmt::format("  n{} -> n{};\n", numbers[visit.node], numbers[child]);
        }
    }
    return out + "}\n";
}

} // namespace

std::string print(const Outline& outline, const Source& source, Format format) {
    switch (format) {
    case Format::Text: return outline_text(outline);
    case Format::Json: return outline_json(outline, source);
    default: return drawn(outline_dot(outline), format);
    }
}

} // namespace quadc
