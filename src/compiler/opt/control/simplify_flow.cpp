// Control-flow simplification. It merges a block into its only predecessor, and redirects edges past empty blocks. A
// branch whose two edges then have the same target becomes a jump. Preheaders, latches and the exit blocks of loops
// stay.
//
// The rewrite is legal when every phi still gets the same value on every path. So a block is bypassed only if it holds
// no more than a jump and phis that are used only by its successor's phis, and a branch is removed only if both edges
// give those phis the same values. Only forward edges are bypassed, so an empty endless loop stays.
#include "opt/edit/arrange.h"
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class FlowSimplifier {
public:
    explicit FlowSimplifier(Context& context)
        : context_(context), function_(context.function), flow_(context.flow()), entries_(function_.blocks.size()),
          bypassed_(function_.blocks.size()) {
        for (const BlockId block : function_.blocks.ids()) {
            entries_[block] = flow_.predecessors(block).size();
        }
    }

    bool simplify() {
        // Backward, so that a chain of empty blocks goes in one sweep.
        for (std::size_t index = function_.blocks.size() - 1; index > 0; --index) {
            if (is_needless(BlockId(index))) {
                ++bypassed_[function_.blocks[BlockId(index)].targets[0]];
                for (const BlockId predecessor : flow_.predecessors(BlockId(index))) {
                    bypass({predecessor, BlockId(index)});
                }
            }
        }
        for (const BlockId block : function_.blocks.ids()) {
            while (entries_[block] > 0 || block == entry_block) {
                const Block& first = function_.blocks[block];
                if (first.successor_count() != 1 || entries_[first.targets[0]] != 1 || first.targets[0] == block) {
                    break;
                }
                absorb_successor(block);
            }
        }
        return has_changed_;
    }

private:
    /// Whether the block only jumps, and its phis only feed those of its successor.
    bool is_needless(BlockId id) {
        const Block& block = function_.blocks[id];
        if (size_of(block) > 0 || block.targets[0] <= id || flow_.is_header(block.targets[0]) || flow_.is_header(id)) {
            return false;
        }
        // Bypassing a block visits every phi of its successor, so the rest of a long chain is led to this block
        // instead.
        if (function_.blocks[block.targets[0]].quads.front().op == Op::Phi &&
            bypassed_[block.targets[0]] >= 2 * max_predecessors) {
            return false;
        }
        // The counts of uses are valid only while the block has the successor that it began with.
        if (phi_count(block) > 0 && !std::ranges::binary_search(flow_.predecessors(block.targets[0]), id)) {
            return false;
        }
        const std::span<const Quad> later_phis = phis(function_.blocks[block.targets[0]]);
        constexpr std::size_t max_phis = 32;
        return phi_count(block) <= max_phis && std::ranges::all_of(phis(block), [&](const Quad& phi) {
                   const auto passes_on = [&](const Quad& later) {
                       return input_from(function_, later, id) == phi.result;
                   };
                   return context_.usage()[phi.defined()].count == std::ranges::count_if(later_phis, passes_on);
               });
    }

    /// What a phi of the empty block's successor gives when control has come along the edge into the empty block.
    Operand input_through(const Quad& phi, Edge edge) const {
        const Operand value = input_from(function_, phi, edge.to);
        for (const Quad& earlier : phis(function_.blocks[edge.to])) {
            if (earlier.result == value) {
                return input_from(function_, earlier, edge.from);
            }
        }
        return value;
    }

    void bypass(Edge edge) {
        Block& source = function_.blocks[edge.from];
        const BlockId target = function_.blocks[edge.to].targets[0];
        const std::span<const Quad> target_phis = phis(function_.blocks[target]);
        if (flow_.leaves_loop(edge) || std::ranges::count(source.targets, edge.to) == 0) {
            return;
        }
        if (std::ranges::count(source.targets, target) > 0) {
            const auto agrees = [&](const Quad& phi) {
                return input_through(phi, edge) == input_from(function_, phi, edge.from);
            };
            if (!std::ranges::all_of(target_phis, agrees)) {
                return;
            }
            set_jump(source, target);
        } else if (entries_[target] < max_predecessors) {
            for (const Quad& phi : target_phis) {
                set_input(function_, phi, {edge.from, input_through(phi, edge)});
            }
            redirect(function_, edge, target);
            ++entries_[target];
        } else {
            return;
        }
        if (--entries_[edge.to] == 0) {
            --entries_[target];
        }
        has_changed_ = true;
    }

    void absorb_successor(BlockId id) {
        Block& first = function_.blocks[id];
        const BlockId next = first.targets[0];
        Block& second = function_.blocks[next];
        for (Quad& phi : phis(second)) {
            set_copy(phi, input_from(function_, phi, id));
        }
        first.quads.pop_back();
        first.quads.insert(first.quads.end(), second.quads.begin(), second.quads.end());
        first.targets = second.targets;
        for (const BlockId successor : first.successors()) {
            rename_predecessor(function_, {next, successor}, id);
        }
        entries_[next] = 0;
        has_changed_ = true;
    }

    Context& context_;
    Function& function_;
    const Flow& flow_;
    IdVector<BlockId, std::size_t> entries_;  ///< how many edges now lead to each block
    IdVector<BlockId, std::size_t> bypassed_; ///< how many empty blocks before each block have been bypassed
    bool has_changed_ = false;
};

} // namespace

Change simplify_flow(Context& context) {
    return change_if(context.flow().is_reducible() && FlowSimplifier(context).simplify(), Change::Flow);
}

} // namespace quadc::opt
