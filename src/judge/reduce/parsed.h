// A program as the reducer sees it: its text, its tokens and its tree, with the nodes listed from the outside in.
#pragma once

#include "ast/tree.h"
#include "lang/dialect.h"

#include <optional>

namespace quadc::judge::reduce {

struct Parsed {
    Source source;
    std::vector<Range> tokens{};
    ast::Tree tree{};
    std::vector<const ast::Stmt*> statements{};
    std::vector<const ast::Expr*> expressions{};
    std::vector<const ast::Declarator*> variables{}; ///< without parameters

    /// Nothing if the parser cannot make a tree.
    static std::optional<Parsed> of(Source source, const lang::Dialect& dialect);

    std::string text(Range range) const { return std::string(source.text(range)); }

    /// The index of the first token that begins at or after the offset.
    std::size_t token_at(Offset offset) const;

    /// A node's whole text. The tree's ranges are made for messages, and may leave out a keyword or some parentheses.
    Range extent(const ast::Stmt& statement) const;
    Range extent(const ast::Expr& expression) const;
    Range extent(const ast::Declarator& declarator) const;

    std::vector<Range> extents(ast::StmtList list) const;
    std::vector<Range> extents(ast::ExprList list) const;
    std::vector<Range> extents(ast::DeclaratorList list) const;

    /// The statements or operands directly inside a node, in the order of the text.
    std::vector<const ast::Stmt*> parts(const ast::Stmt& statement) const;
    std::vector<const ast::Expr*> operands(const ast::Expr& expression) const;
};

} // namespace quadc::judge::reduce
