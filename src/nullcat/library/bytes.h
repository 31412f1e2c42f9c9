// Reads numbers from untrusted bytes. Running off the end is an InputError, never a read out of bounds.
#pragma once

#include "support/failure.h"

#include <cstdint>
#include <string_view>

namespace quadc::nullcat {

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    bool at_end() const { return rest_.empty(); }
    std::size_t remaining() const { return rest_.size(); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            throw InputError("it ends too soon");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    /// A class file's numbers have their high byte first.
    std::uint32_t u1() { return static_cast<unsigned char>(take(1).front()); }
    std::uint32_t u2() {
        const std::uint32_t high = u1();
        return high << 8 | u1();
    }
    std::uint32_t u4() {
        const std::uint32_t high = u2();
        return high << 16 | u2();
    }

private:
    std::string_view rest_;
};

} // namespace quadc::nullcat
