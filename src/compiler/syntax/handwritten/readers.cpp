// Puts each twin's tokens, scanner and parser together.
#include "syntax/handwritten/readers.h"

#include "support/failure.h"
#include "syntax/handwritten/minic.h"
#include "syntax/handwritten/minidecaf.h"
#include "syntax/handwritten/sysy.h"

namespace quadc::syntax {
namespace {

Vocabulary vocabulary_of(std::span<const TokenName> own) {
    Vocabulary vocabulary{{{"YYEOF", "end of file"}, {"YYerror", "error"}, {"YYUNDEF", "invalid token"}}};
    vocabulary.tokens.insert(vocabulary.tokens.end(), own.begin(), own.end());
    return vocabulary;
}

} // namespace

Reader handwritten_reader(lang::Grammar grammar) {
    switch (grammar) {
    case lang::Grammar::SysY:
        return {vocabulary_of(handwritten::sysy::token_names), handwritten::sysy::make_scanner,
                handwritten::sysy::parse};
    case lang::Grammar::MiniDecaf:
        return {vocabulary_of(handwritten::minidecaf::token_names), handwritten::minidecaf::make_scanner,
                handwritten::minidecaf::parse};
    case lang::Grammar::MiniC:
        return {vocabulary_of(handwritten::minic::token_names), handwritten::minic::make_scanner,
                handwritten::minic::parse};
    default: throw InternalError("this language has no hand-written parser");
    }
}

} // namespace quadc::syntax
