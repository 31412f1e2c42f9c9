// The shared steps that are not on every token's path. At an error they ask the token stream, as Bison's parser does.
#include "syntax/handwritten/descent.h"

namespace quadc::syntax::handwritten {

/// Returns only if the stream supplies a missing token that is wanted, which is then the next token.
void Descent::repair(TokenSet wanted) {
    Token token = tokens_.repair([this](TokenKind kind) { return expected_.contains(kind); });
    if (token.kind == end_token) {
        throw ast::Abandoned();
    }
    if (wanted.contains(token.kind)) {
        next_ = token;
        is_supplied_ = true;
        return;
    }
    if (token.kind != error_token) { // a `;` that cannot help, since it would only end an empty statement
        tokens_.fail([](TokenKind) { return false; });
    }
    throw SyntaxError();
}

void Descent::fail() {
    repair({});
    throw SyntaxError();
}

void Descent::resume(TokenSet followers) {
    next_ = tokens_.resume([&](TokenKind kind) { return followers.contains(kind); });
    is_supplied_ = true;
    if (!followers.contains(next_.kind)) {
        throw ast::Abandoned();
    }
}

void Descent::expect_end() {
    if (!at(end_token)) {
        fail();
    }
    tokens_.take();
}

StmtId Descent::finish_ifs(std::string_view nonterminal, const std::vector<IfArm>& arms, StmtId otherwise) {
    for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
        otherwise = build.if_else(range_from(arm->start), arm->test, arm->then, otherwise);
        reduce(nonterminal, arm->start);
    }
    return otherwise;
}

} // namespace quadc::syntax::handwritten
