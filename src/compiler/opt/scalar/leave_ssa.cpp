// SSA destruction with coalescing. A phi and an input that do not interfere become one variable, starting with the
// most frequent edges. The other inputs are copied on their edges.
//
// The rewrite is legal when temporaries are merged only if their live ranges are disjoint, and the copies of an edge
// act as one parallel move that runs on that edge. The copies may stand before a branch, instead of in a new block,
// only if neither the branch nor anything on its other edge reads what they overwrite (the lost-copy problem).
// A live range that was too costly to find counts as the whole function.
#include "graph/parallel_moves.h"
#include "opt/analysis/lifetimes.h"
#include "opt/edit/arrange.h"
#include "opt/edit/blocks.h"
#include "opt/passes.h"
#include "support/disjoint_sets.h"

#include <utility>

namespace quadc::opt {
namespace {

/// Orders simultaneous copies so that none overwrites another's source. Each cycle takes a new temporary.
std::vector<Quad> in_sequence(Function& function, const std::vector<Quad>& copies) {
    // A temporary is the place with its own number. The spare place and the constants come after the temporaries.
    const auto spare = static_cast<std::uint32_t>(function.temps.size());
    std::vector<Operand> others(1);
    const auto place_of = [&](Operand value) -> std::uint32_t {
        if (value.is_temp()) {
            return value.temp().index();
        }
        others.push_back(value);
        return spare + others.size() - 1;
    };
    const auto value_at = [&](std::uint32_t place) { return place < spare ? TempId(place) : others[place - spare]; };

    std::vector<graph::Transfer> moves;
    moves.reserve(copies.size());
    for (const Quad& copy : copies) {
        moves.push_back({place_of(copy.result), place_of(copy.arg1)});
    }
    std::vector<Quad> sequence;
    for (const auto [to, from] : graph::sequence_moves(std::move(moves), spare)) {
        if (to == spare) {
            others.front() = function.add_temp(function.type_of(value_at(from)));
        }
        sequence.push_back(
            {Op::Copy, function.type_of(value_at(to)), value_at(from), {}, value_at(to), copies.front().position});
    }
    return sequence;
}

class PhiRemover {
public:
    explicit PhiRemover(Context& context)
        : context_(context), function_(context.function), graph_(context.flow().graph()),
          lifetimes_(find_phi_lifetimes(function_, context.flow())), variables_(function_.temps.size()) {}

    void remove() {
        coalesce();
        rename();
        for (const BlockId block : function_.blocks.ids()) {
            for (const BlockId predecessor : graph_.predecessors(block)) {
                place_copies({predecessor, block});
            }
        }
        for (Block& block : function_.blocks) {
            std::erase_if(block.quads, [](const Quad& quad) {
                return quad.op == Op::Phi || (quad.op == Op::Copy && quad.arg1 == quad.result);
            });
        }
        bypass_empty_blocks();
    }

private:
    void coalesce() {
        struct Affinity {
            double weight;
            TempId phi;
            TempId input;
        };
        std::vector<Affinity> affinities;
        for (const Block& block : function_.blocks) {
            for (const Quad& phi : phis(block)) {
                for (const PhiInput& input : function_.phi_inputs(phi)) {
                    if (input.value.is_temp()) {
                        affinities.push_back({context_.frequencies()[input.from], phi.defined(), input.value.temp()});
                    }
                }
            }
        }
        std::ranges::stable_sort(affinities, std::greater(), &Affinity::weight);
        for (const Affinity& affinity : affinities) {
            const TempId kept = variables_.find(affinity.phi);
            const TempId merged = variables_.find(affinity.input);
            if (kept != merged && !lifetimes_.of[kept].overlaps(lifetimes_.of[merged])) {
                lifetimes_.of[kept].absorb(lifetimes_.of[merged]);
                variables_.unite(kept, merged);
            }
        }
    }

    void rename() {
        const auto update = [&](Operand& value) { value = value.is_temp() ? variables_.find(value.temp()) : value; };
        for (TempId& parameter : function_.parameters) {
            parameter = variables_.find(parameter);
        }
        for (Block& block : function_.blocks) {
            for (Quad& quad : block.quads) {
                ir::for_each_use(function_, quad, update);
                update(quad.result);
            }
        }
    }

