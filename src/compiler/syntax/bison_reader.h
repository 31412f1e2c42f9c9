// Makes a Reader of what Flex and Bison generate from NAME.l and NAME.y. One source file for the pair includes
// NAME.tab.h and says QUADC_GENERATED(NAME), which defines `const Reader& NAME_reader()`.
#pragma once

#include "syntax/bison_link.h"
#include "syntax/reader.h"

#include <array>
#include <utility>

struct yy_buffer_state;

namespace quadc::syntax {

/// The functions of one reentrant Flex scanner.
struct FlexFunctions {
    int (*create)(Scanner* extra, void** state);
    yy_buffer_state* (*read_from)(char* buffer, std::size_t size, void* state);
    int (*match)(void* state);
    int (*destroy)(void* state);
};

class FlexScanner final : public Scanner {
public:
    FlexScanner(const ScanJob& scan_job, const FlexFunctions& flex) : Scanner(scan_job), flex_(flex) {
        // Flex writes in its buffer, and wants two zero bytes after the text.
        buffer_.reserve(job.source.text().size() + 2);
        buffer_.append(job.source.text()).append(2, '\0');
        flex_.create(this, &state_);
        flex_.read_from(buffer_.data(), buffer_.size(), state_);
    }
    ~FlexScanner() override { flex_.destroy(state_); }
    FlexScanner(const FlexScanner&) = delete;
    FlexScanner& operator=(const FlexScanner&) = delete;

private:
    TokenKind match() override { return flex_.match(state_); }

    FlexFunctions flex_;
    std::string buffer_;
    void* state_ = nullptr;
};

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
const Reader& bison_reader() {
    static const Reader reader{
        vocabulary_of<Parser>(),
        [](const ScanJob& job) -> std::unique_ptr<Scanner> { return std::make_unique<FlexScanner>(job, flex); },
        [](TokenStream& tokens, ast::Builder& builder) {
            BisonLink link(tokens, builder);
            link.finish(Parser(link, builder).parse());
        }};
    return reader;
}

} // namespace quadc::syntax

/// Declares what Flex defines for a grammar, and defines what Bison declares.
#define QUADC_GENERATED(name)                                                                                          \
    int name##_lex_init_extra(quadc::syntax::Scanner* extra, void** state);                                            \
    yy_buffer_state* name##__scan_buffer(char* buffer, std::size_t size, void* state);                                 \
    int name##_lex(void* state);                                                                                       \
    int name##_lex_destroy(void* state);                                                                               \
    namespace quadc::syntax {                                                                                          \
    constexpr FlexFunctions name##_flex{name##_lex_init_extra, name##__scan_buffer, name##_lex, name##_lex_destroy};   \
    void name::Parser::report_syntax_error(const context& state) const {                                               \
        link.report_syntax_error(expected_tokens<Parser>(state));                                                      \
    }                                                                                                                  \
    void name::Parser::error(const Range& place, const std::string& message) {                                         \
        link.report(place, message);                                                                                   \
    }                                                                                                                  \
    const Reader& name##_reader() {                                                                                    \
        return bison_reader<name::Parser, name##_flex>();                                                              \
    }                                                                                                                  \
    }
