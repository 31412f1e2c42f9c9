// The ways of reading each language. A Reader is a scanner and a parser, with the tokens that they share.
#pragma once

#include "ast/builder.h"
#include "ir/module.h"
#include "syntax/token_stream.h"

#include <optional>

namespace quadc::syntax {

struct Reader {
    Vocabulary vocabulary;
    TokenBuffer::MakeScanner make_scanner;

    /// Parses a whole file, unless it gives up by throwing ast::Abandoned.
    void (*parse)(TokenStream& tokens, ast::Builder& builder);
};

/// One row of the table in reader.cpp. What a language lacks is null.
struct Readers {
    lang::Grammar grammar;
    const Reader& (*generated)() = nullptr;
    const Reader& (*handwritten)() = nullptr;

    /// For intermediate code, which is read into quadruples without a syntax tree.
    std::optional<ir::Module> (*read_code)(const Source& source, Diagnostics& diagnostics) = nullptr;
};

const Readers& readers_of(lang::Grammar grammar);

/// The pair that Flex and Bison made from grammar/. The language must have one.
inline const Reader& generated_reader(lang::Grammar grammar) {
    return readers_of(grammar).generated();
}

/// The DFA scanner and recursive-descent parser in handwritten/. The language must have them.
inline const Reader& handwritten_reader(lang::Grammar grammar) {
    return readers_of(grammar).handwritten();
}

/// Reads the SysY of runtime/ and grammar/prelude.sy, whatever has been done to grammar/ or in a lab.
const Reader& library_reader();

} // namespace quadc::syntax
