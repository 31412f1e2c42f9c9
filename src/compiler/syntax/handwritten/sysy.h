// The hand-written form of grammar/sysy.l and sysy.y.
#pragma once

#include "syntax/reader.h"

namespace quadc::syntax::handwritten::sysy {

enum Kind : TokenKind {
    Invalid = invalid_token,
#define QUADC_TOKEN(kind, name, alias) kind,
#include "syntax/handwritten/sysy_tokens.def"
};

inline constexpr std::array token_names{
#define QUADC_TOKEN(kind, name, alias) TokenName{#name, alias},
#include "syntax/handwritten/sysy_tokens.def"
};

std::unique_ptr<Scanner> make_scanner(const ScanJob& job);
void parse(TokenStream& tokens, ast::Builder& builder);

} // namespace quadc::syntax::handwritten::sysy
