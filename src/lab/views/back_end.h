// Runs the compiler's own back end for the views of machine code.
#pragma once

#include "codegen/allocation/observer.h"
#include "codegen/description.h"
#include "codegen/storage.h"
#include "compiler/options.h"

namespace quadc::lab::views {

struct Generated {
    ir::Module quads;
    codegen::Description machine{};
    std::vector<codegen::Function> functions{}; ///< in the order of the source, and without the library's
    codegen::StorageMap storage{};
};

/// Throws UsageError if the target has no registers.
Generated generate_and_watch(ir::Module module, const Source& source, const compiler::Options& options,
                             const codegen::AllocationObserver& observer = {});

} // namespace quadc::lab::views
