// Where the globals lie. The small ones come first, so that one base register and a short offset reach many.
#pragma once

#include "codegen/description.h"

namespace quadc::target::risc {

struct DataLayout {
    /// Throws InputError if the globals take more than `capacity` bytes.
    DataLayout(const ir::Module& module, const codegen::Description& machine, std::int64_t capacity);

    std::vector<ir::GlobalId> order;
    IdVector<ir::GlobalId, std::int64_t> offsets; ///< each a multiple of its element's size
    IdVector<ir::GlobalId, std::int64_t> sizes;
};

} // namespace quadc::target::risc
