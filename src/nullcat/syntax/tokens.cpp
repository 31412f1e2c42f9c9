// Filters the scanner's tokens for the parser, deciding which line breaks count.
#include "nullcat/syntax/tokens.h"

#include "nullcat.tab.h"
#include "nullcat/messages.h"
#include "support/text.h"
#include "syntax/bison_reader.h"

#include <utility>

namespace quadc::nullcat {
namespace {

bool is_keyword(int kind) {
    return kind >= Parser::token::ANNOTATION && kind <= Parser::token::WHILE;
}

} // namespace

Token TokenStream::next() {
    match_bracket(latest_);
    Token token = significant_token();
    if (latest_.kind == Parser::token::DOT && is_keyword(token.kind)) {
        token.kind = Parser::token::NAME;
    }
    if (report_gbk(token)) {
        token.kind = Parser::token::YYerror;
    } else if (token.kind == Parser::token::YYUNDEF) {
        report_stray(token.range);
        token.kind = Parser::token::YYerror;
    }
    before_previous_ = std::exchange(previous_, std::exchange(latest_, token));
    return token;
}

std::optional<Token> TokenStream::open_bracket() const {
    return open_brackets_.empty() ? std::nullopt : std::optional(open_brackets_.back());
}

bool TokenStream::is_before(char character) const {
    const std::size_t next = source_.text().find_first_not_of(" \t", latest_.range.end);
    return next != std::string_view::npos && source_.text()[next] == character;
}

Token TokenStream::significant_token() {
    if (waiting_) {
        return *std::exchange(waiting_, std::nullopt);
    }
    const Token first = scanner_.next();
    if (first.kind != Parser::token::NL) {
        return first;
    }
    Token after = scanner_.next();
    while (after.kind == Parser::token::NL) {
        after = scanner_.next();
    }
    const bool among_statements = open_brackets_.empty() || open_brackets_.back().kind == Parser::token::LEFT_BRACE;
    const bool continues = after.kind == Parser::token::ELSE || after.kind == Parser::token::DOT;
    if (among_statements && latest_can_end_statement() && !continues) {
        waiting_ = after;
        return first;
    }
    return after;
}

bool TokenStream::latest_can_end_statement() const {
    using enum Parser::token::token_kind_type;
    constexpr int last_tokens[] = {NAME,  INTEGER,  LONG,         DOUBLE,      CHAR,          STRING,
                                   TRUE,  FALSE,    NULL_LITERAL, THIS,        PRINTLN,       RETURN,
                                   BREAK, CONTINUE, GREATER,      RIGHT_BRACE, RIGHT_BRACKET, RIGHT_PARENTHESIS};
    return has(last_tokens, latest_.kind) || (latest_.kind == STAR && previous_.kind == DOT);
}

void TokenStream::match_bracket(Token token) {
    using enum Parser::token::token_kind_type;
    if (token.kind == LEFT_PARENTHESIS || token.kind == LEFT_BRACE || token.kind == LEFT_BRACKET) {
        open_brackets_.push_back(token);
    }
    const bool closes = token.kind == RIGHT_PARENTHESIS || token.kind == RIGHT_BRACE || token.kind == RIGHT_BRACKET;
    if (closes && !open_brackets_.empty()) {
        open_brackets_.pop_back();
    }
}

/// A quote that is left open may be so because a GBK character seemed to escape the closing one.
bool TokenStream::report_gbk(Token token) {
    const std::string_view text = source_.text(token.range);
    if (text == "\"" || text == "'") {
        const std::size_t line_end = source_.text().find_first_of("\r\n", token.range.begin);
        token.range.end = static_cast<Offset>(std::min(line_end, source_.text().size()));
    }
    return (text.starts_with('"') || text.starts_with('\'')) && gbk_.report_hidden('\\', token.range, diagnostics_);
}

void TokenStream::report_stray(Range range) {
    const std::string_view text = source_.text(range);
    if (text.starts_with("/*")) {
        diagnostics_.error({range.begin, range.begin + 2}, messages::unclosed_comment);
    } else if (text == "\"" || text == "'") {
        diagnostics_.error(range, messages::unclosed_quote, text);
    } else if (text.front() >= '0' && text.front() <= '9') {
        diagnostics_.error(range, messages::malformed_number, text);
    } else {
        const StrayCharacter stray = describe_stray(source_.text().substr(range.begin));
        diagnostics_.error({range.begin, range.begin + static_cast<Offset>(stray.length)}, messages::stray,
                           stray.description);
    }
}

std::vector<Token> scan(const Source& source, Diagnostics& diagnostics) {
    TokenStream stream(source, diagnostics);
    std::vector<Token> tokens;
    for (Token token = stream.next(); token.kind != Parser::token::YYEOF && token.kind != Parser::token::YYerror;
         token = stream.next()) {
        tokens.push_back(token);
    }
    return tokens;
}

const syntax::Vocabulary& vocabulary() {
    static const syntax::Vocabulary names = syntax::vocabulary_of<Parser>();
    return names;
}

} // namespace quadc::nullcat
