// Builds a text from very many short pieces, as the printers of quadruples and of assembly code do.
// Adding a piece to a std::string or to fmt's buffer is a call with several tests. Here it is one test and a copy.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace quadc {

class TextBuffer {
public:
    void append(char letter) {
        *room_for(1) = letter;
        ++size_;
    }

    /// The piece must not be a part of this buffer.
    void append(std::string_view piece) {
        std::ranges::copy(piece, room_for(piece.size()));
        size_ += piece.size();
    }

    void append_number(std::int64_t number) {
        constexpr std::size_t longest_number = 20;
        char* const start = room_for(longest_number);
        size_ += static_cast<std::size_t>(std::to_chars(start, start + longest_number, number).ptr - start);
    }

    /// Drops all but the first `size` bytes.
    void truncate(std::size_t size) { size_ = std::min(size_, size); }

    std::size_t size() const { return size_; }

    /// Valid until the next piece is added.
    std::string_view view() const { return {storage_.data(), size_}; }

private:
    char* room_for(std::size_t count) {
        if (size_ + count > storage_.size()) [[unlikely]] {
            grow(size_ + count);
        }
        return storage_.data() + size_;
    }

    void grow(std::size_t least_size);

    std::string storage_; ///< the text, and then room for more
    std::size_t size_ = 0;
};

} // namespace quadc