    /// Whether copies for one edge of a branch do no harm to the branch, or on its other edge.
    bool may_precede_branch(const std::vector<Quad>& copies, Edge edge) const {
        constexpr std::size_t max_wasted = 2;
        const Block& from = function_.blocks[edge.from];
        const std::span<const BlockId> targets = graph_.successors(edge.from);
        const BlockId other = targets[targets[0] == edge.to ? 1 : 0];
        if ((copies.size() > max_wasted && edge.to > edge.from) || (other <= edge.from && edge.to > edge.from)) {
            return false;
        }
        return std::ranges::none_of(copies, [&](const Quad& copy) {
            const auto takes_it = [&](const Quad& phi) { return input_from(function_, phi, edge.from) == copy.result; };
            return from.terminator().arg1 == copy.result || from.terminator().arg2 == copy.result ||
                   lifetimes_.is_live_after_phis(copy.defined(), other) ||
                   std::ranges::any_of(phis(function_.blocks[other]), takes_it);
        });
    }

    void place_copies(Edge edge) {
        const Offset position = function_.blocks[edge.from].terminator().position;
        std::vector<Quad> copies;
        for (const Quad& phi : phis(function_.blocks[edge.to])) {
            if (const Operand input = input_from(function_, phi, edge.from); input != phi.result) {
                copies.push_back({Op::Copy, phi.type, input, {}, phi.result, position});
            }
        }
        if (copies.empty()) {
            return;
        }
        BlockId place = edge.from;
        if (function_.blocks[edge.from].successor_count() > 1 && !may_precede_branch(copies, edge)) {
            place = add_jump_block(function_, edge.to, position);
            redirect(function_, edge, place);
            edge_blocks_.emplace_back(edge.from, place);
        }
        insert_before_terminator(function_.blocks[place], in_sequence(function_, copies));
    }

    /// Drops the blocks that only jump, such as most preheaders, and puts each new block after its branch.
    void bypass_empty_blocks() {
        IdVector<BlockId, BlockId> destinations(function_.blocks.size());
        for (std::size_t index = function_.blocks.size(); index-- > 0;) {
            const BlockId id(index);
            const BlockId next = function_.blocks[id].targets[0];
            const bool is_empty = id != entry_block && function_.blocks[id].quads.front().op == Op::Jump;
            destinations[id] = is_empty && next > id ? destinations[next] : id;
        }
        const Groups<BlockId, BlockId> followers(function_.blocks.size(), edge_blocks_);
        std::vector<BlockId> order;
        for (const BlockId block : graph_.blocks()) {
            if (destinations[block] == block) {
                order.push_back(block);
            }
            order.insert(order.end(), followers[block].begin(), followers[block].end());
        }
        for (Block& block : function_.blocks) {
            for (BlockId& successor : block.successors()) {
                successor = destinations[successor];
            }
            if (block.targets[1] && block.targets[0] == block.targets[1]) {
                set_jump(block, block.targets[0]);
            }
        }
        reorder_blocks(function_, order);
    }

    Context& context_;
    Function& function_;
    const graph::FlowGraph& graph_; ///< as it was before any edge was split
    Lifetimes lifetimes_;
    DisjointSets<TempId> variables_;
    std::vector<std::pair<BlockId, BlockId>> edge_blocks_;
};

} // namespace

bool leave_ssa(Program& program) {
    bool has_changed = false;
    for (const FunctionId id : program.module.functions.ids()) {
        Function& function = program.module.functions[id];
        const auto has_phis = [](const Block& block) { return phi_count(block) > 0; };
        const bool is_optimised = program.options.is_optimising();
        if (!function.is_external() && (is_optimised || std::ranges::any_of(function.blocks, has_phis))) {
            Context context(program, id);
            context.settle(Change::Quads);
            PhiRemover(context).remove();
            function.is_ssa = false;
            compact(function);
            has_changed = true;
        }
    }
    return has_changed;
}

} // namespace quadc::opt
