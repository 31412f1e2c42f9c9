// Collects the loads and stores of a loop in one walk over its blocks.
#include "opt/loops/analysis/accesses.h"

namespace quadc::opt {

std::optional<std::vector<Access>> find_accesses(Evolution& evolution) {
    constexpr std::size_t max_accesses = 256;
    Context& context = evolution.context;
    std::vector<Access> accesses;
    for (const BlockId block : evolution.loop.blocks()) {
        const std::vector<Quad>& quads = context.function.blocks[block].quads;
        for (std::size_t index = 0; index < quads.size(); ++index) {
            if (!is_access(quads[index])) {
                continue;
            }
            if (accesses.size() == max_accesses) {
                return std::nullopt;
            }
            const Place place = evolution.locate(quads[index]);
            accesses.push_back({block, index, quads[index], place, evolution.unfold(place),
                                root_of(place.base, context.function, context.definitions()),
                                evolution.is_invariant(place.base) ? evolution.step_of(place.index) : std::nullopt});
        }
    }
    return accesses;
}

} // namespace quadc::opt
