// Finds the leaders of three-address code, and cuts it into basic blocks there.
#include "ir/flow_graph.h"

#include <utility>

namespace quadc::ir {
namespace {

bool has_label(const Quad& quad) {
    return quad.op == Op::Jump || quad.op == Op::Branch;
}

std::vector<bool> find_jump_targets(const std::vector<Quad>& code) {
    std::vector<bool> is_target(code.size());
    for (const Quad& quad : code) {
        if (has_label(quad)) {
            is_target[quad.result.bits()] = true;
        }
    }
    return is_target;
}

std::vector<BlockId> number_blocks(const std::vector<Quad>& code) {
    const std::vector<bool> is_target = find_jump_targets(code);
    std::vector<BlockId> block_of(code.size());
    std::size_t current = is_target[0] ? 1 : 0; // nothing may jump to the entry, so such code gets an entry before it
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (index > 0) {
            const bool completes_branch = code[index - 1].op == Op::Branch && code[index].op == Op::Jump;
            const bool is_leader = is_target[index] || (is_terminator(code[index - 1].op) && !completes_branch);
            current += is_leader ? 1 : 0;
        }
        block_of[index] = BlockId(current);
    }
    return block_of;
}

} // namespace

std::vector<BlockId> partition_into_blocks(Function& function, const std::vector<Quad>& code) {
    std::vector<BlockId> block_of = number_blocks(code);
    function.blocks = IdVector<BlockId, Block>(block_of.back().index() + 1);
    std::size_t next = 0;
    for (const BlockId id : function.blocks.ids()) {
        const std::size_t first = next;
        while (next < code.size() && block_of[next] == id) {
            ++next;
        }
        Block& block = function.blocks[id];
        const BlockId following(id.index() + 1);
        block.quads.reserve(next - first + 1);
        block.quads.assign(code.data() + first, code.data() + next);

        if (first == next || !is_terminator(block.terminator().op)) {
            block.quads.push_back({.op = Op::Jump, .position = code[first == next ? first : next - 1].position});
            block.targets = {following};
        } else if (has_label(block.terminator())) {
            BlockId otherwise = block.terminator().op == Op::Branch ? following : BlockId();
            if (next - first > 1 && code[next - 2].op == Op::Branch) {
                otherwise = block_of[block.terminator().result.bits()];
                block.quads.pop_back();
            }
            block.targets = {block_of[block.terminator().result.bits()], otherwise};
            block.terminator().result = {};
        }
    }
    return block_of;
}

std::vector<BlockId> reverse_postorder(const Function& function) {
    const auto successors = [&](BlockId block) { return function.blocks[block].successors(); };
    const auto tree = graph::search_depth_first(function.blocks.size(), std::vector{entry_block}, successors);
    return {tree.postorder.rbegin(), tree.postorder.rend()};
}

graph::FlowGraph flow_graph_of(const Function& function) {
    IdVector<BlockId, graph::Targets> targets(function.blocks.size());
    for (const BlockId block : function.blocks.ids()) {
        targets[block] = function.blocks[block].targets;
    }
    return graph::FlowGraph(std::move(targets));
}

} // namespace quadc::ir
