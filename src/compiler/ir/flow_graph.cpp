// Builds and walks flow graphs, in linear time and without recursion.
#include "ir/flow_graph.h"

#include <algorithm>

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

IdVector<BlockId, std::vector<BlockId>> predecessors(const Function& function) {
    IdVector<BlockId, std::vector<BlockId>> result(function.blocks.size());
    for (const BlockId block : function.blocks.ids()) {
        for (const BlockId successor : function.blocks[block].successors()) {
            if (result[successor].empty() || result[successor].back() != block) {
                result[successor].push_back(block);
            }
        }
    }
    return result;
}

std::vector<BlockId> reverse_postorder(const Function& function) {
    struct Frame {
        BlockId block;
        std::size_t unvisited; ///< successors are taken last first, which puts the first one earlier in the result
    };
    std::vector<BlockId> order;
    order.reserve(function.blocks.size());
    IdVector<BlockId, bool> seen(function.blocks.size());
    std::vector<Frame> path{{entry_block, function.blocks[entry_block].successor_count()}};
    seen[entry_block] = true;
    while (!path.empty()) {
        Frame& top = path.back();
        if (top.unvisited == 0) {
            order.push_back(top.block);
            path.pop_back();
        } else if (const BlockId next = function.blocks[top.block].targets[--top.unvisited]; !seen[next]) {
            seen[next] = true;
            path.push_back({next, function.blocks[next].successor_count()});
        }
    }
    std::ranges::reverse(order);
    return order;
}

} // namespace quadc::ir
