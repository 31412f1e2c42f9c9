// SSA destruction with coalescing. A phi and an input that do not interfere become one variable, starting with the
// most frequent edges. The other inputs are copied on their edges.
//
// The rewrite is legal when temporaries are merged only if their live ranges are disjoint, and the copies of an edge
// act as one parallel move that runs on that edge. The copies may stand before a branch, instead of in a new block,
// only if neither the branch nor anything on its other edge reads what they overwrite (the lost-copy problem).
// A live range that was too costly to find counts as the whole function.
#include "graph/coalescing.h"
#include "graph/parallel_moves.h"
#include "opt/analysis/alias_classes.h"
#include "opt/edit/arrange.h"
#include "opt/edit/blocks.h"
#include "opt/passes.h"

#include <utility>

namespace quadc::opt {
namespace {

using Copy = graph::Transfer<Operand>;

graph::Numbering number_quads(const Function& function) {
    graph::Numbering numbering(function.blocks.size());
    for (const BlockId block : function.blocks.ids()) {
        numbering.add_block(block, function.blocks[block].quads.size());
    }
    return numbering;
}

/// A phi writes at the label of its block, and reads each input at the terminator of the predecessor.
Groups<TempId, graph::Occurrence> find_occurrences(Function& function, const graph::Numbering& numbering) {
    std::vector<std::pair<TempId, graph::Occurrence>> occurrences;
    const auto note = [&](Operand value, graph::Point point, bool writes) {
        if (value.is_temp()) {
            occurrences.push_back({value.temp(), {point, !writes, writes}});
        }
    };
    for (const TempId parameter : function.parameters) {
        note(parameter, numbering.extent(entry_block).from, true);
    }
    for (const BlockId block : function.blocks.ids()) {
        const graph::Point label = numbering.extent(block).from;
        graph::Point point = label;
        for (const Quad& quad : function.blocks[block].quads) {
            point += 2;
            if (quad.op != Op::Phi) {
                ir::for_each_use(function, quad, [&](Operand value) { note(value, point, false); });
            }
            if (quad.defined()) {
                note(quad.result, quad.op == Op::Phi ? label : point, true);
            }
        }
        for_each_outgoing_input(function, block, [&](Operand value) { note(value, point, false); });
    }
    return {function.temps.size(), occurrences};
}

/// Orders simultaneous copies so that none overwrites another's source. Each cycle takes a new temporary.
std::vector<Quad> in_sequence(Function& function, const std::vector<Copy>& copies, Offset position) {
    std::vector<Quad> sequence;
    Operand spare;
    for (auto [to, from] : graph::sequence_moves(copies, Operand())) {
        if (to.is_none()) {
            to = spare = function.add_temp(function.type_of(from));
        }
        sequence.push_back({Op::Copy, function.type_of(to), from.is_none() ? spare : from, {}, to, position});
    }
    return sequence;
}

class PhiRemover {
public:
    explicit PhiRemover(Context& context)
        : context_(context), function_(context.function), graph_(context.flow().graph()),
          numbering_(number_quads(function_)), occurrences_(find_occurrences(function_, numbering_)),
          liveness_(graph_, numbering_, 1'000'000 + std::int64_t{16} * numbering_.end()),
          coalescer_(function_.temps.size(),
                     [&](TempId temp) { return liveness_.find_live_range(occurrences_[temp]); }) {}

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
            coalescer_.try_to_merge(affinity.phi, affinity.input);
        }
    }

    void rename() {
        const auto update = [&](Operand& value) { value = value.is_temp() ? coalescer_.name_of(value.temp()) : value; };
        for (TempId& parameter : function_.parameters) {
            parameter = coalescer_.name_of(parameter);
        }
        for_each_quad(function_, [&](Quad& quad) {
            ir::for_each_use(function_, quad, update);
            update(quad.result);
        });
    }

    /// Whether copies for one edge of a branch do no harm to the branch, or on its other edge.
    bool may_precede_branch(const std::vector<Copy>& copies, Edge edge) {
        constexpr std::size_t max_wasted = 2;
        const Block& from = function_.blocks[edge.from];
        const std::span<const BlockId> targets = graph_.successors(edge.from);
        const BlockId other = targets[targets[0] == edge.to ? 1 : 0];
        // A new block is cheaper than many copies on the wrong edge, or than any copy in a loop for the sake of its
        // exit.
        if ((copies.size() > max_wasted && edge.to > edge.from) || (other <= edge.from && edge.to > edge.from)) {
            return false;
        }
        return std::ranges::none_of(copies, [&](Copy copy) {
            const auto reads_it = [&](const Quad& phi) { return input_from(function_, phi, edge.from) == copy.to; };
            return from.terminator().arg1 == copy.to || from.terminator().arg2 == copy.to ||
                   coalescer_.is_live_at(copy.to.temp(), numbering_.extent(other).from + 1) ||
                   std::ranges::any_of(phis(function_.blocks[other]), reads_it);
        });
    }

    void place_copies(Edge edge) {
        const Offset position = function_.blocks[edge.from].terminator().position;
        std::vector<Copy> copies;
        for (const Quad& phi : phis(function_.blocks[edge.to])) {
            if (const Operand input = input_from(function_, phi, edge.from); input != phi.result) {
                copies.push_back({phi.result, input});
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
        insert_before_terminator(function_.blocks[place], in_sequence(function_, copies, position));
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
    const graph::Numbering numbering_;
    const Groups<TempId, graph::Occurrence> occurrences_;
    graph::Liveness liveness_;
    graph::Coalescer<TempId> coalescer_;
    std::vector<std::pair<BlockId, BlockId>> edge_blocks_;
};

} // namespace

bool leave_ssa(Program& program) {
    const bool is_scheduled_later = program.options.level >= 2 && program.costs.overlaps_arithmetic;
    if (is_scheduled_later) {
        program.analyse(); // the pass before this one may have renumbered the functions and the globals
    }
    bool has_changed = false;
    for (const FunctionId id : program.module.functions.ids()) {
        Function& function = program.module.functions[id];
        const auto has_phis = [](const Block& block) { return phi_count(block) > 0; };
        const bool is_optimised = program.options.is_optimising();
        if (!function.is_external() && (is_optimised || std::ranges::any_of(function.blocks, has_phis))) {
            Context context(program, id);
            context.settle(Change::Quads);
            if (is_scheduled_later) {
                assign_alias_classes(context);
            }
            PhiRemover(context).remove();
            function.is_ssa = false;
            compact(function);
            has_changed = true;
        }
    }
    return has_changed;
}

} // namespace quadc::opt
