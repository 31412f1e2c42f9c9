// The program's `new` and `delete`: segregated free lists. A compiler makes and drops millions of small vectors, and
// keeping each dropped block for the next of its size saves a sixth of the time at -O2. Large blocks go to malloc.
//
// The word before a block holds its size class. Each thread has its own lists, so nothing is locked.
#include "cli/heap/pages.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#ifndef __SANITIZE_ADDRESS__ // which must see every block

namespace quadc::heap {
namespace {

/// With its header, a block of class n fills n grains.
using SizeClass = std::size_t;
constexpr SizeClass from_malloc = 0;
constexpr SizeClass largest_class = 64;

constexpr std::size_t grain = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr std::size_t chunk_bytes = std::size_t{64} << 10;

struct FreeBlock {
    FreeBlock* next;
};

struct Pool {
    std::array<FreeBlock*, largest_class + 1> free_lists;
    char* unused; ///< the next block of the latest chunk
    std::size_t unused_bytes;
};

constinit thread_local Pool pool{};

SizeClass& class_of(void* block) {
    return static_cast<SizeClass*>(block)[-1];
}

/// Aligned room, with a grain before it for a header.
char* take_from_malloc(std::size_t bytes) {
    void* memory = bytes <= SIZE_MAX - grain ? take_memory(grain + bytes) : nullptr;
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return static_cast<char*>(memory) + grain;
}

char* cut_from_chunk(std::size_t bytes) {
    if (pool.unused_bytes < bytes) {
        pool.unused = take_from_malloc(chunk_bytes);
        pool.unused_bytes = chunk_bytes;
    }
    pool.unused_bytes -= bytes;
    return std::exchange(pool.unused, pool.unused + bytes);
}

void* allocate(std::size_t bytes) {
    const bool is_large = bytes > largest_class * grain - sizeof(SizeClass);
    const SizeClass size_class = is_large ? from_malloc : (bytes + sizeof(SizeClass) + grain - 1) / grain;
    if (FreeBlock*& first = pool.free_lists[size_class]; first != nullptr) {
        return std::exchange(first, first->next);
    }
    void* block = is_large ? take_from_malloc(bytes) : cut_from_chunk(size_class * grain);
    class_of(block) = size_class;
    return block;
}

void release(void* block) {
    if (block == nullptr) {
        return;
    }
    if (const SizeClass size_class = class_of(block); size_class == from_malloc) {
        std::free(static_cast<char*>(block) - grain);
    } else {
        pool.free_lists[size_class] = new (block) FreeBlock{pool.free_lists[size_class]};
    }
}

} // namespace
} // namespace quadc::heap

void* operator new(std::size_t bytes) {
    return quadc::heap::allocate(bytes);
}

void operator delete(void* block) noexcept {
    quadc::heap::release(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    quadc::heap::release(block);
}

#endif
