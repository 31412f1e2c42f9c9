// Collects the tokens of one line at a time, for mars_lines.cpp or spim_lines.cpp to revise.
#include "machines/mips/lines.h"

#include "machines/common/services.h"
#include "machines/mips/literals.h"
#include "mips.tab.h"

#include <bit>

namespace quadc::machines::mips {

using TokenKind = Parser::token;

bool read_number(Token& token, std::string_view text) {
    const std::optional<Word> integer = integer_value(text);
    const std::optional<double> real = integer ? std::nullopt : java_real<double>(text);
    if (integer || real) {
        token.kind = integer ? TokenKind::TOKEN_INTEGER : TokenKind::TOKEN_REAL;
        token.value = integer ? *integer : std::bit_cast<std::uint64_t>(*real);
    }
    return integer || real;
}

LineReader::LineReader(std::function<Token()> scan, Assembler& assembler)
    : scan_(std::move(scan)), assembler_(assembler), diagnostics_(assembler.diagnostics()),
      dialect_(assembler.dialect()) {
    if (dialect_.is_spim()) {
        return;
    }
    constexpr TokenKinds kinds{TokenKind::TOKEN_END,   TokenKind::TOKEN_NEWLINE, TokenKind::TOKEN_NAME,
                               TokenKind::TOKEN_COLON, TokenKind::TOKEN_OPEN,    TokenKind::TOKEN_CLOSE};
    MacroRules rules{.revise = [this](Line& line) { join_signs(line); }, .ignores_short_eqv = true};
    if (dialect_.is_strict()) {
        rules.is_reserved = [this](std::string_view name) {
            return assembler_.is_instruction(name) || assembler_.is_directive(name);
        };
    }
    macros_.emplace(scan_, kinds, diagnostics_, std::move(rules));
}

Token LineReader::next() {
    if (next_ == line_.size()) {
        next_ = 0;
        if (!read_line()) {
            return end_;
        }
        dialect_.is_spim() ? revise_for_spim() : revise_for_mars();
    }
    return line_[next_++];
}

bool LineReader::read_line() {
    line_.clear();
    while (line_.empty() || line_.back().kind != TokenKind::TOKEN_NEWLINE) {
        Token token = macros_ ? macros_->next() : scan_();
        if (token.kind == TokenKind::TOKEN_END) {
            end_ = token;
            if (line_.empty()) {
                return false;
            }
            token.kind = TokenKind::TOKEN_NEWLINE;
        }
        line_.push_back(token);
    }
    return true;
}

/// Whether it is a name that is not an instruction, a directive or a macro's parameter.
bool LineReader::is_identifier(const Token& token) const {
    return token.kind == TokenKind::TOKEN_NAME && !token.text.starts_with('%') &&
           !assembler_.is_instruction(token.text) && !assembler_.is_directive(token.text);
}

bool LineReader::is_label_at(std::size_t index) const {
    const Token& token = line_[index];
    return token.kind == TokenKind::TOKEN_NAME && line_[index + 1].kind == TokenKind::TOKEN_COLON &&
           !token.text.starts_with('%') && !assembler_.is_directive(token.text);
}

/// The newline stays.
void LineReader::drop_from(std::size_t index) {
    line_.erase(line_.begin() + static_cast<std::ptrdiff_t>(index), line_.end() - 1);
}

} // namespace quadc::machines::mips
