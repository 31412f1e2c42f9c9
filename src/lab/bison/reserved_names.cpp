// A token is declared by %token, or by a precedence declaration.
#include "lab/bison/reserved_names.h"

#include "lab/bison/bison_file.h"
#include "lab/bison/bison_lexemes.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace quadc::lab::grammar {
namespace {

constexpr Message reserved_token_name{"a token cannot be named {0}, because that is {1}; rename the token in the "
                                      "grammar and the scanner, for example to {0}_TOKEN"};

} // namespace

std::string reserved_name_errors(const Source& grammar, ReservedNames reserved) {
    const std::string prefix = read_bison_file(grammar).settings.token_prefix;
    Diagnostics diagnostics;
    bool declares_tokens = false;
    for (const Lexeme& lexeme : bison_lexemes(grammar.text())) {
        if (lexeme.kind == LexemeKind::Directive || lexeme.kind == LexemeKind::Separator || lexeme.text == ";") {
            declares_tokens = is_listed("%token %left %right %nonassoc %precedence", lexeme.text);
        }
        const auto found = reserved.find(prefix + std::string(lexeme.text));
        if (declares_tokens && found != reserved.end()) {
            const auto begin = static_cast<Offset>(lexeme.text.data() - grammar.text().data());
            diagnostics.error({begin, static_cast<Offset>(begin + lexeme.text.size())}, reserved_token_name,
                              found->first, found->second);
            reserved.erase(found); // a token may be declared twice
        }
    }
    return render(diagnostics, grammar);
}

} // namespace quadc::lab::grammar
