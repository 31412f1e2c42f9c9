// Tells the two styles apart, and brings the tokens of either to the parser.
#include "machines/riscv/tokens.h"

#include "riscv.tab.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace quadc::machines::riscv {
namespace {

using Terminals = Parser::token;

constexpr TokenKinds macro_token_kinds{Terminals::TOKEN_END,   Terminals::TOKEN_NEWLINE, Terminals::TOKEN_NAME,
                                       Terminals::TOKEN_COLON, Terminals::TOKEN_OPEN,    Terminals::TOKEN_CLOSE,
                                       Terminals::TOKEN_COMMA};

bool is_literal(const Token& token) {
    return token.kind == Terminals::TOKEN_INTEGER || token.kind == Terminals::TOKEN_REAL ||
           token.kind == Terminals::TOKEN_STRING;
}

/// Whether a new operand begins at `next`. RARS has no subtraction, so "1 -2" is two operands.
bool begins_operand(const Token& before, const Token& next) {
    if (!is_literal(before) && before.kind != Terminals::TOKEN_NAME && before.kind != Terminals::TOKEN_CLOSE) {
        return false;
    }
    switch (next.kind) {
    case Terminals::TOKEN_OPEN: return find_register(before.text) || find_float_register(before.text);
    case Terminals::TOKEN_MINUS: return is_literal(before) || find_register(before.text);
    default: return is_literal(next) || next.kind == Terminals::TOKEN_NAME || next.kind == Terminals::TOKEN_MODIFIER;
    }
}

/// Linux has these numbers too, but for services that no compiler's code uses.
bool is_service_of_rars(std::uint64_t number) {
    constexpr std::uint64_t linux_openat = 56;
    constexpr std::uint64_t rars_open = 1024;
    return number > 0 && (number < linux_openat || number == rars_open);
}

/// What a file's lines tell about its style.
struct StyleEvidence {
    bool has_entry_point = false;
    bool has_main = false;
    bool has_system_call = false;
    bool has_service_of_rars = false;
    bool omits_comma = false;
    std::uint64_t service = 0; ///< the latest constant put in a7

    void read(std::span<const Token> line) {
        for (; line.size() >= 2 && line[1].kind == Terminals::TOKEN_COLON; line = line.subspan(2)) {
            has_main = has_main || line[0].text == "main";
        }
        if (line.empty()) {
            return;
        }
        const std::string mnemonic = lower_case(line[0].text);
        omits_comma = omits_comma || (line.size() > 2 && !mnemonic.starts_with('.') && find_register(line[1].text) &&
                                      (line[2].kind == Terminals::TOKEN_NAME || is_literal(line[2])));
        if (mnemonic == ".globl" || mnemonic == ".global") {
            has_entry_point = has_entry_point || std::ranges::any_of(line, [](const Token& token) {
                                  return token.text == "main" || token.text == "_start";
                              });
        } else if (mnemonic == "ecall") {
            has_system_call = true;
            has_service_of_rars = has_service_of_rars || is_service_of_rars(service);
        } else if (line.size() > 2 && find_register(line[1].text) == reg::a7) {
            service = line.back().kind == Terminals::TOKEN_INTEGER ? line.back().value : 0;
        }
    }
};

} // namespace

TokenStream::TokenStream(const Scan& scan, Style style, Diagnostics& diagnostics)
    : style_(style), macros_(scan, macro_token_kinds, diagnostics), repeater_(scan, diagnostics) {}

Token TokenStream::next() {
    if (style_ == Style::Rars) {
        if (next_in_line_ == line_.size()) {
            read_rars_line();
        }
        return line_[next_in_line_++];
    }
    return repeater_.next();
}

void TokenStream::read_rars_line() {
    line_.clear();
    next_in_line_ = 0;
    std::size_t statement = 0; // where it begins, after the labels
    bool has_comma = false;
    while (line_.empty() ||
           (line_.back().kind != Terminals::TOKEN_NEWLINE && line_.back().kind != Terminals::TOKEN_END)) {
        const Token token = macros_.next();
        if (token.kind == Terminals::TOKEN_COMMA) {
            has_comma = true;
            continue;
        }
        const bool follows_comma = std::exchange(has_comma, false) && token.kind != Terminals::TOKEN_NEWLINE;
        if (line_.size() == statement && (is_literal(token) || token.kind == Terminals::TOKEN_MINUS)) {
            line_.push_back({Terminals::TOKEN_MORE, token.range});
        } else if (line_.size() == statement + 1 && token.kind == Terminals::TOKEN_COLON) {
            statement += 2;
        } else if (line_.size() > statement + 1 && (follows_comma || begins_operand(line_.back(), token))) {
            line_.push_back({Terminals::TOKEN_COMMA, token.range});
        }
        line_.push_back(token);
    }
}

Style style_of(const Source& source) {
    if (source.text().find(".end_macro") != std::string_view::npos) {
        return Style::Rars;
    }
    StyleEvidence evidence;
    Diagnostics ignored;
    with_scanner(source, ignored, [&](const Scan& scan) {
        MacroExpander tokens(scan, macro_token_kinds, ignored); // a system call's number may be a name from .eqv
        std::vector<Token> line;
        for (Token token = tokens.next(); token.kind != Terminals::TOKEN_END; token = tokens.next()) {
            if (token.kind == Terminals::TOKEN_NEWLINE) {
                evidence.read(line);
                line.clear();
            } else {
                line.push_back(token);
            }
        }
    });
    // A `main` that can only return needs the library to call it, even if the file has forgotten to make it global.
    const bool is_called = evidence.has_entry_point || (evidence.has_main && !evidence.has_system_call);
    const bool has_gnu_macros = source.text().find(".endm") != std::string_view::npos;
    const bool needs_rars =
        evidence.has_service_of_rars || (evidence.has_system_call && evidence.omits_comma && evidence.has_main);
    return needs_rars || (!is_called && !has_gnu_macros) ? Style::Rars : Style::Gnu;
}

Object assemble(const Source& source, Width width, Style style, Diagnostics& diagnostics,
                std::string_view architecture) {
    Assembler assembler(width, style, architecture, diagnostics);
    with_scanner(source, diagnostics, [&](const Scan& scan) {
        TokenStream tokens(scan, style, diagnostics);
        Parser(tokens, assembler).parse();
    });
    return assembler.finish();
}

} // namespace quadc::machines::riscv
