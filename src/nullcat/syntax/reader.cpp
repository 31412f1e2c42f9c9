// Drives the generated parser over one file's tokens.
#include "nullcat/syntax/reader.h"

#include "nullcat.tab.h"
#include "nullcat/messages.h"
#include "nullcat/syntax/common_mistakes.h"
#include "nullcat/syntax/parse.h"
#include "syntax/bison_reader.h"
#include "syntax/messages.h"
#include "syntax/parse_events.h"
#include "syntax/wording.h"

namespace quadc::nullcat {
namespace {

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
            text += kind == NAME ? "a name" : fmt::format("'{}'", vocabulary()[kind].alias);
        }
    }
    return text;
}

/// A node's range begins at its first token, and not at an empty node before that.
Outline parse_tree_of(const syntax::ParseLog& log, const Source& source) {
    Outline tree = syntax::parse_tree(log, vocabulary(), source);
    for (OutlineNode& node : tree.nodes) {
        const auto has_text = [&](OutlineId child) { return !source.text(tree.nodes[child].range).empty(); };
        if (const auto first = std::ranges::find_if(node.children, has_text); first != node.children.end()) {
            node.range.begin = tree.nodes[*first].range.begin;
        }
    }
    return tree;
}

} // namespace

void Reader::report(Range place, std::string_view text) {
    diagnostics_.error(place, syntax::messages::from_action, text);
}

void Reader::report_failure() {
    record_error();
    if (!diagnostics_.has_errors()) {
        report(first_error()->range, syntax::messages::rejected_silently);
    }
}

void Reader::report_unexpected(std::span<const int> expected) {
    const Token found = lookahead();
    if (report_common_mistake(tokens_, expected, source_, diagnostics_)) {
        return;
    }
    // A missing bracket is best shown where it belongs, which may be lines before the token that gives it away.
    const std::optional<Token> bracket = tokens_.open_bracket();
    const Offset gap = tokens_.previous().range.end;
    const bool at_end = found.kind == Parser::token::YYEOF;
    const bool is_unclosed =
        bracket && has(expected, bracket->kind + 1) && (at_end || bracket->kind != Parser::token::LEFT_BRACE);
    const bool is_later_line = source_.line_of(gap) != source_.line_of(found.range.begin);
    const Range place = at_end || (is_unclosed && is_later_line) ? Range{gap, gap} : found.range;
    const std::string wanted = is_unclosed && at_end ? fmt::format("'{}'", vocabulary()[bracket->kind + 1].alias)
                                                     : describe_expected(expected);
    const std::string seen = found.kind == Parser::token::NL ? "the end of the line" : describe_found(found, source_);
    Diagnostic& error = diagnostics_.error(place, messages::unexpected, wanted, seen);
    if (is_unclosed && (at_end || is_later_line)) {
        error.note(bracket->range, messages::opened_here, vocabulary()[bracket->kind].alias);
    }
}

void Parser::report_syntax_error(const context& state) const {
    link.report_unexpected(syntax::expected_tokens<Parser>(state));
}

void Parser::error(const Range& place, const std::string& message) {
    link.report(place, message);
}

Tree parse(const Source& source, Diagnostics& diagnostics, const ParseListeners& listeners) {
    Tree tree{.source = &source};
    TreeBuilder builder(tree);
    syntax::ParseLog log;
    Reader reader(source, diagnostics, listeners.trace || listeners.parse_tree != nullptr ? &log : nullptr);
    try {
        if (Parser(reader, builder).parse() != 0 || diagnostics.has_errors() || reader.first_error()) {
            tree.root = {};
        }
    } catch (const NestedTooDeeply& excess) {
        diagnostics.error(excess.range, messages::nested_too_deeply, limits::nesting);
    }
    if (!tree.root) {
        reader.report_failure();
    } else if (listeners.parse_tree != nullptr) {
        *listeners.parse_tree = parse_tree_of(log, source);
    }
    if (listeners.trace) {
        syntax::replay(log, vocabulary(), source, listeners.trace);
    }
    return tree;
}

} // namespace quadc::nullcat
