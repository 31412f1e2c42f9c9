// Finds the natural loops from the edges that go backward in reverse postorder, gives them the blocks that they lack,
// and sorts the blocks so that each loop's are together.
#include "opt/edit/arrange.h"

#include "ir/flow_graph.h"
#include "opt/edit/blocks.h"

#include <utility>

namespace quadc::opt {
namespace {

/// The loops of a function whose blocks are in reverse postorder. Each loop is known by its header.
class LoopNest {
public:
    LoopNest(const Function& function, const Predecessors& predecessors)
        : predecessors_(predecessors), around_(function.blocks.size()), outermost_(function.blocks.size()) {
        for (std::size_t index = function.blocks.size() - 1; index > 0 && is_reducible_; --index) {
            if (is_header(BlockId(index))) {
                has_loops_ = true;
                collect_body(BlockId(index));
            }
        }
    }

    bool is_reducible() const { return is_reducible_; }
    bool has_loops() const { return has_loops_ && is_reducible_; }
    bool is_header(BlockId block) const { return block != entry_block && predecessors_[block].back() >= block; }
    BlockId innermost(BlockId block) const { return is_header(block) ? block : around_[block]; }

    /// The header of the innermost loop that has the block in it and is not its own.
    BlockId around(BlockId block) const { return around_[block]; }

    /// The blocks in their old order, except that each header is followed at once by the rest of its loop.
    std::vector<BlockId> nested_order() const {
        std::vector<std::pair<BlockId, BlockId>> pairs;
        for (std::size_t index = around_.size() - 1; index > 0; --index) {
            const BlockId block(index);
            pairs.emplace_back(around_[block] ? around_[block] : entry_block, block);
        }
        const Groups<BlockId, BlockId> members(around_.size(), pairs);
        std::vector<BlockId> order;
        for (std::vector<BlockId> pending{entry_block}; !pending.empty();) {
            order.push_back(pending.back());
            pending.pop_back();
            pending.insert(pending.end(), members[order.back()].begin(), members[order.back()].end());
        }
        return order;
    }

private:
    /// Walks back from the latches, stepping over the inner loops, which are found already.
    void collect_body(BlockId header) {
        std::vector<BlockId> pending;
        std::ranges::copy_if(predecessors_[header], std::back_inserter(pending),
                             [&](BlockId from) { return from > header; });
        while (!pending.empty() && is_reducible_) {
            const BlockId block = find_outermost(pending.back());
            pending.pop_back();
            if (block < header) {
                is_reducible_ = false; // there is a way into the cycle that avoids the header
            } else if (block != header) {
                around_[block] = outermost_[block] = header;
                pending.insert(pending.end(), predecessors_[block].begin(), predecessors_[block].end());
            }
        }
    }

    BlockId find_outermost(BlockId block) {
        BlockId root = block;
        while (outermost_[root]) {
            root = outermost_[root];
        }
        while (block != root) {
            block = std::exchange(outermost_[block], root);
        }
        return root;
    }

