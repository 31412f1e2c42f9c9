// What the two test grammars share. They use nothing of quadc's but the builder, so they show what it alone can build.
#pragma once

#include "ast/builder.h"

#include <span>

namespace quadc::testing {

using ast::Storage;
using lang::Binary;
using lang::Unary;

/// The same members as the union of quadc's own grammars.
union Value {
    Value() : stmts() {}

    ast::StmtId stmt;
    ast::StmtList stmts;
    ast::ExprId expr;
    ast::ExprList exprs;
    ast::DeclaratorId declarator;
    ast::DeclaratorList declarators;
    lang::TypeId type;
    Binary binary;
};

struct TestToken {
    int kind;
    Range range;
};

/// The tokens that have not been read yet. The last is the end of the file.
using TestTokens = std::span<const TestToken>;

inline int yylex(Value*, Range* range, TestTokens& tokens) {
    const TestToken token = tokens.front();
    tokens = tokens.subspan(1);
    *range = token.range;
    return token.kind;
}

} // namespace quadc::testing
