// GBK is the usual encoding of Chinese text on Windows. The second byte of a GBK character can equal an ASCII
// character, such as `\` or `}`, and a scanner that reads bytes would take it for that. This finds such bytes.
#pragma once

#include "support/range.h"

#include <optional>

namespace quadc {

class Diagnostics;
class Source;

class GbkCheck {
public:
    explicit GbkCheck(const Source& source) : source_(source) {}

    /// Reports an error, and returns true, if a `symbol` in that text may be the second byte of a GBK character.
    /// That is never so in a UTF-8 file.
    bool report_hidden(char symbol, Range range, Diagnostics& diagnostics);

private:
    bool is_utf8();

    const Source& source_;
    std::optional<bool> is_utf8_;
};

} // namespace quadc
