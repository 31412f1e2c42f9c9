// A Reader is a scanner and a parser, with the tokens that they share.
#pragma once

#include "ast/builder.h"
#include "syntax/token_stream.h"

#include <span>

namespace quadc::syntax {

struct Reader {
    Vocabulary vocabulary;
    MakeScanner make_scanner;

    /// Parses a whole file, unless it gives up by throwing ast::Abandoned.
    void (*parse)(TokenStream& tokens, ast::Builder& builder);
};

/// What a .l and a .y file are compiled into, whether they are built in or loaded.
struct Pair {
    Reader reader;
    std::span<const lang::Dialect> settings;
};

} // namespace quadc::syntax
