// How the builder's own files make a node, and count how deep it nests.
//
// Levels are counted as a reader would count them. Brackets and braces are one each, and so is an operator or a
// statement around an operand or a body that has none. A chain is no level unless it holds a chain as loose as itself.
#pragma once

#include "ast/builder.h"
#include "ast/tree.h"

#include <algorithm>

namespace quadc::ast {

template <typename Node>
ExprId Builder::expression(Range range, Node node, std::initializer_list<ExprId> operands, ExprList more) {
    const ExprId id = tree_.expressions.add();
    Expr& expr = tree_[id];
    expr.range = range;
    expr.node = node;
    expr.assigns = std::is_same_v<Node, Assign> || std::is_same_v<Node, Update>;
    expr.calls = std::is_same_v<Node, Call>;
    for (const ExprId operand : operands) {
        enclose(expr, tree_[operand], !tree_[operand].is_parenthesised);
    }
    for (const Expr& operand : tree_.expressions.in(more)) {
        enclose(expr, operand, true);
    }
    return id;
}

template <typename Node>
StmtId Builder::statement(Range range, Node node, std::initializer_list<StmtId> parts) {
    const StmtId id = tree_.statements.add();
    Stmt& stmt = tree_[id];
    stmt.range = range;
    stmt.node = node;
    for (const StmtId part : parts) {
        if (part) {
            const int depth = depth_of_part(part) + (tree_[part].as<Block>() != nullptr ? 0 : 1);
            stmt.depth = std::max(stmt.depth, checked_depth(range, depth));
        }
    }
    return id;
}

} // namespace quadc::ast
