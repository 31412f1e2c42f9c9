// The table of targets.
#include "target/target.h"

#include "support/failure.h"
#include "target/llvm/llvm.h"
#include "target/mips/mips.h"
#include "target/mm/mm.h"
#include "target/quads/quads.h"
#include "target/riscv/riscv.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::target {
namespace {

std::vector<Target>& target_table() {
    static std::vector<Target> targets{quads::describe(),    mm::describe(),       mips::describe(),
                                       riscv::describe_32(), riscv::describe_64(), llvm::describe()};
    return targets;
}

} // namespace

std::span<const Target> all_targets() {
    return target_table();
}

void add_target(Target target) {
    target_table().push_back(std::move(target));
}

const Target& target_named(std::string_view name) {
    const auto found = std::ranges::find(all_targets(), name, &Target::name);
    if (found == all_targets().end()) {
        throw UsageError(fmt::format("there is no target '{}'", name));
    }
    return *found;
}

} // namespace quadc::target
