// A tree of labels. Parse trees and syntax trees become outlines, so that each format is printed in one place.
#pragma once

#include "support/format.h"
#include "support/id.h"
#include "support/source.h"

#include <string>
#include <vector>

namespace quadc {

using OutlineId = Id<struct OutlineTag>;

struct OutlineNode {
    std::string label;    ///< the kind of node: a nonterminal, a token, "While"
    std::string detail{}; ///< what tells it from others of its kind: a name, a value, a type
    Range range{};
    std::vector<OutlineId> children{};
};

struct Outline {
    IdVector<OutlineId, OutlineNode> nodes;
    OutlineId root;
};

/// Prints a tree of any depth. JSON is flat, in preorder from the root at 0:
/// {"nodes": [{"label", "detail", "line", "begin", "end", "children": [index, ...]}, ...]}.
std::string print(const Outline& outline, const Source& source, Format format);

} // namespace quadc
