// Prints sets of bytes.
#include "lab/common/bytes.h"

#include "lab/common/c_code.h"

namespace quadc::lab::grammar {
namespace {

std::string byte_text(std::size_t byte) {
    const std::string literal = character_literal(static_cast<char>(byte));
    return byte == ' ' ? "␣" : byte == '\'' ? "'" : literal.substr(1, literal.size() - 2);
}

} // namespace

std::string set_text(const ByteSet& bytes) {
    const bool is_negated = bytes.count() > bytes.size() / 2;
    const ByteSet listed = is_negated ? ~bytes : bytes;
    std::string text;
    for (std::size_t first = 0; first < listed.size(); ++first) {
        if (listed[first]) {
            std::size_t last = first;
            while (last + 1 < listed.size() && listed[last + 1]) {
                ++last;
            }
            text += byte_text(first) + (last > first + 1 ? "-" : "") + (last > first ? byte_text(last) : "");
            first = last;
        }
    }
    return bytes.all() ? "any" : bytes.count() == 1 ? text : (is_negated ? "[^" : "[") + text + "]";
}

std::string bytes_by_legibility() {
    std::string bytes = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ \n";
    for (int offset = 0; offset < 256; ++offset) {
        if (const auto byte = static_cast<char>('!' + offset); bytes.find(byte) == not_found) {
            bytes += byte;
        }
    }
    return bytes;
}

} // namespace quadc::lab::grammar
