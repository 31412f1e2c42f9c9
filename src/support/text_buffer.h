// Text that is built from very many small pieces. It is like std::string, but an append that fits is done in line.
#pragma once

#include "support/short_text.h"

#include <charconv>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace quadc {

/// Takes a long text piece by piece, so that nobody need hold all of it.
using TextSink = std::function<void(std::string_view piece)>;

class TextBuffer {
public:
    TextBuffer() = default;
    TextBuffer(const TextBuffer&) = delete;
    TextBuffer& operator=(const TextBuffer&) = delete;

    [[gnu::always_inline]] TextBuffer& operator+=(char byte) {
        *extend(1, 1) = byte;
        return *this;
    }

    [[gnu::always_inline]] TextBuffer& operator+=(std::string_view text) {
        std::string::traits_type::copy(extend(text.size(), text.size()), text.data(), text.size());
        return *this;
    }

    [[gnu::always_inline]] void append(const ShortText& text) {
        std::string::traits_type::copy(extend(text.size(), text.room().size()), text.room().data(), text.room().size());
    }

    void append_number(std::int64_t number) {
        constexpr std::size_t longest = 20;
        char* const first = extend(0, longest);
        end_ = std::to_chars(first, first + longest, number).ptr;
    }

    std::size_t size() const { return end_ - bytes_.get(); }
    std::string_view view() const { return {bytes_.get(), size()}; }

    /// Keeps the first `size` bytes, and the room for the rest.
    void truncate(std::size_t size) { end_ = bytes_.get() + size; }

    void swap(TextBuffer& other) noexcept {
        std::swap(bytes_, other.bytes_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

private:
    /// Lengthens the text by `count` bytes, and gives the first of them, from where `room` bytes may be written.
    /// The end moves before the bytes are stored: a `char*` may point anywhere, so afterwards it would be read again.
    [[gnu::always_inline]] char* extend(std::size_t count, std::size_t room) {
        if (static_cast<std::size_t>(limit_ - end_) < room) [[unlikely]] {
            grow(room);
        }
        return std::exchange(end_, end_ + count);
    }

    /// The spare room is left untouched, so that the system need not supply its pages.
    [[gnu::noinline]] void grow(std::size_t room) {
        const std::size_t capacity = 2 * (size() + room) + 32;
        auto larger = std::make_unique_for_overwrite<char[]>(capacity);
        end_ = larger.get() + view().copy(larger.get(), size());
        limit_ = larger.get() + capacity;
        bytes_ = std::move(larger);
    }

    std::unique_ptr<char[]> bytes_;
    char* end_ = nullptr;
    char* limit_ = nullptr;
};

} // namespace quadc
