// One way of reading one grammar: a scanner and a parser, and the tokens that they share.
#pragma once

#include "ast/builder.h"
#include "syntax/token_stream.h"

#include <memory>

namespace quadc::syntax {

struct Reader {
    Vocabulary vocabulary;
    std::unique_ptr<Scanner> (*make_scanner)(const ScanJob& job);

    /// Parses a whole file, unless the builder or a quick pass throws ast::Abandoned.
    void (*parse)(TokenStream& tokens, ast::Builder& builder);
};

/// The pair that Flex and Bison made from grammar/.
Reader generated_reader(lang::Grammar grammar);

} // namespace quadc::syntax
