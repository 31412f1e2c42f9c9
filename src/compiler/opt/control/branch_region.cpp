// Blocks are numbered in reverse postorder. So the search keeps the blocks that the region's edges lead to, and takes
// in the lowest of them until only one is left, which is the join.
#include "opt/control/branch_region.h"

#include "opt/memory/recent_values.h"
#include "support/lists.h"

#include <iterator>
#include <set>

namespace quadc::opt {
namespace {

constexpr std::size_t max_region_blocks = 8;
constexpr int max_side_size = 10;

/// Whether two values are one, or are computed by the same operations from the same values.
bool are_computed_alike(const Definitions& definitions, Operand one, Operand other, int depth = 4) {
    if (one == other) {
        return true;
    }
    const Quad first = definitions.of(one);
    const Quad second = definitions.of(other);
    return depth > 0 && ir::is_pure(first.op) && first.op == second.op && first.type == second.type &&
           first.relation == second.relation && are_computed_alike(definitions, first.arg1, second.arg1, depth - 1) &&
           are_computed_alike(definitions, first.arg2, second.arg2, depth - 1);
}

class RegionFinder {
public:
    RegionFinder(Context& context, BlockId head)
        : context_(context), function_(context.function), flow_(context.flow()), region_{{head}} {}

    std::optional<BranchRegion> find() {
        if (!goes_forward(region_.head())) {
            return std::nullopt;
        }
        const std::span<const BlockId> targets = function_.blocks[region_.head()].successors();
        std::set<BlockId> frontier(targets.begin(), targets.end());
        while (frontier.size() > 1) {
            const BlockId next = frontier.extract(frontier.begin()).value();
            if (!may_take_in(next)) {
                return std::nullopt;
            }
            region_.blocks.push_back(next);
            frontier.insert(function_.blocks[next].successors().begin(), function_.blocks[next].successors().end());
        }
        region_.join = *frontier.begin();
        return find_stores() ? std::optional(region_) : std::nullopt;
    }

private:
    /// Whether the block has successors, and all are later blocks of the same loop.
    bool goes_forward(BlockId id) const {
        const std::span<const BlockId> targets = function_.blocks[id].successors();
        return !targets.empty() && std::ranges::all_of(targets, [&](BlockId target) {
            return target > id && flow_.loop_of(target) == flow_.loop_of(id);
        });
    }

    bool may_take_in(BlockId id) const {
        const Block& block = function_.blocks[id];
        const auto is_harmless = [&](const Quad& quad) {
            return is_speculable(quad) || quad.op == Op::Store || (quad.op == Op::Load && may_load_early(quad));
        };
        return region_.blocks.size() < max_region_blocks && size_of(block) <= max_side_size && goes_forward(id) &&
               std::ranges::all_of(flow_.predecessors(id), [&](BlockId from) { return region_.contains(from); }) &&
               std::all_of(block.quads.begin(), block.quads.end() - 1, is_harmless);
    }

    bool is_same_element(const Quad& one, const Quad& other) const {
        return one.type == other.type && are_computed_alike(context_.definitions(), one.arg1, other.arg1) &&
               are_computed_alike(context_.definitions(), one.arg2, other.arg2);
    }

    /// Whether the block loads that element before it does anything but arithmetic and other loads.
    bool starts_by_loading(BlockId id, const Quad& load) const {
        const std::vector<Quad>& quads = function_.blocks[id].quads;
        for (std::size_t index = 0; index < std::min<std::size_t>(quads.size(), max_side_size); ++index) {
            if (quads[index].op == Op::Load ? is_same_element(quads[index], load) : !is_speculable(quads[index])) {
                return quads[index].op == Op::Load;
            }
        }
        return false;
    }

    bool may_load_early(const Quad& load) const {
        return context_.aliases().never_traps(load) ||
               std::ranges::all_of(function_.blocks[region_.head()].targets,
                                   [&](BlockId side) { return starts_by_loading(side, load); });
    }

    /// Goes forward, and notes for each block whether the paths to it may have stored, and whether they may have not.
    bool find_stores() {
        struct Paths {
            bool some_store = false;
            bool some_do_not = false;
        };
        std::vector<Paths> paths(region_.blocks.size() + 1); // the last is for the join
        paths.front().some_do_not = true;
        for (std::size_t index = 0; index < region_.blocks.size(); ++index) {
            const Block& block = function_.blocks[region_.blocks[index]];
            Paths after = paths[index];
            if (index > 0 && std::ranges::any_of(block.quads, is_access)) {
                if (after.some_store || !note_stores(block)) {
                    return false;
                }
                after = stores_in(block).empty() ? after : Paths{true, false};
            }
            for (const BlockId successor : block.successors()) {
                paths[region_.index_of(successor)].some_store |= after.some_store;
                paths[region_.index_of(successor)].some_do_not |= after.some_do_not;
            }
        }
        return !paths.back().some_do_not || find_old_values();
    }

    bool note_stores(const Block& block) {
        const auto first = std::ranges::find(block.quads, Op::Store, &Quad::op);
        if (first == block.quads.end()) {
            return true;
        }
        const std::vector<Quad> stores = stores_in(block);
        if (region_.stores.empty()) {
            std::ranges::transform(stores, std::back_inserter(region_.stores),
                                   [](const Quad& store) { return RegionStore{store}; });
        }
        const auto is_same = [&](const Quad& store, const RegionStore& other) {
            return is_same_element(store, other.store);
        };
        return std::none_of(first, block.quads.end(), [](const Quad& quad) { return quad.op == Op::Load; }) &&
               std::ranges::equal(stores, region_.stores, is_same);
    }

    bool find_old_values() {
        for (RegionStore& each : region_.stores) {
            const Operand root = context_.aliases().locate(each.store).root;
            const bool is_variable = root.is_local() || (root.is_global() && !context_.aliases().is_constant(root));
            each.old_value = recent_value(context_, each.store, region_.head());
            if (!is_variable || each.old_value.is_none()) {
                return false;
            }
        }
        return true;
    }

    Context& context_;
    const Function& function_;
    const Flow& flow_;
    BranchRegion region_;
};

} // namespace

std::optional<BranchRegion> find_branch_region(Context& context, BlockId head) {
    if (context.function.blocks[head].terminator().op != Op::Branch) {
        return std::nullopt;
    }
    return RegionFinder(context, head).find();
}

std::vector<Quad> stores_in(const Block& block) {
    return filtered(block.quads, [](const Quad& quad) { return quad.op == Op::Store; });
}

} // namespace quadc::opt
