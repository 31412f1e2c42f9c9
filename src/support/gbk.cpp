// Reads text as GBK, in which a byte from 0x81 to 0xFE begins a character of two bytes.
#include "support/gbk.h"

#include "support/diagnostics.h"
#include "support/text.h"

namespace quadc {
namespace {

constexpr Message hidden_in_gbk{"this looks like a GBK character whose second byte is '{}'; save the file as UTF-8"};

} // namespace

bool GbkCheck::report_hidden(char symbol, Range range, Diagnostics& diagnostics) {
    const std::string_view text = source_.text();
    for (Offset at = range.begin; at + 1 < range.end; ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte < 0x81 || byte > 0xFE) {
            continue;
        }
        if (text[at + 1] == symbol && !is_utf8()) {
            diagnostics.error({at, at + 2}, hidden_in_gbk, symbol);
            return true;
        }
        ++at;
    }
    return false;
}

bool GbkCheck::is_utf8() {
    if (!is_utf8_) {
        std::string_view rest = source_.text();
        while (const std::optional<CodePoint> first = rest.empty() ? std::nullopt : first_code_point(rest)) {
            rest.remove_prefix(first->length);
        }
        is_utf8_ = rest.empty();
    }
    return *is_utf8_;
}

} // namespace quadc
