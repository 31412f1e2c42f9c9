// Copies of whole loops, and the edges between them.
#include "opt/loops/edit/copies.h"

#include "opt/edit/builder.h"
#include "support/lists.h"

namespace quadc::opt {

Quad make_guard(Operand left, Relation relation, Operand right, Offset position) {
    return {Op::Branch, Type::I32, left, right, {}, position, relation};
}

BlockId guard_entry(Function& function, BlockId preheader, std::span<const Quad> guards,
                    std::array<BlockId, 2> headers) {
    BlockId block = preheader;
    set_jump(function.blocks[block], headers[0]);
    for (const Quad& guard : guards) {
        const BlockId passed = split_edge(function, {block, headers[0]});
        copy_inputs(function, {preheader, headers[1]}, block);
        function.blocks[block].terminator() = guard;
        function.blocks[block].targets = {passed, headers[1]};
        block = passed;
    }
    return block;
}

Versions add_version(Function& function, const Loop& loop, std::span<const Quad> guards) {
    const BlockCopies copy = copy_blocks(function, loop.blocks());
    return {guard_entry(function, loop.preheader(), guards, {loop.header, copy[loop.header]}), copy};
}

void mark_as_fallback(Function& function, const Loop& loop) {
    mark_as_fallback(function, BlockCopies{loop.blocks(), loop.header});
}

void mark_as_fallback(Function& function, const BlockCopies& copy) {
    for (const BlockId block : copy.originals) {
        function.blocks[copy[block]].is_fallback = true;
    }
}

std::vector<Operand> next_values(const Function& function, const Loop& loop) {
    return transformed(phis(function.blocks[loop.header]),
                       [&](const Quad& phi) { return input_from(function, phi, loop.latch); });
}

void add_inputs(Function& function, Edge edge, std::span<const Operand> values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        function.phi_inputs(function.blocks[edge.to].quads[index]).push_back({edge.from, values[index]});
    }
}

std::vector<BlockCopies> chain_copies(Function& function, const Loop& loop, int count) {
    const std::vector<Operand> values = next_values(function, loop);
    std::vector<BlockCopies> copies;
    for (int index = 0; index < count; ++index) {
        const BlockCopies copy = copy_blocks(function, loop.blocks());
        if (!copies.empty()) {
            const BlockCopies& previous = copies.back();
            redirect(function, {previous[loop.latch], previous[loop.header]}, copy[loop.header]);
            add_inputs(function, {previous[loop.latch], copy[loop.header]}, values);
        }
        copies.push_back(copy);
    }
    return copies;
}

std::vector<Quad> take_phis(Block& block) {
    std::vector<Quad> taken(phis(block).begin(), phis(block).end());
    std::erase_if(block.quads, [](const Quad& quad) { return quad.op == Op::Phi; });
    return taken;
}

void limit_iterations(Function& function, BlockId preheader, Edge back, int count, BlockId exit) {
    Builder builder(function, function.blocks[back.from].terminator().position);
    const TempId left = function.add_temp(Type::I32);
    builder.assign(left, constant(count));
    builder.place_at_end(preheader);
    builder.assign(left, builder.subtract(left, constant(1)));
    builder.place_at_end(back.from);
    set_branch(function.blocks[back.from], Relation::Greater, Type::I32, left, constant(0), {back.to, exit});
}

BlockId latch_exit(const Function& function, const Loop& loop) {
    const auto [first, second] = function.blocks[loop.latch].targets;
    return first == loop.header ? second : first;
}

} // namespace quadc::opt