    const Predecessors& predecessors_;
    IdVector<BlockId, BlockId> around_;
    IdVector<BlockId, BlockId> outermost_; ///< a union-find forest
    bool is_reducible_ = true;
    bool has_loops_ = false;
};

void drop_needless_branches(Function& function) {
    for (Block& block : function.blocks) {
        if (block.targets[1] && block.targets[0] == block.targets[1]) {
            set_jump(block, block.targets[0]);
        }
    }
}

void narrow_wide_joins(Function& function, const Predecessors& predecessors) {
    for (const BlockId block : function.blocks.ids()) {
        std::span<const BlockId> rest = predecessors[block];
        // Edges that go forward are gathered apart from those that go back, so that a loop keeps its header.
        while (predecessors[block].size() > max_predecessors && !rest.empty()) {
            const auto forward = static_cast<std::size_t>(std::ranges::lower_bound(rest, block) - rest.begin());
            const std::size_t count = std::min(forward > 0 ? forward : rest.size(), max_predecessors);
            gather_edges(function, rest.first(count), block);
            rest = rest.subspan(count);
        }
    }
}

void add_preheaders_and_latches(Function& function, const Predecessors& predecessors, const LoopNest& nest) {
    for (const BlockId header : function.blocks.ids()) {
        if (!nest.is_header(header)) {
            continue;
        }
        const auto first_latch = std::ranges::lower_bound(predecessors[header], header);
        const std::span<const BlockId> entries(predecessors[header].begin(), first_latch);
        const std::span<const BlockId> latches(first_latch, predecessors[header].end());
        if (entries.size() > 1 || function.blocks[entries[0]].successor_count() > 1) {
            gather_edges(function, entries, header);
        }
        if (latches.size() > 1 || nest.innermost(latches[0]) != header) {
            gather_edges(function, latches, header);
        }
    }
}

void add_exit_blocks(Function& function, const Predecessors& predecessors, const LoopNest& nest) {
    for (const BlockId block : function.blocks.ids()) {
        const BlockId loop = nest.innermost(block);
        for (const BlockId successor : function.blocks[block].targets) {
            // Only a preheader goes to an inner header, and a preheader leaves no loop.
            if (loop && successor && predecessors[successor].size() > 1 && nest.innermost(successor) != loop &&
                nest.around(successor) != loop) {
                split_edge(function, {block, successor});
                break; // the other edge stays in the loop
            }
        }
    }
}

} // namespace

void reorder_blocks(Function& function, const std::vector<BlockId>& order) {
    IdVector<BlockId, BlockId> renamed(function.blocks.size());
    IdVector<BlockId, Block> blocks;
    blocks.reserve(order.size());
    for (const BlockId block : order) {
        renamed[block] = blocks.add(std::move(function.blocks[block]));
    }
    for (Block& block : blocks) {
        for (BlockId& successor : block.successors()) {
            successor = renamed[successor];
        }
    }
    for (const BlockId block : blocks.ids()) {
        for (const Quad& phi : phis(blocks[block])) {
            for (PhiInput& input : function.phi_inputs(phi)) {
                input.from = renamed[input.from];
            }
            std::erase_if(function.phi_inputs(phi), [&](const PhiInput& input) {
                return !input.from ||
                       (blocks[input.from].targets[0] != block && blocks[input.from].targets[1] != block);
            });
        }
    }
    function.blocks = std::move(blocks);
}

Flow arrange(Function& function) {
    drop_needless_branches(function);
    while (true) {
        reorder_blocks(function, ir::reverse_postorder(function));
        const std::size_t count = function.blocks.size();
        Predecessors predecessors = find_predecessors(function);
        narrow_wide_joins(function, predecessors);
        if (function.blocks.size() > count) {
            continue;
        }
        const LoopNest nest(function, predecessors);
        if (!nest.has_loops()) {
            const bool is_reducible = nest.is_reducible();
            return {function, std::move(predecessors), is_reducible};
        }
        add_preheaders_and_latches(function, predecessors, nest);
        if (function.blocks.size() == count) {
            add_exit_blocks(function, predecessors, nest);
        }
        if (function.blocks.size() == count) {
            reorder_blocks(function, nest.nested_order());
            return {function, find_predecessors(function), true};
        }
    }
}

void compact(Function& function) {
    Function old;
    std::swap(old.temps, function.temps);
    std::swap(old.locals, function.locals);
    std::swap(old.argument_lists, function.argument_lists);
    std::swap(old.phi_lists, function.phi_lists);
    IdVector<TempId, TempId> temps(old.temps.size());
    IdVector<LocalId, LocalId> locals(old.locals.size());
    const auto renumber = [&](Operand& value) {
        if (value.is_temp()) {
            TempId& temp = temps[value.temp()];
            value = temp = temp ? temp : function.temps.add(old.temps[value.temp()]);
        } else if (value.is_local()) {
            LocalId& local = locals[value.local()];
            value = local = local ? local : function.locals.add(std::move(old.locals[value.local()]));
        }
    };
    for (TempId& parameter : function.parameters) {
        parameter = temps[parameter] = function.temps.add(old.temps[parameter]);
    }
    for (Block& block : function.blocks) {
        for (Quad& quad : block.quads) {
            if (quad.op == Op::Phi) {
                quad.arg1 = function.phi_lists.add(std::move(old.phi_inputs(quad)));
            } else if (quad.arg2.kind() == Operand::Kind::Arguments) {
                quad.arg2 = function.argument_lists.add(std::move(old.arguments(quad)));
            }
            ir::for_each_use(function, quad, renumber);
            if (quad.defined()) {
                renumber(quad.result);
            }
        }
    }
}

} // namespace quadc::opt
