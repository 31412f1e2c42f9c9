// The one list of targets.
#include "target/target.h"

#include "target/llvm/llvm.h"
#include "target/mips/mips.h"
#include "target/mm/mm.h"
#include "target/riscv/riscv.h"

#include <algorithm>

namespace quadc::target {

std::span<const Target> all_targets() {
    static const std::array targets{mm::describe(), mips::describe(), riscv::describe_32(), riscv::describe_64(),
                                    llvm::describe()};
    return targets;
}

const Target* find_target(std::string_view name) {
    const auto found = std::ranges::find(all_targets(), name, &Target::name);
    return found != all_targets().end() ? &*found : nullptr;
}

} // namespace quadc::target
