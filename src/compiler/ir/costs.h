// What the passes may know of a target: what its operations cost, and what it lacks. A plain operation costs 1.
#pragma once

#include <cstdint>

namespace quadc::ir {

/// One level of a set-associative data cache.
struct CacheLevel {
    int size = 0;         ///< in bytes
    int ways = 1;         ///< the lines in each set
    int miss_penalty = 0; ///< the cycles that it takes to get a line from the next level

    /// Two addresses compete for one set if they lie a multiple of this many bytes apart.
    constexpr int way_size() const { return size / ways; }
};

/// What the locality passes know of a processor that has data caches.
struct MemoryHierarchy {
    int line_size = 0; ///< in bytes, or 0 if there is no cache
    CacheLevel first{};
    CacheLevel second{};
    int prefetched_penalty = 0; ///< replaces the second level's penalty while consecutive lines are used in turn

    // These two tell how much work the processor does in the time of a miss.
    int issue_width = 1;   ///< the instructions that can start in one cycle
    int float_latency = 1; ///< the cycles until the result of a float operation can be used

    constexpr bool has_cache() const { return line_size > 0; }
};

struct Costs {
    int load = 2;
    int store = 1;
    int multiply = 3;
    int multiply_high = 4;
    int divide = 20; ///< a remainder too
    int branch = 1;
    int ordered_branch = 0; ///< what a branch on < or > costs beyond one on == or !=
    int case_test = 2;      ///< a comparison with a constant, and the branch on it
    int table_jump = 10;    ///< a bounds check, and the jump through a table
    int misprediction = 0;  ///< what a branch costs beyond the usual when the processor has guessed the other way
    int select = 4;
    int call = 6;       ///< with the return and a small frame
    int registers = 24; ///< for integers, that the allocator may use

    /// Whether the processor turns a branch over one instruction into a predicate, and so never mispredicts it.
    bool has_short_branches = false;

    /// Whether one instruction gives the lesser or the greater of two integers.
    bool has_min_max = false;

    /// Whether other instructions run while a multiplication or a division is under way.
    bool overlaps_arithmetic = false;

    /// Whether the processor itself starts a load before earlier stores, and overlaps the iterations of a loop.
    bool is_out_of_order = false;

    /// Whether the back end turns simple loops into vector code. It needs them as one block, and not unrolled.
    bool vectorises_loops = false;

    /// The greatest constant that fits in an instruction, as an addend or an address's offset in bytes.
    std::int32_t largest_immediate = 2047;

    /// The bytes in an i32 or an f32, or 0 where an address counts elements of any type.
    int word_size = 4;

    /// Whether an address has more than 32 bits, so that it does not wrap where its index does.
    bool has_wide_addresses = true;

    /// Where this is false, a pass must not introduce And, Or, Xor, a shift, MulHigh or an unsigned relation.
    bool has_bit_operations = true;

    /// Where this is false, integers are unbounded, and a pass must not use a result that is right only modulo 2^32.
    bool wraps = true;

    /// Whether one instruction adds an index, scaled by 2, 4 or 8, to an address.
    bool has_scaled_add = false;

    /// Whether the target has FloorDiv. It is then cheaper than Div.
    bool has_floor_division = false;

    /// Whether instruction selection should see each index. If not, the passes turn it into an address.
    bool has_indexed_access = true;

    /// Whether a global can have its values before the program starts.
    bool has_static_data = true;

    /// Where this is false, a pass must not introduce a comparison of pointers.
    bool compares_pointers = true;

    /// Whether PutString costs about as little as one PutChar, so that constant output is worth merging.
    bool has_cheap_strings = false;

    /// Whether code and data must stay small, as on a machine with 1,024 words of each.
    bool is_cramped = false;

    MemoryHierarchy memory{};

    /// Whether operations overlap only as far as the compiler has put them in a good order.
    constexpr bool overlaps_in_order() const { return overlaps_arithmetic && !is_out_of_order; }
};

} // namespace quadc::ir
