// The initial data of an assembled program. A run of equal values takes no more room than one value, so a large
// array needs no memory until the program is loaded. An array of zeros needs none until the program uses it.
#pragma once

#include "machines/common/memory.h"

#include <cstdint>
#include <string>
#include <vector>

namespace quadc::machines {

class DataImage {
public:
    /// Puts `repeats` copies of the bytes at an address. They overwrite what was added there before, unless all are
    /// zero.
    void add(std::uint64_t address, std::string bytes, std::uint64_t repeats = 1);

    /// The same, but zeros too overwrite what was added before.
    void overwrite(std::uint64_t address, std::string bytes, std::uint64_t repeats) {
        runs_.push_back({address, std::move(bytes), repeats});
    }

    /// Leaves a hole for a value that is not known yet, such as a label's address, and returns the hole's number.
    std::size_t add_hole(std::uint64_t address);
    void fill(std::size_t hole, std::string bytes) { runs_[hole].bytes = std::move(bytes); }

    /// `base` is added to every address. Throws a Fault if the data needs more memory than there is.
    void copy_to(Memory& memory, std::uint64_t base = 0) const;

private:
    struct Run {
        std::uint64_t address = 0;
        std::string bytes;
        std::uint64_t repeats = 1;
    };

    std::vector<Run> runs_;
};

/// The low `size` bytes of a value, as they lie in memory.
std::string bytes_of(std::uint64_t value, std::size_t size);

} // namespace quadc::machines
