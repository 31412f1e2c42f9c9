// Drives the generated parser over one file's tokens.
#include "nullcat/syntax/reader.h"

#include "nullcat.tab.h"
#include "nullcat/messages.h"
#include "nullcat/syntax/common_mistakes.h"
#include "support/failure.h"
#include "support/limits.h"
#include "support/text.h"

#include <utility>

namespace quadc::nullcat {
namespace {

/// More than one level of nesting can leave on the stack, as `a || b && c == d < e + f * g.h(i,` does.
constexpr std::size_t symbols_per_level = 32;

/// Names what could come next, leaving out the many tokens that would merely go on with an expression or a type.
std::string describe_expected(std::span<const int> expected) {
    using enum Parser::token::token_kind_type;
    if (has(expected, WHILE)) {
        return "a statement";
    }
    if (has(expected, NEW)) {
        return "an expression";
    }
    if (has(expected, FN)) {
        return "a declaration";
    }
    if (has(expected, INTEGER)) {
        return "a literal";
    }
    if (has(expected, SEMICOLON)) {
        return "a line break or ';'";
    }
    const bool after_operand = has(expected, PLUS) || has(expected, OR);
    std::string text;
    for (const int kind : expected) {
        const bool goes_on = kind == DOT || kind == LESS;
        const bool closes = kind == RIGHT_PARENTHESIS || kind == RIGHT_BRACKET || kind == COMMA;
        if (after_operand ? closes : !goes_on) {
            text += text.empty() ? "" : " or ";
            text += kind == NAME ? "a name" : fmt::format("'{}'", symbol_name(kind));
        }
    }
    return text;
}

} // namespace

int Reader::next_token(Range& range, std::size_t stack_height) {
    record_shift();
    const Token token = tokens_.next();
    if (stack_height > symbols_per_level * limits::nesting) {
        throw NestedTooDeeply{token.range};
    }
    if (is_followed_ && token.kind != Parser::token::YYEOF) {
        unshifted_ = token;
    }
    range = token.range;
    return token.kind;
}

Outline& Reader::parse_tree() {
    return listeners_.parse_tree != nullptr ? *listeners_.parse_tree : own_parse_tree_;
}

/// The symbols on top of the parser's stack, as the grammar's rules spell them.
std::string Reader::top_symbols(std::size_t count) const {
    std::string text;
    for (const Symbol& symbol : std::span(stack_).last(std::min(count, stack_.size()))) {
        const bool is_quoted = symbol.kind > Parser::token::STRING && symbol.kind < Parser::YYNTOKENS;
        text += text.empty() ? "" : " ";
        text += is_quoted ? fmt::format("\"{}\"", symbol_name(symbol.kind)) : std::string(token_name(symbol.kind));
    }
    return text;
}

void Reader::tell(std::string_view action, std::string_view what, Offset position) const {
    constexpr std::size_t shown = 6;
    if (listeners_.trace) {
        const std::string_view more = stack_.size() > shown ? "... " : "";
        listeners_.trace({action, fmt::format("{:<7}{:<56} | {}{}", action, what, more, top_symbols(shown)), position});
    }
}

void Reader::record_shift() {
    if (!unshifted_) {
        return;
    }
    const Token token = *std::exchange(unshifted_, std::nullopt);
    const std::string name(token_name(token.kind));
    const std::string_view spelling = token_text(token, source_);
    stack_.push_back({token.kind, parse_tree().nodes.add({name, std::string(spelling), token.range})});
    tell("shift", name + " " + printable(spelling), token.range.begin);
}

void Reader::record_reduction(int symbol, int length, Range range, bool has_lookahead) {
    if (!has_lookahead) {
        record_shift();
    }
    OutlineNode node{std::string(symbol_name(symbol)), "", range};
    for (const Symbol& part : std::span(stack_).last(length)) {
        node.children.push_back(part.node);
    }
    const std::string rule = node.label + ": " + (length == 0 ? "%empty" : top_symbols(length));
    stack_.resize(stack_.size() - length);
    parse_tree().root = parse_tree().nodes.add(std::move(node));
    stack_.push_back({symbol, parse_tree().root});
    tell("reduce", rule, range.begin);
}

std::string Reader::describe(Token token) const {
    if (token.kind == Parser::token::YYEOF || token.kind == Parser::token::NL) {
        return token.kind == Parser::token::NL ? "the end of the line" : "the end of the file";
    }
    constexpr std::size_t longest_shown = 40;
    return "'" + printable(source_.text(token.range).substr(0, longest_shown)) + "'";
}

void Reader::report_unexpected(Token found, std::span<const int> expected) {
    tell("error", fmt::format("{} {}", token_name(found.kind), printable(token_text(found, source_))),
         found.range.begin);
    if (report_slip(tokens_, expected, source_, diagnostics_)) {
        return;
    }
    // A missing closer is best shown where it belongs, which may be lines before the token that gives it away.
    const std::optional<Token> bracket = tokens_.open_bracket();
    const Offset gap = tokens_.previous().range.end;
    const bool at_end = found.kind == Parser::token::YYEOF;
    const bool lacks_closer =
        bracket && has(expected, bracket->kind + 1) && (at_end || bracket->kind != Parser::token::LEFT_BRACE);
    const bool is_later_line = source_.line_of(gap) != source_.line_of(found.range.begin);
    const Range place = at_end || (lacks_closer && is_later_line) ? Range{gap, gap} : found.range;
    const std::string wanted =
        lacks_closer && at_end ? fmt::format("'{}'", symbol_name(bracket->kind + 1)) : describe_expected(expected);
    Diagnostic& error = diagnostics_.error(place, messages::unexpected, wanted, describe(found));
    if (lacks_closer && (at_end || is_later_line)) {
        error.note(bracket->range, messages::opened_here, symbol_name(bracket->kind));
    }
}

void Parser::report_syntax_error(const context& state) const {
    std::array<symbol_kind_type, YYNTOKENS> kinds{};
    const int count = state.expected_tokens(kinds.data(), YYNTOKENS);
    reader.report_unexpected({state.token(), state.location()}, std::vector<int>(kinds.begin(), kinds.begin() + count));
}

void Parser::error(const Range& /*range*/, const std::string& message) {
    throw InternalError("the NullCat parser failed: " + message);
}

Tree parse(const Source& source, Diagnostics& diagnostics, const ParseListeners& listeners) {
    Tree tree{.source = &source};
    TreeBuilder builder(tree);
    Reader reader(source, diagnostics, listeners);
    try {
        if (Parser(reader, builder).parse() != 0) {
            tree.root = {};
        } else {
            reader.tell("accept", "", static_cast<Offset>(source.text().size()));
        }
    } catch (const NestedTooDeeply& excess) {
        diagnostics.error(excess.range, messages::nested_too_deeply, limits::nesting);
    }
    return tree;
}

} // namespace quadc::nullcat
