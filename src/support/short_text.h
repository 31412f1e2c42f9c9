// A few bytes of text in a room of fixed size, such as a register's name. Copying the whole room is one machine
// instruction, where copying just the text would be a call.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace quadc {

class ShortText {
public:
    using Room = std::array<char, 8>;

    constexpr ShortText() = default;

    /// A text that is too long does not compile.
    consteval ShortText(const char* text) {
        for (const char byte : std::string_view(text)) {
            room_.at(size_++) = byte;
        }
    }

    const Room& room() const { return room_; }
    std::size_t size() const { return size_; }
    std::string_view view() const { return {room_.data(), size_}; }

private:
    Room room_{};
    std::uint8_t size_ = 0;
};

} // namespace quadc
