// Sorts the globals by size, and packs them.
#include "target/risc/data_layout.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::target::risc {

DataLayout::DataLayout(const ir::Module& module, const codegen::Description& machine, std::int64_t capacity)
    : offsets(module.globals.size()) {
    for (const ir::GlobalId id : module.globals.ids()) {
        order.push_back(id);
        sizes.add(module.globals[id].count * machine.size_of(module.globals[id].element));
    }
    std::ranges::stable_sort(order, {}, [&](ir::GlobalId id) { return sizes[id]; });
    std::int64_t used = 0;
    for (const ir::GlobalId id : order) {
        const int alignment = machine.size_of(module.globals[id].element);
        offsets[id] = (used + alignment - 1) / alignment * alignment;
        used = offsets[id] + sizes[id];
    }
    if (used > capacity) {
        throw InputError(fmt::format("the global variables take {} MiB, and this target has room for {} MiB",
                                     (used >> 20) + 1, capacity >> 20));
    }
}

} // namespace quadc::target::risc
