// Only Linux takes this advice.
#include "support/pages.h"

#include <sys/mman.h>

#include <memory>

namespace quadc {

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = std::size_t{2} << 20;
    if (std::align(large_page, large_page, block, bytes) != nullptr) {
        madvise(block, bytes - bytes % large_page, MADV_HUGEPAGE);
    }
#endif
}

} // namespace quadc
