// Collects runs of initial data, and copies them to memory.
#include "machines/common/data.h"

#include <algorithm>

namespace quadc::machines {

void DataImage::add(std::uint64_t address, std::string bytes, std::uint64_t repeats) {
    if (bytes.find_first_not_of('\0') == std::string::npos) {
        return;
    }
    Run* last = runs_.empty() ? nullptr : &runs_.back();
    const bool can_extend = last != nullptr && last->repeats == 1 && !last->bytes.empty();
    if (repeats == 1 && can_extend && last->address + last->bytes.size() == address) {
        last->bytes += bytes;
    } else {
        runs_.push_back({address, std::move(bytes), repeats});
    }
}

std::size_t DataImage::add_hole(std::uint64_t address) {
    runs_.push_back({address, ""});
    return runs_.size() - 1;
}

void DataImage::copy_to(Memory& memory, std::uint64_t base) const {
    for (const Run& run : runs_) {
        // Many copies are written together, since each write looks up its page.
        std::string block;
        for (std::uint64_t repeat = 0; repeat < std::min(run.repeats, Memory::page_bytes); ++repeat) {
            block += run.bytes;
        }
        const std::uint64_t total = run.repeats * run.bytes.size();
        for (std::uint64_t done = 0; done < total; done += block.size()) {
            memory.initialise(base + run.address + done, std::string_view(block).substr(0, total - done));
        }
    }
}

std::string bytes_of(std::uint64_t value, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) {
        bytes += static_cast<char>(value);
    }
    return bytes;
}

} // namespace quadc::machines
