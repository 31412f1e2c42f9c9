// Wraps what Flex and Bison generate as Readers. No other file includes their headers, or knows a token's number.
#include "syntax/generated.h"

#include "support/failure.h"

// A header defines YYDEBUG unless it is defined, and its Parser's size depends on it. So one grammar's choice of
// `%define parse.trace` must not reach the next header.
#pragma push_macro("YYDEBUG")
#include "minic.tab.h"
#pragma pop_macro("YYDEBUG")
#pragma push_macro("YYDEBUG")
#include "minidecaf.tab.h"
#pragma pop_macro("YYDEBUG")
#include "sysy.tab.h"

struct yy_buffer_state;

namespace quadc::syntax {
namespace {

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

/// Bison keeps only a token's alias, so the build takes the names from its header.
template <typename Parser, const FlexFunctions& flex>
Reader reader_for(std::initializer_list<std::string_view> names) {
    Vocabulary vocabulary;
    for (TokenKind kind = 0; kind < Parser::YYNTOKENS; ++kind) {
        vocabulary.tokens.push_back(
            {names.begin()[kind], Parser::symbol_name(typename Parser::symbol_kind_type(kind))});
    }
    return {std::move(vocabulary),
            [](const ScanJob& job) -> std::unique_ptr<Scanner> { return std::make_unique<FlexScanner>(job, flex); },
            [](TokenStream& tokens, ast::Builder& builder) {
                BisonLink link(tokens, builder);
                Parser(link, builder).parse();
            }};
}

} // namespace
} // namespace quadc::syntax

/// Declares what Flex defines for a grammar, and defines what Bison declares.
#define QUADC_GENERATED(name)                                                                                          \
    int name##_lex_init_extra(quadc::syntax::Scanner* extra, void** state);                                            \
    yy_buffer_state* name##__scan_buffer(char* buffer, std::size_t size, void* state);                                 \
    int name##_lex(void* state);                                                                                       \
    int name##_lex_destroy(void* state);                                                                               \
    namespace quadc::syntax::name {                                                                                    \
    constexpr FlexFunctions flex{name##_lex_init_extra, name##__scan_buffer, name##_lex, name##_lex_destroy};          \
    void Parser::report_syntax_error(const context&) const {                                                           \
        link.report_error();                                                                                           \
    }                                                                                                                  \
    void Parser::error(const Range&, const std::string& message) {                                                     \
        throw InternalError(message);                                                                                  \
    }                                                                                                                  \
    }

QUADC_GENERATED(sysy)
QUADC_GENERATED(minidecaf)
QUADC_GENERATED(minic)

namespace quadc::syntax {

const Reader& sysy_reader() {
    static const Reader reader = reader_for<sysy::Parser, sysy::flex>({
#include "sysy.names.def"
    });
    return reader;
}

const Reader& minidecaf_reader() {
    static const Reader reader = reader_for<minidecaf::Parser, minidecaf::flex>({
#include "minidecaf.names.def"
    });
    return reader;
}

const Reader& minic_reader() {
    static const Reader reader = reader_for<minic::Parser, minic::flex>({
#include "minic.names.def"
    });
    return reader;
}

} // namespace quadc::syntax
