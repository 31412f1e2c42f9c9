// Advice to the operating system about memory. It changes speed, and nothing else.
#pragma once

#include <cstddef>

namespace quadc {

/// Says that a block is about to be filled. Where the system has large pages, one fault then brings in 2 MiB, not
/// 4 KiB; in a virtual machine the small faults cost more than parsing the text whose tree fills the block.
void prefer_large_pages(void* block, std::size_t bytes);

} // namespace quadc
