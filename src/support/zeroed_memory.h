// A large block of zeros for a simulated machine. The system supplies only the pages that are touched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>

namespace quadc {

struct Unmap {
    std::size_t bytes;

    void operator()(void* block) const { munmap(block, bytes); }
};

template <typename Element>
using ZeroedMemory = std::unique_ptr<Element, Unmap>;

/// `calloc` is not suitable, because mimalloc writes all the zeros itself. Throws std::bad_alloc.
template <typename Element>
ZeroedMemory<Element> zeroed_memory(std::size_t count) {
    const std::size_t bytes = count * sizeof(Element);
    void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return {static_cast<Element*>(block), Unmap{bytes}};
}

} // namespace quadc
