// Looks at every node of the tree, in no particular order, and keeps the one that needs the highest level.
#include "courses/pku/levels.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <string>

namespace quadc::courses::pku {
namespace {

Need need_of(const ast::Expr& expr) {
    if (expr.as<ast::Call>() != nullptr) {
        return {8, "a call", expr.range};
    }
    if (expr.as<ast::Prefix>() != nullptr || expr.as<ast::Chain>() != nullptr) {
        return {3, "an operator", expr.range};
    }
    return expr.is_parenthesised ? Need{3, "parentheses", expr.range} : Need();
}

Need need_of(const ast::Stmt& statement, const ast::Tree& tree) {
    const auto* evaluate = statement.as<ast::Evaluate>();
    if (statement.as<ast::Loop>() != nullptr) {
        return {7, "a loop", statement.range};
    }
    if (statement.as<ast::If>() != nullptr) {
        return {6, "an 'if'", statement.range};
    }
    if (statement.as<ast::Empty>() != nullptr) {
        return {5, "an empty statement", statement.range};
    }
    if (evaluate != nullptr && tree[evaluate->expression].as<ast::Assign>() == nullptr) {
        return {5, "an expression as a statement", statement.range};
    }
    if (const auto* block = statement.as<ast::Block>()) {
        for (const ast::Stmt& item : tree.statements.in(block->items)) {
            if (item.as<ast::Block>() != nullptr) {
                return {5, "a block within a block", item.range};
            }
        }
        return block->items.first != block->items.last ? Need{4, "several statements", statement.range} : Need();
    }
    return statement.as<ast::Declaration>() != nullptr ? Need{4, "a declaration", statement.range} : Need();
}

} // namespace

Need level_needed(const ast::Tree& tree) {
    Need highest;
    const auto note = [&](const Need& need) {
        if (need.level > highest.level || (need.level == highest.level && need.range.begin < highest.range.begin)) {
            highest = need;
        }
    };
    for (const ast::ExprId id : tree.expressions.ids()) {
        note(need_of(tree[id]));
    }
    for (const ast::StmtId id : tree.statements.ids()) {
        note(need_of(tree[id], tree));
    }
    for (const ast::DeclaratorId id : tree.declarators.ids()) {
        if (const ast::Declarator& declarator = tree[id]; declarator.sizes.first || declarator.omits_length) {
            note({9, "an array", declarator.range});
        }
    }
    for (const ast::Stmt& definition : tree.statements.in(tree.program)) {
        const auto* function = definition.as<ast::Function>();
        if (function == nullptr || tree.names[tree[function->heading].name] != "main") {
            note({8, function == nullptr ? "a global" : "a second function", definition.range});
        }
    }
    return highest;
}

int level_named(std::string_view name) {
    const std::string plain = lower_case(name);
    const std::optional<int> level = number_in<int>(std::string_view(plain).substr(plain.starts_with("lv") ? 2 : 0));
    if (!level || *level < 1 || *level > last_level) {
        throw UsageError(fmt::format("--level takes a number from 1 to {}, not '{}'", last_level, name));
    }
    return *level;
}

} // namespace quadc::courses::pku
