// The data memory of a MIPS program: every address from the data segment's base to the top of the stack. It is
// little-endian, starts as zeros, and is allocated a page at a time as it is touched.
#pragma once

#include "machines/mips/instruction.h"

#include <bit>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace quadc::machines::mips {

/// Thrown by an instruction that cannot be executed, and caught by Machine::run.
struct Fault {
    std::string message;
    bool breaks_convention = false;
};

class Memory {
public:
    static constexpr bool contains(Word address) { return address >= data_segment_base && address < kernel_base; }

    template <typename Value>
    Value load(Word address) {
        Value value;
        std::memcpy(&value, locate(address, sizeof(Value)), sizeof(Value));
        return value;
    }

    template <typename Value>
    void store(Word address, Value value) {
        std::memcpy(locate(address, sizeof(Value)), &value, sizeof(Value));
    }

    void store_bytes(Word address, std::string_view bytes);

    /// The word at an aligned address, without touching its page.
    Word peek(Word address) const;

private:
    static_assert(std::endian::native == std::endian::little);
    static constexpr Word page_bytes = 1 << 16;
    using Page = std::array<char, page_bytes>;

    [[gnu::always_inline]] char* locate(Word address, Word size) {
        Page* page = pages_[address / page_bytes].get();
        if (page == nullptr || address % size != 0) [[unlikely]] {
            page = &touch(address, size);
        }
        return page->data() + address % page_bytes;
    }

    Page& touch(Word address, Word size);

    std::vector<std::unique_ptr<Page>> pages_{(std::size_t{1} << 32) / page_bytes};
    std::size_t pages_used_ = 0;
};

} // namespace quadc::machines::mips
