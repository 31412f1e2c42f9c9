// Memory from the system, in huge pages where it offers them.
#pragma once

#include <cstddef>

namespace quadc::heap {

/// Like malloc, and undone by free.
void* take_memory(std::size_t bytes);

} // namespace quadc::heap
