// Writes a class file's numbers, high byte first, and its counted tables.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace quadc::nullcat {

/// Thrown where a class passes one of the limits of the class-file format (JVMS 4.11).
struct ClassTooLarge {
    std::string_view reason; ///< follows "it"
};

struct ByteWriter {
    std::string bytes{};

    void u1(std::uint64_t value) { bytes += static_cast<char>(value); }
    void u2(std::uint64_t value) {
        u1(value >> 8);
        u1(value);
    }
    void u4(std::uint64_t value) {
        u2(value >> 16);
        u2(value);
    }
    void append(std::string_view more) { bytes += more; }
};

/// A list of members, attributes or the like, which a class file holds as a count and then the entries.
class Table {
public:
    /// Counts one more entry, and gives the place to write it.
    ByteWriter& add() {
        if (++count_ > UINT16_MAX) {
            throw ClassTooLarge{"has more than 65,535 members"};
        }
        return entries_;
    }

    bool empty() const { return count_ == 0; }

    std::string bytes() const {
        ByteWriter out;
        out.u2(count_);
        out.append(entries_.bytes);
        return std::move(out.bytes);
    }

private:
    std::size_t count_ = 0;
    ByteWriter entries_;
};

} // namespace quadc::nullcat
