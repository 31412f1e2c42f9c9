// How SPIM reads a line: its named constants, its sums, and what it refuses.
#include "machines/mips/lines.h"

#include "machines/mips/messages.h"
#include "mips.tab.h"

namespace quadc::machines::mips {

using TokenKind = Parser::token;

void LineReader::revise_for_spim() {
    for (Token& token : line_) {
        const auto constant = token.kind == TokenKind::TOKEN_NAME ? constants_.find(token.text) : constants_.end();
        if (constant != constants_.end()) {
            token = {TokenKind::TOKEN_INTEGER, token.range, {}, constant->second};
        }
    }
    if (is_identifier(line_[0]) && line_[1].kind == TokenKind::TOKEN_EQUALS &&
        line_[2].kind == TokenKind::TOKEN_INTEGER) {
        constants_[line_[0].text] = line_[2].value;
        line_.erase(line_.begin(), line_.begin() + 3);
    }
    const std::size_t head = is_label_at(0) ? 2 : 0;
    if (assembler_.is_instruction(line_[head].text)) {
        fold_sums(head);
    }
    check_for_spim(head);
}

/// An instruction's operand may be "4+8", "4-8" or "table - 4". In "table-4" the minus belongs to the number.
void LineReader::fold_sums(std::size_t head) {
    for (std::size_t index = head + 1; index + 2 < line_.size(); ++index) {
        Token& left = line_[index];
        Token& middle = line_[index + 1];
        Token& right = line_[index + 2];
        const auto after = line_.begin() + static_cast<std::ptrdiff_t>(index) + 1;
        if (left.kind == TokenKind::TOKEN_NAME && middle.kind == TokenKind::TOKEN_MINUS &&
            right.kind == TokenKind::TOKEN_INTEGER) {
            middle.kind = TokenKind::TOKEN_PLUS;
            right.value = 0 - right.value;
            index += 2;
        } else if (left.kind == TokenKind::TOKEN_INTEGER && middle.kind == TokenKind::TOKEN_PLUS &&
                   right.kind == TokenKind::TOKEN_INTEGER) {
            left.value += right.value;
            line_.erase(after, after + 2);
        } else if (left.kind == TokenKind::TOKEN_INTEGER && middle.kind == TokenKind::TOKEN_INTEGER &&
                   as_signed(static_cast<Word>(middle.value)) < 0) {
            left.value += middle.value;
            line_.erase(after);
        }
    }
}

void LineReader::check_for_spim(std::size_t head) {
    const bool is_code = assembler_.is_instruction(line_[head].text);
    if (is_label_at(head)) {
        return refuse(line_[head].range, messages::second_label, "SPIM");
    }
    if (line_[head].kind == TokenKind::TOKEN_NAME && line_[head + 1].kind == TokenKind::TOKEN_COLON) {
        return refuse(line_[head + 1].range, messages::stray_sign, "SPIM", ":");
    }
    for (std::size_t index = 0; index + 1 < line_.size(); ++index) {
        const Token token = line_[index];
        const bool is_sum = is_code && index > head + 1 && line_[index - 1].kind == TokenKind::TOKEN_NAME;
        if (token.kind == TokenKind::TOKEN_MINUS || (token.kind == TokenKind::TOKEN_PLUS && !is_sum)) {
            return refuse(token.range, messages::stray_sign, "SPIM", token.text);
        }
        if (index != head && token.kind == TokenKind::TOKEN_NAME && assembler_.is_instruction(token.text)) {
            return refuse(token.range, messages::reserved_label, "SPIM", token.text);
        }
        if (token.kind == TokenKind::TOKEN_REGISTER && token.value == reg::at && !assembler_.may_name_at()) {
            return refuse(token.range, messages::reserved_register);
        }
    }
}

} // namespace quadc::machines::mips
