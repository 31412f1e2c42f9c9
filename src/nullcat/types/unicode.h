// The JVM's two encodings of text: strings are UTF-16, and class files hold them as "modified UTF-8" (JVMS 4.4.7).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace quadc::nullcat {

/// Nothing if the text is not UTF-8.
std::optional<std::u16string> to_utf16(std::string_view text);

/// Encodes each UTF-16 unit on its own, and zero as two bytes.
std::string to_modified_utf8(std::u16string_view text);

/// Modified UTF-8 as a string literal, with Java's escapes for everything but printable ASCII.
std::string java_quoted(std::string_view modified_utf8);

} // namespace quadc::nullcat
