// The data memory of a MIPS or RISC-V program. It is little-endian, starts as zeros, and is allocated a page at a time
// as it is touched. An access outside its regions throws a Fault.
#pragma once

#include "machines/common/fault.h"
#include "support/zeroed_memory.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quadc::machines {

class Memory {
public:
    /// The addresses from `first` up to but not including `end`, which is at most 2^32.
    struct Region {
        std::uint64_t first = 0;
        std::uint64_t end = 0;
        bool is_writable = true;
    };

    /// Whether the address of a value must be a multiple of its size.
    enum class Alignment : std::uint8_t { Required, Optional };

    static constexpr std::uint64_t page_bytes = 1 << 12;

    explicit Memory(std::vector<Region> regions = {}, Alignment alignment = Alignment::Required);

    void add_region(Region region) { regions_.push_back(region); }

    /// Replaces the region that was given or added as that number, counting from 0, with a larger one.
    void enlarge_region(std::size_t number, Region region) { regions_[number] = region; }
    bool contains(std::uint64_t address) const { return region_of(address) != nullptr; }

    template <typename Value>
    [[gnu::always_inline]] Value load(std::uint64_t address) {
        if (const char* page = cached_page(readable_.get(), address, sizeof(Value))) [[likely]] {
            Value value;
            std::memcpy(&value, page + address % page_bytes, sizeof(Value));
            return value;
        }
        return static_cast<Value>(load_slowly(address, sizeof(Value)));
    }

    template <typename Value>
    [[gnu::always_inline]] void store(std::uint64_t address, Value value) {
        if (char* page = cached_page(writable_.get(), address, sizeof(Value))) [[likely]] {
            std::memcpy(page + address % page_bytes, &value, sizeof(Value));
        } else {
            store_slowly(address, sizeof(Value), value);
        }
    }

    std::string load_bytes(std::uint64_t address, std::uint64_t count);
    void store_bytes(std::uint64_t address, std::string_view bytes);

    /// For the loader, which may also write where the program may only read.
    void initialise(std::uint64_t address, std::string_view bytes);

    /// The bytes before the first zero byte.
    std::string load_string(std::uint64_t address);

    /// The four bytes at an address, for the debugger. This never faults, and allocates nothing.
    std::uint32_t peek(std::uint64_t address) const;

private:
    static_assert(std::endian::native == std::endian::little);
    using Page = std::array<char, page_bytes>;

    /// Gives null unless the access is aligned and the table has its page.
    [[gnu::always_inline]] static char* cached_page(char* const* table, std::uint64_t address, std::uint64_t size) {
        const std::uint64_t must_be_zero = ~std::uint64_t{UINT32_MAX} | (size - 1);
        return (address & must_be_zero) == 0 ? table[address / page_bytes] : nullptr;
    }

    char* locate(std::uint64_t address, std::uint64_t size, bool is_store);
    std::uint64_t load_slowly(std::uint64_t address, std::uint64_t size);
    void store_slowly(std::uint64_t address, std::uint64_t size, std::uint64_t value);
    void check(std::uint64_t address, std::uint64_t size, bool is_store) const;
    const Region* region_of(std::uint64_t address) const;
    char* touch(std::uint64_t address);

    std::vector<Region> regions_;
    Alignment alignment_;
    std::unordered_map<std::uint64_t, std::unique_ptr<Page>> pages_; ///< by page number

    /// Page tables. They have the touched pages that lie wholly in one region, so that an access needs no other check.
    ZeroedMemory<char*> readable_;
    ZeroedMemory<char*> writable_;
};

} // namespace quadc::machines
