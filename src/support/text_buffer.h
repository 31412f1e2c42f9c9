// Text that is built from very many small pieces. It is like std::string, but an append that fits is done in line.
#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace quadc {

/// Takes a long text piece by piece, so that nobody need hold all of it.
using TextSink = std::function<void(std::string_view piece)>;

class TextBuffer {
public:
    TextBuffer& operator+=(char byte) {
        *extend(1) = byte;
        return *this;
    }

    [[gnu::always_inline]] TextBuffer& operator+=(std::string_view text) {
        std::string::traits_type::copy(extend(text.size()), text.data(), text.size());
        return *this;
    }

    void append_number(std::int64_t number) {
        constexpr std::size_t longest = 20;
        char* const first = room_for(longest);
        size_ += std::to_chars(first, first + longest, number).ptr - first;
    }

    std::size_t size() const { return size_; }
    std::string_view view() const { return {bytes_.get(), size_}; }

    /// Keeps the first `size` bytes, and the room for the rest.
    void truncate(std::size_t size) { size_ = size; }

private:
    char* room_for(std::size_t count) {
        if (size_ + count > capacity_) {
            grow(size_ + count);
        }
        return bytes_.get() + size_;
    }

    /// The size grows before the bytes are stored. A `char*` may point anywhere, so afterwards it would be read again.
    char* extend(std::size_t count) {
        char* const first = room_for(count);
        size_ += count;
        return first;
    }

    /// The spare room is left untouched, so that the system need not supply its pages.
    [[gnu::noinline]] void grow(std::size_t needed) {
        capacity_ = 2 * needed + 32;
        auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
        view().copy(larger.get(), size_);
        bytes_ = std::move(larger);
    }

    std::unique_ptr<char[]> bytes_;
    std::size_t capacity_ = 0;
    std::size_t size_ = 0;
};

} // namespace quadc
