// An LR parser finishes the nodes in postorder, and the lab prints them in preorder. A list is as deep as it is long,
// so the walk keeps its own stack.
#include "courses/nju/tree.h"

#include "support/failure.h"
#include "syntax/languages.h"
#include "syntax/parse.h"

#include <fmt/format.h>

#include <cstdlib>
#include <vector>

namespace quadc::courses::nju {
namespace {

/// Each item of a list is indented further than the one before, so the text grows with the square of a list's length.
constexpr std::size_t most_tree_bytes = std::size_t{256} << 20;

[[noreturn]] void refuse_large_tree() {
    throw InputError(fmt::format("the parse tree would be longer than the limit of {} MiB", most_tree_bytes >> 20));
}

struct TreeNode {
    std::string_view label;
    Range range;
    std::uint32_t first; ///< the index of the first node of its subtree
    bool is_token;
};

std::vector<TreeNode> nodes_in_postorder(const Source& source, const lang::Dialect& dialect) {
    constexpr std::size_t least_bytes_of_node = 16;
    const syntax::Reader& reader = *syntax::language_of(dialect).generated;
    syntax::ParseNodeMaker maker(reader.vocabulary, "Program");
    std::vector<TreeNode> nodes;
    syntax::ParseLog log({[&](const syntax::ParseStep& step) {
        const syntax::ParseNode node = *maker.take(step);
        auto first = static_cast<std::uint32_t>(nodes.size());
        for (std::uint32_t child = 0; child < node.children; ++child) {
            first = nodes[first - 1].first;
        }
        nodes.push_back({node.label, node.range, first, step.kind == syntax::ParseStep::Kind::Shift});
        if (nodes.size() > most_tree_bytes / least_bytes_of_node) {
            refuse_large_tree();
        }
    }});
    Diagnostics ignored;
    syntax::parse(source, dialect, reader, ignored, &log);
    return nodes;
}

/// What follows a token's name.
std::string token_detail(std::string_view name, std::string_view text) {
    if (name == "INT") {
        return fmt::format(": {}", std::strtoull(std::string(text).c_str(), nullptr, 0));
    }
    if (name == "FLOAT") {
        return fmt::format(": {:f}", static_cast<double>(std::strtof(std::string(text).c_str(), nullptr)));
    }
    return name == "ID" || name == "TYPE" ? fmt::format(": {}", text) : "";
}

} // namespace

std::string print_tree(const Source& source, Without without) {
    const std::vector<TreeNode> nodes = nodes_in_postorder(source, dialect_without(without));
    if (nodes.back().range.begin == nodes.back().range.end) {
        return fmt::format("Program ({})\n", source.line_count());
    }
    std::string text;
    std::vector<std::pair<std::size_t, std::size_t>> pending{{nodes.size() - 1, 0}}; // each with its depth
    while (!pending.empty()) {
        const auto [index, depth] = pending.back();
        pending.pop_back();
        const TreeNode& node = nodes[index];
        if (node.range.begin == node.range.end) {
            continue;
        }
        text.append(2 * depth, ' ').append(node.label);
        text += node.is_token ? token_detail(node.label, source.text(node.range))
                              : fmt::format(" ({})", source.line_of(node.range.begin));
        text += '\n';
        if (text.size() > most_tree_bytes) {
            refuse_large_tree();
        }
        for (std::size_t after = index; after > node.first; after = nodes[after - 1].first) {
            pending.emplace_back(after - 1, depth + 1);
        }
    }
    return text;
}

} // namespace quadc::courses::nju
