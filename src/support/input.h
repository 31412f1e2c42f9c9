// Reads a program's input, its expected output and other data, in the forms in which editors and shells save text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace quadc {

/// A file, or standard input for "-", without its byte-order mark and converted to UTF-8 if that names another
/// encoding. Throws InputError if it is damaged, or seems to be UTF-16 but has no mark.
std::string read_text(const std::filesystem::path& path);

/// Text in an encoding that iconv knows, as UTF-8. Nothing if it is not valid in that encoding.
std::optional<std::string> to_utf8(std::string bytes, const char* encoding);

/// The text with a line feed for each carriage return that ends a line by itself.
std::string with_line_feeds(std::string text);

/// A program's input. As `read_text`, and if all its lines end with a carriage return they end with a line feed.
std::string read_input(const std::filesystem::path& path);

/// The next piece of standard input, converted as by `read_input`. Empty at the end. Plain input is returned as soon as
/// it arrives, so a program can hold a dialogue.
std::string read_input_piece(bool is_first);

/// Whether standard input is known to need no conversion. This neither waits for it nor consumes it.
bool is_standard_input_plain();

} // namespace quadc
