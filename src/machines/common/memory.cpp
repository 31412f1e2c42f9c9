// The slow paths of a memory access: the first use of a page, an unaligned access, and a fault.
#include "machines/common/memory.h"

#include "machines/common/messages.h"
#include "machines/machine.h"

#include <algorithm>

namespace quadc::machines {
namespace {

constexpr std::uint64_t page_count = (std::uint64_t{1} << 32) / Memory::page_bytes;

} // namespace

Memory::Memory(std::vector<Region> regions, Alignment alignment)
    : regions_(std::move(regions)), alignment_(alignment), readable_(zeroed_memory<char*>(page_count)),
      writable_(zeroed_memory<char*>(page_count)) {}

const Memory::Region* Memory::region_of(std::uint64_t address) const {
    const auto found = std::ranges::find_if(
        regions_, [&](const Region& region) { return address >= region.first && address < region.end; });
    return found != regions_.end() ? &*found : nullptr;
}

void Memory::check(std::uint64_t address, std::uint64_t size, bool is_store) const {
    if (alignment_ == Alignment::Required && address % size != 0 && contains(address)) {
        throw Fault{messages::misaligned.with(address, size)};
    }
    // Where values must be aligned, only the first byte has to lie in a region. This is MARS's rule.
    const std::uint64_t last = alignment_ == Alignment::Required ? address : address + size - 1;
    for (const std::uint64_t byte : {address, last}) {
        const Region* region = region_of(byte);
        if (region == nullptr) {
            throw Fault{messages::bad_address.with(address)};
        }
        if (is_store && !region->is_writable) {
            throw Fault{messages::read_only.with(address)};
        }
    }
}

/// Where the byte at an address is kept. Allocates its page if this is the first use.
char* Memory::touch(std::uint64_t address) {
    const std::uint64_t number = address / page_bytes;
    auto page = pages_.find(number);
    if (page == pages_.end()) {
        if (pages_.size() == memory_bytes / page_bytes) {
            const bool grows_down = pages_.contains(number + 1);
            throw Fault{messages::out_of_memory.with(grows_down ? messages::endless_recursion.pattern : "")};
        }
        page = pages_.emplace(number, std::make_unique<Page>()).first;
    }
    char* const bytes = page->second->data();
    const Region* region = region_of(number * page_bytes);
    if (region != nullptr && region->end >= (number + 1) * page_bytes) {
        readable_.get()[number] = bytes;
        writable_.get()[number] = region->is_writable ? bytes : nullptr;
    }
    return bytes + address % page_bytes;
}

/// Where a value is kept, if the access is allowed and lies within one page. Gives null if it spans two pages.
char* Memory::locate(std::uint64_t address, std::uint64_t size, bool is_store) {
    const bool is_in_one_page = address % page_bytes + size <= page_bytes;
    char* const page = cached_page(is_store ? writable_.get() : readable_.get(), address, 1);
    if (page != nullptr && is_in_one_page && alignment_ == Alignment::Optional) {
        return page + address % page_bytes;
    }
    check(address, size, is_store);
    return is_in_one_page ? touch(address) : nullptr;
}

std::uint64_t Memory::load_slowly(std::uint64_t address, std::uint64_t size) {
    std::uint64_t value = 0;
    if (const char* bytes = locate(address, size, false)) {
        std::memcpy(&value, bytes, size);
        return value;
    }
    for (std::uint64_t index = 0; index < size; ++index) {
        value |= std::uint64_t{static_cast<unsigned char>(*touch(address + index))} << 8 * index;
    }
    return value;
}

void Memory::store_slowly(std::uint64_t address, std::uint64_t size, std::uint64_t value) {
    if (char* bytes = locate(address, size, true)) {
        std::memcpy(bytes, &value, size);
        return;
    }
    for (std::uint64_t index = 0; index < size; ++index) {
        *touch(address + index) = static_cast<char>(value >> 8 * index);
    }
}

std::string Memory::load_bytes(std::uint64_t address, std::uint64_t count) {
    std::string bytes;
    while (bytes.size() < count) {
        bytes += load<char>(address++);
    }
    return bytes;
}

void Memory::store_bytes(std::uint64_t address, std::string_view bytes) {
    for (const char byte : bytes) {
        store(address++, byte);
    }
}

void Memory::initialise(std::uint64_t address, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t copied = bytes.copy(touch(address), page_bytes - address % page_bytes);
        address += copied;
        bytes.remove_prefix(copied);
    }
}

std::string Memory::load_string(std::uint64_t address) {
    std::string text;
    while (const char byte = load<char>(address++)) {
        text += byte;
    }
    return text;
}

std::uint32_t Memory::peek(std::uint64_t address) const {
    std::uint32_t word = 0;
    for (std::uint64_t index = 0; index < sizeof(word); ++index) {
        const auto page = pages_.find((address + index) / page_bytes);
        if (page != pages_.end()) {
            const auto byte = static_cast<unsigned char>((*page->second)[(address + index) % page_bytes]);
            word |= std::uint32_t{byte} << 8 * index;
        }
    }
    return word;
}

} // namespace quadc::machines
