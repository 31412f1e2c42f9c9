// How MARS reads a line: which signs belong to numbers, what it ignores, and what it refuses.
#include "machines/mips/lines.h"

#include "machines/mips/messages.h"
#include "mips.tab.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::machines::mips {

using TokenKind = Parser::token;

namespace {

bool is_sign(const Token& token) {
    return token.kind == TokenKind::TOKEN_PLUS || token.kind == TokenKind::TOKEN_MINUS;
}

bool is_number(const Token& token) {
    return token.kind == TokenKind::TOKEN_INTEGER || token.kind == TokenKind::TOKEN_REAL;
}

bool lacks_closing_quote(const Token& token) {
    return token.kind == TokenKind::TOKEN_STRING && (token.text.size() < 2 || !token.text.ends_with('"'));
}

} // namespace

/// A sign belongs to the digits just after it, unless an identifier comes before it, as in "table+4". So for MARS, the
/// minus in ".word table, -4" is a token of its own, and an error.
void LineReader::join_signs(Line& line) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < line.size(); ++index) {
        Token token = line[index];
        if (is_sign(token) && is_number(line[index + 1]) && line[index + 1].is_joined &&
            is_digit(line[index + 1].text[0])) {
            const bool is_forgiven = !dialect_.is_strict() && token.kind == TokenKind::TOKEN_MINUS;
            const bool stands_alone = kept > 0 && is_identifier(line[kept - 1]) && !is_forgiven;
            const std::string text = std::string(token.text).append(line[index + 1].text);
            // MARS takes -2147483649 for a real number. Without its rules, it is left for the grammar to negate.
            if (Token number = line[index + 1]; !stands_alone && read_number(number, text) &&
                                                (dialect_.is_strict() || number.kind == line[index + 1].kind)) {
                number.range.begin = std::min(token.range.begin, number.range.begin);
                number.text = joined_texts_.emplace_back(text);
                token = number;
                ++index;
            } else if (!stands_alone && dialect_.is_strict()) {
                diagnostics_.error(token.range, messages::bad_number);
            }
        }
        line[kept++] = token;
    }
    line.resize(kept);
}

void LineReader::revise_for_mars() {
    std::size_t head = 0;
    // A second label is accepted, unless MARS would treat it as an instruction in the data segment and ignore it.
    while (is_label_at(head) &&
           (head == 0 || (!dialect_.is_strict() && (is_identifier(line_[head]) || !assembler_.is_in_data())))) {
        head += 2;
    }
    if (drop_what_mars_ignores(head)) {
        return;
    }
    const std::size_t length = line_.size() - 1 - head;
    const bool is_list = assembler_.is_in_data() && !assembler_.is_directive(line_[head].text);
    if (is_list && length == 4 && line_[head + 2].kind == TokenKind::TOKEN_COLON && is_number(line_[head + 1])) {
        // MARS expects a directive before "value:count", and does not look at what is there.
        line_.erase(line_.begin() + static_cast<std::ptrdiff_t>(head));
    } else if (dialect_.is_strict()) {
        check_for_mars(head);
    }
    if (const auto string = std::ranges::find_if(line_, lacks_closing_quote); string != line_.end()) {
        diagnostics_.warning(string->range, messages::unclosed_string);
    }
}

/// `head` is the index of the first token after the labels. Returns true if the line needs no other checks.
bool LineReader::drop_what_mars_ignores(std::size_t head) {
    const Token first = line_[head];
    const bool is_name = first.kind == TokenKind::TOKEN_NAME;
    const std::string word = is_name && first.text.starts_with('.') ? lower_case(first.text) : "";
    if (word == ".data" || word == ".text") {
        drop_from(head + (line_[head + 1].kind == TokenKind::TOKEN_INTEGER ? 2 : 1));
        return true;
    }
    if (word == ".set" || (!word.empty() && !assembler_.is_directive(word))) {
        const bool is_expected = !dialect_.is_strict() && Assembler::is_note(word);
        if (!is_expected && warned_of_.insert(first.text).second) {
            diagnostics_.warning(first.range, messages::ignored_directive, first.text,
                                 assembler_.suggest_directive(word));
        }
        drop_from(head);
        return true;
    }
    const bool can_be_value = is_identifier(first) || is_number(first) || is_sign(first) ||
                              first.kind == TokenKind::TOKEN_STRING || first.kind == TokenKind::TOKEN_YYerror;
    if (assembler_.is_in_data() && word.empty() && !can_be_value && first.kind != TokenKind::TOKEN_NEWLINE) {
        if (warned_of_.insert("").second) {
            diagnostics_.warning(first.range, messages::ignored_code);
        }
        drop_from(head);
        return true;
    }
    return false;
}

void LineReader::check_for_mars(std::size_t head) {
    const bool is_code = !assembler_.is_in_data() && assembler_.is_instruction(line_[head].text);
    if (is_label_at(head)) {
        return refuse(line_[head].range, messages::second_label, "MARS");
    }
    for (std::size_t index = head; index + 1 < line_.size(); ++index) {
        const Token token = line_[index];
        const bool is_sum = is_code && token.kind == TokenKind::TOKEN_PLUS && index > head + 1 &&
                            line_[index - 1].kind == TokenKind::TOKEN_NAME;
        if (is_sign(token) && !is_sum) {
            return refuse(token.range, messages::stray_sign, "MARS", token.text);
        }
        if (token.kind == TokenKind::TOKEN_COLON && (index != head + 2 || line_.size() != head + 5)) {
            return refuse(token.range, messages::lone_repetition);
        }
        if (index > head && !is_code && token.kind == TokenKind::TOKEN_NAME && assembler_.is_instruction(token.text)) {
            return refuse(token.range, messages::reserved_label, "MARS", token.text);
        }
    }
}

} // namespace quadc::machines::mips
