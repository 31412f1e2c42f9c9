// Makes a Reader of what Flex and Bison generate from NAME.l and NAME.y. pair/parser.cpp.in does so for each pair.
#pragma once

#include "syntax/bison_link.h"
#include "syntax/flex_scanner.h"
#include "syntax/reader.h"

#include <array>
#include <utility>

namespace quadc::syntax {

/// Bison's tables keep only a token's alias. Its name survives as an enumerator, S_NAME, which g++ and clang spell out
/// in this function's signature: "... [kind = Parser::symbol_kind::S_NAME]".
template <auto kind>
auto enumerator_name() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::string_view rest = signature.substr(signature.rfind("::S_") + std::string_view("::S_").size());
    return rest.substr(0, rest.find_first_of(";]"));
}

template <typename Parser>
Vocabulary vocabulary_of() {
    using Kind = typename Parser::symbol_kind_type;
    return []<int... kinds>(std::integer_sequence<int, kinds...>) {
        return Vocabulary{{TokenName{enumerator_name<Kind(kinds)>(), Parser::symbol_name(Kind(kinds))}...}};
    }
    (std::make_integer_sequence<int, Parser::YYNTOKENS>());
}

/// What the parser could have taken at a syntax error.
template <typename Parser>
std::vector<TokenKind> expected_tokens(const typename Parser::context& context) {
    std::array<typename Parser::symbol_kind_type, Parser::YYNTOKENS> kinds{};
    const int count = context.expected_tokens(kinds.data(), Parser::YYNTOKENS);
    return {kinds.begin(), kinds.begin() + count};
}

template <typename Parser, const FlexFunctions& flex>
Reader bison_reader() {
    return {vocabulary_of<Parser>(), [](const ScanJob& job) { return make_flex_scanner(job, flex); },
            [](TokenStream& tokens, ast::Builder& builder) {
                BisonLink link(tokens, builder);
                link.finish(Parser(link, builder).parse());
            }};
}

} // namespace quadc::syntax
