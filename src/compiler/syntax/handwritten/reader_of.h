// Makes a Reader of a hand-written scanner and parser. They know nothing of Flex and Bison, and have their own list of
// tokens. `quadc compare` shows that they agree with the pair in grammar/.
#pragma once

#include "syntax/reader.h"

namespace quadc::syntax::handwritten {

template <const auto& token_names, auto make_scanner, auto parse>
const Reader& reader_of() {
    static const Reader reader = [] {
        Vocabulary vocabulary{{{"YYEOF", "end of file"}, {"YYerror", "error"}, {"YYUNDEF", "invalid token"}}};
        vocabulary.tokens.insert(vocabulary.tokens.end(), token_names.begin(), token_names.end());
        return Reader{std::move(vocabulary), make_scanner, parse};
    }();
    return reader;
}

} // namespace quadc::syntax::handwritten

/// The function that gives the Reader for handwritten/NAME.h.
#define QUADC_HANDWRITTEN(name)                                                                                        \
    handwritten::reader_of<handwritten::name::token_names, handwritten::name::make_scanner, handwritten::name::parse>
