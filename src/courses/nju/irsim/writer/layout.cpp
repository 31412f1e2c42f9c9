// The shape of the flow graph. An edge is free if it is the jump of an If, or if it leads to a block that has no other
// predecessor and so needs no label. Every other edge costs 1.
#include "courses/nju/irsim/writer/procedure.h"

#include "graph/loops.h"

#include <algorithm>
#include <utility>

namespace quadc::courses::nju::irsim::writer {
namespace {

constexpr int deepest_loop = 6;

IdVector<BlockId, int> loop_depths(const graph::FlowGraph& graph) {
    const graph::LoopNest nest(graph, graph::Dominators(graph), deepest_loop);
    IdVector<BlockId, int> depths(graph.size());
    for (const BlockId block : nest.order()) {
        depths[block] = nest.loops()[nest.loop_of(block)].depth;
    }
    return depths;
}

/// Makes copies for the edges in the deepest loops first, since the room for them is limited.
class TailDuplicator {
public:
    explicit TailDuplicator(Procedure& procedure) : blocks_(procedure.blocks) {
        const graph::FlowGraph graph = procedure.flow_graph();
        depths_ = loop_depths(graph);
        for (const BlockId block : graph.blocks()) {
            entries_.add(static_cast<int>(graph.predecessors(block).size()));
            room_ += 2 * std::ssize(blocks_[block].lines);
        }
        copied_before_.resize(blocks_.size());
    }

    void run() {
        for (int depth = deepest_loop; depth >= 0; --depth) {
            for (std::size_t index = 0; index < blocks_.size(); ++index) { // the copies are visited too
                const BlockId next = blocks_[BlockId(index)].next;
                if (next && entries_[BlockId(index)] + (index == 0 ? 1 : 0) > 0 && entries_[next] > 1 &&
                    std::min(depths_[BlockId(index)], depths_[next]) == depth) {
                    copy_trace_after(BlockId(index), depth);
                }
            }
        }
    }

private:
    /// The blocks from a join to the next one. A copy that ended sooner would need a new label in the middle of the
    /// original, which would then cost as much as the copy saves. That matters little after the end of the loop.
    std::vector<BlockId> trace_from(BlockId start, int depth, int& size, int most) const {
        std::vector<BlockId> trace;
        BlockId block = start;
        do {
            trace.push_back(block);
            size += static_cast<int>(blocks_[block].lines.size());
            block = blocks_[block].next;
        } while (block && entries_[block] == 1 && depths_[block] >= depth && size <= most);
        return trace;
    }

    void copy_trace_after(BlockId from, int depth) {
        const int most = (depth == 0 ? 24 : 80) - copied_before_[from];
        int size = 0;
        const std::vector<BlockId> trace = trace_from(blocks_[from].next, depth, size, most);
        if (size > most || size > room_) {
            return;
        }
        room_ -= size;
        --entries_[trace.front()];
        BlockId last = from;
        for (const BlockId original : trace) {
            const BlockId copy = blocks_.add(blocks_[original]);
            entries_.add(1);
            depths_.add(std::min(depths_[original], depths_[from]));
            copied_before_.add(copied_before_[from] + size);
            blocks_[std::exchange(last, copy)].next = copy;
            if (const BlockId taken = blocks_[copy].taken) {
                ++entries_[taken];
            }
        }
        if (const BlockId next = blocks_[last].next) {
            ++entries_[next];
        }
    }

    IdVector<BlockId, Block>& blocks_;
    IdVector<BlockId, int> depths_;
    IdVector<BlockId, int> entries_;       ///< the number of edges that lead to each block
    IdVector<BlockId, int> copied_before_; ///< the lines in the run of copies that ends with each block
    std::int64_t room_ = 400;
};

} // namespace

graph::FlowGraph Procedure::flow_graph() const {
    IdVector<BlockId, graph::Targets> targets;
    for (const Block& block : blocks) {
        targets.add({block.next, block.taken});
    }
    return graph::FlowGraph(std::move(targets));
}

void skip_empty_blocks(Procedure& procedure) {
    IdVector<BlockId, Block>& blocks = procedure.blocks;
    IdVector<BlockId, BlockId> destinations(blocks.size());
    const auto skip = [&](BlockId& edge) { edge = edge && destinations[edge] ? destinations[edge] : edge; };
    const graph::FlowGraph before = procedure.flow_graph();
    for (const BlockId id : before.depth_first_tree().postorder) { // so a block's successor is usually settled
        if (blocks[id].lines.size() == 1 && blocks[id].lines[0].kind == Kind::Goto) {
            skip(blocks[id].next);
            destinations[id] = blocks[id].next;
        }
    }
    for (Block& block : blocks) {
        skip(block.next);
        skip(block.taken);
        if (block.taken && block.taken == block.next) {
            block.taken = {};
            block.lines.back() = {.kind = Kind::Goto, .position = block.lines.back().position};
        }
    }
    const graph::FlowGraph after = procedure.flow_graph();
    for (const BlockId id : blocks.ids()) {
        if (!after.is_reachable(id)) {
            blocks[id] = {{{Kind::Return}}};
        }
    }
}

void orient_branches(Procedure& procedure) {
    const graph::FlowGraph graph = procedure.flow_graph();
    const IdVector<BlockId, int> depths = loop_depths(graph);
    for (const BlockId id : graph.reverse_postorder()) {
        Block& block = procedure.blocks[id];
        // What it would cost to fall into a successor. An edge that leaves a loop is seldom followed.
        const auto cost_of = [&](BlockId successor) {
            return graph.predecessors(successor).size() == 1 ? 0 : depths[successor] < depths[id] ? 1 : 2;
        };
        if (block.taken && cost_of(block.taken) <= cost_of(block.next)) {
            std::swap(block.taken, block.next);
            block.lines.back().relation = ir::negated(block.lines.back().relation);
        }
    }
}

void duplicate_tails(Procedure& procedure) {
    TailDuplicator(procedure).run();
}

std::vector<BlockId> lay_out(const Procedure& procedure) {
    std::vector<BlockId> order;
    IdVector<BlockId, bool> is_placed(procedure.blocks.size());
    for (const BlockId start : procedure.flow_graph().reverse_postorder()) {
        for (BlockId block = start; block && !is_placed[block]; block = procedure.blocks[block].next) {
            is_placed[block] = true;
            order.push_back(block);
        }
    }
    return order;
}

} // namespace quadc::courses::nju::irsim::writer
