// The byte-order mark names the encoding, and iconv converts it. Text without a mark keeps its bytes.
#include "support/input.h"

#include "support/failure.h"
#include "support/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace quadc {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::size_t input_piece_bytes = 1 << 14;

/// The encoding that a byte-order mark names, if that is not UTF-8.
const char* wide_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return "UTF-32";
    }
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : nullptr;
}

/// Whether the first two characters are ASCII text in UTF-16, of either byte order.
bool seems_unmarked_utf16(std::string_view bytes) {
    const auto is_character = [](char high, char low) {
        return high == 0 && (low >= ' ' || low == '\n' || low == '\r');
    };
    return bytes.size() >= 4 && ((is_character(bytes[0], bytes[1]) && is_character(bytes[2], bytes[3])) ||
                                 (is_character(bytes[1], bytes[0]) && is_character(bytes[3], bytes[2])));
}

bool has_only_carriage_returns(std::string_view text) {
    return text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos;
}

/// Whether input that begins so can only be converted as a whole.
bool needs_whole_input(std::string_view start) {
    return wide_encoding(start) != nullptr || seems_unmarked_utf16(start) || has_only_carriage_returns(start);
}

std::string decoded_text(std::string bytes, const std::filesystem::path& path) {
    const std::string name = path == "-" ? "standard input" : path.string();
    if (seems_unmarked_utf16(bytes)) {
        throw InputError(fmt::format("{} seems to be UTF-16 without a byte-order mark; save it as UTF-8", name));
    }
    const char* encoding = wide_encoding(bytes);
    if (encoding == nullptr) {
        bytes.erase(0, bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
        return bytes;
    }
    std::optional<std::string> text = to_utf8(std::move(bytes), encoding);
    if (!text) {
        throw InputError(fmt::format("{} has the byte-order mark of {}, but cannot be read as that; save it as UTF-8",
                                     name, encoding));
    }
    return std::move(*text);
}

std::string as_program_input(std::string text) {
    return has_only_carriage_returns(text) ? with_line_feeds(std::move(text)) : std::move(text);
}

std::string next_raw_piece() {
    std::string piece(input_piece_bytes, '\0');
    piece.resize(std::max<ssize_t>(read(STDIN_FILENO, piece.data(), piece.size()), 0));
    return piece;
}

/// Copies what a file or a pipe holds now, and leaves it there. Returns the size, or -1 if it is not known.
ssize_t peek_standard_input(std::string& start) {
    ssize_t count = pread(STDIN_FILENO, start.data(), start.size(), lseek(STDIN_FILENO, 0, SEEK_CUR));
#ifdef __linux__
    if (std::array<int, 2> ends{}; count < 0 && pipe(ends.data()) == 0) {
        count = tee(STDIN_FILENO, ends[1], start.size(), SPLICE_F_NONBLOCK);
        count = count > 0 ? read(ends[0], start.data(), start.size()) : count;
        close(ends[0]);
        close(ends[1]);
    }
#endif
    return count;
}

} // namespace

std::string read_text(const std::filesystem::path& path) {
    return decoded_text(read_file(path), path);
}

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &from, &unread, &to, &room);
        iconv_close(converter);
    }
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string with_line_feeds(std::string text) {
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at)) {
        const std::size_t end = std::min(text.find_first_not_of('\r', at), text.size());
        if (text[end] != '\n') {
            std::fill_n(&text[at], end - at, '\n');
        }
        at = end;
    }
    return text;
}

std::string read_input(const std::filesystem::path& path) {
    return as_program_input(read_text(path));
}

std::string read_input_piece(bool is_first) {
    std::string piece = next_raw_piece();
    if (!is_first || isatty(STDIN_FILENO) != 0) {
        return piece;
    }
    // A pipe may deliver the mark in parts, or the mark alone.
    const auto may_be_only_a_mark = [&] { return utf8_mark.starts_with(piece) || piece == "\xFF" || piece == "\xFE"; };
    for (std::string more = piece; !more.empty() && (may_be_only_a_mark() || needs_whole_input(piece));) {
        more = needs_whole_input(piece) ? read_file("-") : next_raw_piece();
        piece += more;
    }
    return as_program_input(decoded_text(std::move(piece), "-"));
}

bool is_standard_input_plain() {
    if (isatty(STDIN_FILENO) != 0) {
        return true;
    }
    std::string start(input_piece_bytes, '\0');
    const ssize_t count = peek_standard_input(start);
    start.resize(std::max<ssize_t>(count, 0));
    const bool may_have_mark = start.find_first_of("\xEF\xFE\xFF") == 0;
    return count >= 0 && !may_have_mark && !needs_whole_input(start);
}

} // namespace quadc
