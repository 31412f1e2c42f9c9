// Makes a Reader of each hand-written scanner and parser.
#include "syntax/handwritten/readers.h"

#include "syntax/handwritten/minic.h"
#include "syntax/handwritten/minidecaf.h"
#include "syntax/handwritten/sysy.h"

namespace quadc::syntax::handwritten {
namespace {

template <const auto& token_names, auto make_scanner, auto parse>
const Reader* reader_of() {
    static const Reader reader = [] {
        Vocabulary vocabulary{{{"YYEOF", "end of file"}, {"YYerror", "error"}, {"YYUNDEF", "invalid token"}}};
        vocabulary.tokens.insert(vocabulary.tokens.end(), token_names.begin(), token_names.end());
        return Reader{std::move(vocabulary), make_scanner, parse};
    }();
    return &reader;
}

} // namespace
} // namespace quadc::syntax::handwritten

const quadc::syntax::Reader* quadc_handwritten_reader(std::string_view name) {
    using namespace quadc::syntax::handwritten;
    if (name == "sysy") {
        return reader_of<sysy::token_names, sysy::make_scanner, sysy::parse>();
    }
    if (name == "minidecaf") {
        return reader_of<minidecaf::token_names, minidecaf::make_scanner, minidecaf::parse>();
    }
    return name == "minic" ? reader_of<minic::token_names, minic::make_scanner, minic::parse>() : nullptr;
}
