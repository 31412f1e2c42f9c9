// Small edits of blocks, edges and phis.
#include "opt/edit/blocks.h"

namespace quadc::opt {

BlockId add_jump_block(Function& function, BlockId target, Offset position) {
    return function.blocks.add({{Quad{.op = Op::Jump, .position = position}}, {target}});
}

void set_jump(Block& block, BlockId target) {
    block.terminator() = {.op = Op::Jump, .position = block.terminator().position};
    block.targets = {target};
}

void set_branch(Block& block, Relation relation, Type type, Operand left, Operand right,
                std::array<BlockId, 2> targets) {
    block.terminator() = {Op::Branch, type, left, right, {}, block.terminator().position, relation};
    block.targets = targets;
}

void redirect(Function& function, Edge edge, BlockId target) {
    std::ranges::replace(function.blocks[edge.from].targets, edge.to, target);
}

void set_input(Function& function, const Quad& phi, PhiInput input) {
    std::erase_if(function.phi_inputs(phi), [&](const PhiInput& old) { return old.from == input.from; });
    function.phi_inputs(phi).push_back(input);
}

void copy_inputs(Function& function, Edge edge, BlockId predecessor) {
    for (const Quad& phi : phis(function.blocks[edge.to])) {
        set_input(function, phi, {predecessor, input_from(function, phi, edge.from)});
    }
}

void rename_predecessor(Function& function, Edge edge, BlockId predecessor) {
    for (const Quad& phi : phis(function.blocks[edge.to])) {
        std::vector<PhiInput>& inputs = function.phi_inputs(phi);
        const auto found = std::ranges::find(inputs, edge.from, &PhiInput::from);
        if (found != inputs.end()) {
            const Operand value = found->value;
            std::erase_if(inputs,
                          [&](const PhiInput& input) { return input.from == edge.from || input.from == predecessor; });
            inputs.push_back({predecessor, value});
        }
    }
}

BlockId gather_edge_groups(Function& function, std::span<const std::span<const BlockId>> groups, BlockId target) {
    const std::size_t first = function.blocks.size();
    for (const std::span<const BlockId> sources : groups) {
        const BlockId middle = add_jump_block(function, target, function.blocks[sources.back()].terminator().position);
        for (const BlockId source : sources) {
            redirect(function, {source, target}, middle);
        }
    }
    std::vector<std::vector<Quad>> new_phis(groups.size());
    for (const Quad& phi : phis(function.blocks[target])) {
        std::vector<std::vector<PhiInput>> gathered(groups.size());
        std::erase_if(function.phi_inputs(phi), [&](const PhiInput& input) {
            for (const BlockId successor : function.blocks[input.from].successors()) {
                if (successor.index() >= first) {
                    gathered[successor.index() - first].push_back(input);
                    return true;
                }
            }
            return false;
        });
        for (std::size_t group = 0; group < groups.size(); ++group) {
            Operand value = gathered[group].front().value;
            if (std::ranges::any_of(gathered[group], [&](const PhiInput& input) { return input.value != value; })) {
                value = function.temps.add(function.temps[phi.defined()]);
                new_phis[group].push_back(make_phi(function, value.temp(), std::move(gathered[group]), phi.position));
            }
            function.phi_inputs(phi).push_back({BlockId(first + group), value});
        }
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        insert_after_phis(function.blocks[BlockId(first + group)], new_phis[group]);
    }
    return BlockId(first);
}

BlockId gather_edges(Function& function, std::span<const BlockId> sources, BlockId target) {
    return gather_edge_groups(function, {&sources, 1}, target);
}

BlockId split_edge(Function& function, Edge edge) {
    return gather_edges(function, {&edge.from, 1}, edge.to);
}

BlockId split_block(Function& function, BlockId block, std::size_t index) {
    const BlockId rest = function.blocks.add({});
    Block& first = function.blocks[block];
    Block& second = function.blocks[rest];
    second.quads.assign(first.quads.data() + index, first.quads.data() + first.quads.size());
    second.targets = first.targets;
    first.quads.resize(index + 1);
    set_jump(first, rest);
    for (const BlockId successor : second.successors()) {
        rename_predecessor(function, {block, successor}, rest);
    }
    return rest;
}

void insert_after_phis(Block& block, std::span<const Quad> quads) {
    block.quads.insert(block.quads.begin() + static_cast<std::ptrdiff_t>(phi_count(block)), quads.begin(), quads.end());
}

void insert_before_terminator(Block& block, std::span<const Quad> quads) {
    block.quads.insert(block.quads.end() - 1, quads.begin(), quads.end());
}

Quad make_phi(Function& function, TempId result, std::vector<PhiInput> inputs, Offset position) {
    return {Op::Phi, function.temps[result].type, function.phi_lists.add(std::move(inputs)), {}, result, position};
}

Block clone_block(Function& function, const Function& owner, BlockId original, BlockCopies copies) {
    Block copy = owner.blocks[original];
    for (Quad& quad : copy.quads) {
        quad = function.clone(quad, owner);
    }
    for (const Quad& phi : phis(copy)) {
        for (PhiInput& input : function.phi_inputs(phi)) {
            input.from = copies[input.from];
        }
    }
    for (BlockId& successor : copy.successors()) {
        successor = copies[successor];
    }
    return copy;
}

BlockCopies copy_blocks(Function& function, BlockRange blocks) {
    const BlockCopies copies{blocks, BlockId(function.blocks.size())};
    for (const BlockId original : blocks) {
        function.blocks.add(clone_block(function, function, original, copies));
        for (const BlockId successor : function.blocks[original].successors()) {
            if (!blocks.contains(successor)) {
                copy_inputs(function, {original, successor}, copies[original]);
            }
        }
    }
    function.is_ssa = false;
    return copies;
}

} // namespace quadc::opt
