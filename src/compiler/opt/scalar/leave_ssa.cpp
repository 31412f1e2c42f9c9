// SSA destruction. A phi and an input that are never live together become one variable, the busiest edges first. The
// other inputs are copied on their edges; the copies of one edge happen at once, so they are put in a safe order.
#include "opt/analysis/lifetimes.h"
#include "opt/edit/arrange.h"
#include "opt/edit/blocks.h"
#include "opt/passes.h"

#include <unordered_map>
#include <utility>

namespace quadc::opt {
namespace {

/// Orders simultaneous copies so that none spoils another's source, breaking each cycle with a new temporary.
std::vector<Quad> in_sequence(Function& function, std::vector<Quad> copies) {
    std::unordered_map<std::uint64_t, int> readers;
    std::unordered_map<std::uint64_t, Quad*> waiting; // by destination
    for (Quad& copy : copies) {
        ++readers[copy.arg1.key()];
        waiting[copy.result.key()] = &copy;
    }
    std::vector<Quad> sequence;
    const auto emit_chain = [&](Operand destination) {
        while (readers[destination.key()] == 0 && waiting[destination.key()] != nullptr) {
            sequence.push_back(*std::exchange(waiting[destination.key()], nullptr));
            destination = sequence.back().arg1;
            --readers[destination.key()];
        }
    };
    for (const Quad& copy : copies) {
        emit_chain(copy.result);
    }
    for (Quad& copy : copies) {
        if (waiting[copy.result.key()] != nullptr) {
            const Operand source = std::exchange(copy.arg1, function.add_temp(copy.type));
            sequence.push_back({Op::Copy, copy.type, source, {}, copy.arg1, copy.position});
            --readers[source.key()];
            emit_chain(source);
        }
    }
    return sequence;
}

class PhiRemover {
public:
    explicit PhiRemover(Context& context)
        : context_(context), function_(context.function), lifetimes_(find_phi_lifetimes(function_, context.flow())),
          leaders_(function_.temps.size()) {}

    void remove() {
        coalesce();
        rename();
        for (const BlockId block : function_.blocks.ids()) {
            for (const BlockId predecessor : context_.flow().predecessors(block)) {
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
    TempId leader_of(TempId temp) {
        TempId leader = temp;
        while (leaders_[leader]) {
            leader = leaders_[leader];
        }
        while (temp != leader) {
            temp = std::exchange(leaders_[temp], leader);
        }
        return leader;
    }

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
            const TempId kept = leader_of(affinity.phi);
            const TempId merged = leader_of(affinity.input);
            if (kept != merged && !lifetimes_.of[kept].meets(lifetimes_.of[merged])) {
                lifetimes_.of[kept].absorb(lifetimes_.of[merged]);
                leaders_[merged] = kept;
            }
        }
    }

    void rename() {
        const auto update = [&](Operand& value) { value = value.is_temp() ? leader_of(value.temp()) : value; };
        for (TempId& parameter : function_.parameters) {
            parameter = leader_of(parameter);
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
        const BlockId other = original_targets_[edge.from][original_targets_[edge.from][0] == edge.to ? 1 : 0];
        const std::size_t start = lifetimes_.block_starts[other];
        if ((copies.size() > max_wasted && edge.to > edge.from) || (other <= edge.from && edge.to > edge.from)) {
            return false;
        }
        return std::ranges::none_of(copies, [&](const Quad& copy) {
            const auto takes_it = [&](const Quad& phi) { return input_from(function_, phi, edge.from) == copy.result; };
            return from.terminator().arg1 == copy.result || from.terminator().arg2 == copy.result ||
                   lifetimes_.of[copy.defined()].meets(start, start + 1) ||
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
        insert_before_terminator(function_.blocks[place], in_sequence(function_, std::move(copies)));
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
        for (const BlockId block : original_targets_.ids()) {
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

    static IdVector<BlockId, std::array<BlockId, 2>> targets_in(const Function& function) {
        IdVector<BlockId, std::array<BlockId, 2>> targets;
        for (const Block& block : function.blocks) {
            targets.add(block.targets);
        }
        return targets;
    }

    Context& context_;
    Function& function_;
    Lifetimes lifetimes_;
    IdVector<TempId, TempId> leaders_; ///< a union-find forest
    IdVector<BlockId, std::array<BlockId, 2>> original_targets_ = targets_in(function_);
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
