// A large program takes a hundred megabytes, and meeting them 4 KiB at a time costs a quarter of the time at -O0.
// So on Linux malloc is told to grow one heap in long strides, and the kernel is asked for huge pages to back it.
#include "cli/heap/pages.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace quadc::heap {

#ifdef __GLIBC__

namespace {

constexpr int stride_bytes = 16 << 20;

/// A block of this size gets a mapping of its own, outside the heap.
constexpr int own_mapping_bytes = 32 << 20;

[[gnu::constructor]] void tune_malloc() {
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, stride_bytes);
    mallopt(M_TRIM_THRESHOLD, 16 * stride_bytes);
    mallopt(M_MMAP_THRESHOLD, own_mapping_bytes);
}

/// It is only advice, so a refusal does not matter.
void ask_for_huge_pages(char* from, char* to) {
    from -= reinterpret_cast<std::uintptr_t>(from) % getpagesize();
    madvise(from, to - from, MADV_HUGEPAGE);
}

} // namespace

void* take_memory(std::size_t bytes) {
    thread_local char* known_heap_end = nullptr;
    char* const block = static_cast<char*>(std::malloc(bytes));
    char* const heap_end = static_cast<char*>(sbrk(0));
    if (block != nullptr && (std::exchange(known_heap_end, heap_end) != heap_end || bytes >= own_mapping_bytes)) {
        ask_for_huge_pages(block, std::max(block + bytes, heap_end, std::less()));
    }
    return block;
}

#else

void* take_memory(std::size_t bytes) {
    return std::malloc(bytes);
}

#endif

} // namespace quadc::heap
