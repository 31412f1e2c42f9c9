// Reassociation of integer sums. The additions, subtractions and constant multiples that feed one value are flattened
// into a list of terms, and rebuilt if that is cheaper: like terms merge or cancel, terms with the same factor share
// one multiplication, and loop-invariant terms are summed first, so that code motion can move their sum out of the
// loop.
//
// The rewrite is legal when the operations are on integers, which wrap and so may be reordered freely, and each partial
// sum is placed after its terms. A sum includes only quadruples of one block that have no use outside the sum, and no
// timer call lies between its first and last quadruple.
#include "opt/edit/builder.h"
#include "opt/passes.h"

#include <map>
#include <unordered_map>

namespace quadc::opt {
namespace {

class Reassociator {
public:
    explicit Reassociator(Context& context)
        : context_(context), function_(context.function), usage_(context.usage()), definitions_(context.definitions()),
          nodes_(function_.temps.size()) {}

    bool improve(BlockId block) {
        block_ = block;
        sums_.clear();
        insertions_.clear();
        flatten();
        bool has_changed = false;
        for (const Sum& sum : sums_) {
            has_changed |= sum.node_count > 1 && rebuild_if_cheaper(sum);
        }
        if (!has_changed) {
            return false;
        }
        std::ranges::stable_sort(insertions_, {}, &Insertion::before);
        std::vector<Quad> quads;
        auto insertion = insertions_.begin();
        for (std::size_t index = 0; index < function_.blocks[block].quads.size(); ++index) {
            for (; insertion != insertions_.end() && insertion->before == index; ++insertion) {
                quads.push_back(insertion->quad);
            }
            quads.push_back(function_.blocks[block].quads[index]);
        }
        function_.blocks[block].quads = std::move(quads);
        return true;
    }

private:
    /// What the sums of one block know of a temporary.
    struct Node {
        std::size_t sum = 0;
        int uses_in_sum = 0;
        std::int32_t factor = 0;
        std::size_t index = 0; ///< of its quadruple
        bool is_absorbed = false;
        bool is_index = false;
        BlockId user{};
    };

    struct Sum {
        std::size_t root; ///< the indices of its last and first quadruples
        std::size_t first;
        int node_count = 0;
        int cost = 0;
        std::int32_t offset = 0;
        std::vector<Term> terms{};
    };

    /// Terms with one factor, up to its sign, which are added before they are multiplied.
    struct Group {
        std::int32_t factor = 1;
        bool is_invariant = false;
        std::size_t ready = 0; ///< the index before which all its terms are known
        std::vector<Term> terms{};
    };

    struct Insertion {
        std::size_t before;
        Quad quad;
    };

    int multiplication_cost(std::int32_t factor) const {
        return factor == 1 ? 0 : exact_log2(factor) > 0 ? 1 : std::min(context_.costs.multiply, 3);
    }

    void contribute(std::size_t sum, Operand value, std::int64_t factor) {
        if (value.is_int()) {
            sums_[sum].offset = wrapped(sums_[sum].offset + std::int64_t{wrapped(factor)} * value.int_value());
            return;
        }
        Node& node = nodes_[value.temp()];
        if (node.sum != sum || node.user != block_) {
            node = {.sum = sum, .is_index = node.is_index, .user = block_};
        }
        ++node.uses_in_sum;
        node.factor = wrapped(node.factor + factor);
        sums_[sum].terms.push_back({value.temp(), wrapped(factor)});
    }

    /// Going backward, a quadruple joins the sum that has all its uses, unless a timer call comes between them.
    /// Otherwise it starts a sum of its own.
    void flatten() {
        const std::vector<Quad>& quads = function_.blocks[block_].quads;
        std::size_t next_timer = quads.size();
        for (std::size_t index = quads.size(); index-- > 0;) {
            const Quad& quad = quads[index];
            if (context_.is_timer_barrier(quad)) {
                next_timer = index;
            }
            if ((is_access(quad) || quad.op == Op::Address) && quad.arg2.is_temp()) {
                nodes_[quad.arg2.temp()].is_index = true;
            }
            if (!quad.defined()) {
                continue;
            }
            Node& node = nodes_[quad.defined()];
            node.index = index;
            const std::optional<Factors> factors = linear_factors(quad);
            if (!factors || usage_[quad.defined()].count == 0) {
                continue;
            }
            node.is_absorbed = node.user == block_ && node.uses_in_sum == usage_[quad.defined()].count &&
                               sums_[node.sum].root < next_timer;
            if (!node.is_absorbed) {
                sums_.push_back({index, index});
            }
            const std::size_t sum = node.is_absorbed ? node.sum : sums_.size() - 1;
            const std::int64_t factor = node.is_absorbed ? node.factor : 1;
            sums_[sum].first = index;
            ++sums_[sum].node_count;
            sums_[sum].cost += quad.op == Op::Mul ? multiplication_cost(factors->first) : quad.op == Op::Copy ? 0 : 1;
            contribute(sum, quad.arg1, factor * factors->first);
            if (factors->second != 0) {
                contribute(sum, quad.arg2, factor * factors->second);
            }
        }
    }

    bool is_invariant(TempId temp) const {
        const LoopId loop = context_.flow().loop_of(block_);
        return loop && definitions_.block(temp) < context_.flow().loops()[loop].header;
    }

    /// In the order in which they will be added: those that are invariant, then the others as they become ready.
    std::vector<Group> groups_of(const Sum& sum) const {
        std::map<std::pair<BlockId, TempId>, std::int32_t> factors;
        for (const Term& term : sum.terms) {
            if (definitions_.block(term.temp) != block_ || !nodes_[term.temp].is_absorbed) {
                std::int32_t& factor = factors[{definitions_.block(term.temp), term.temp}];
                factor = wrapped(std::int64_t{factor} + term.factor);
            }
        }
        std::vector<Group> groups;
        std::unordered_map<std::int64_t, std::size_t> group_with(factors.size());
        for (const auto& [place, factor] : factors) {
            if (factor == 0) {
                continue;
            }
            const std::int32_t magnitude = wrapped(std::abs(std::int64_t{factor}));
            const std::int64_t key = 2 * std::int64_t{magnitude} + (is_invariant(place.second) ? 1 : 0);
            const auto [entry, is_new] = group_with.try_emplace(key, groups.size());
            if (is_new || magnitude == 1) {
                entry->second = groups.size();
                groups.push_back({magnitude, is_invariant(place.second), sum.first});
            }
            Group& group = groups[entry->second];
            group.terms.push_back({place.second, factor < 0 ? -1 : 1});
            const bool is_made_here = place.first == block_ && definitions_.parameter_index(place.second) < 0;
            group.ready = std::max(group.ready, is_made_here ? nodes_[place.second].index + 1 : 0);
        }
        std::ranges::stable_sort(groups, {},
                                 [](const Group& group) { return group.is_invariant ? 0 : group.ready + 1; });
        return groups;
    }

    /// The cost in each iteration of the enclosing loop.
    int cost_of(const std::vector<Group>& groups, bool adds_offset_last) const {
        int cost = adds_offset_last ? 1 : 0;
        bool has_invariant = false;
        bool has_positive = false;
        for (const Group& group : groups) {
            has_invariant |= group.is_invariant;
            has_positive |= std::ranges::count(group.terms, 1, &Term::factor) > 0;
            cost += group.is_invariant ? 0 : static_cast<int>(group.terms.size()) + multiplication_cost(group.factor);
        }
        return has_invariant || !has_positive ? cost : cost - 1;
    }

    /// A partial sum that may stand for its own negation, which saves a Neg whenever a positive term follows.
    struct Signed {
        Operand value = constant(0);
        bool is_negated = false;
    };

    static Signed combine(Builder& builder, Signed total, Signed term) {
        if (total.value.is_int(0)) {
            return term;
        }
        if (total.is_negated == term.is_negated) {
            return {builder.add(total.value, term.value), term.is_negated};
        }
        return {term.is_negated ? builder.subtract(total.value, term.value)
                                : builder.subtract(term.value, total.value)};
    }

    bool rebuild_if_cheaper(const Sum& sum) {
        const std::vector<Group> groups = groups_of(sum);
        Quad& root = function_.blocks[block_].quads[sum.root];
        // An access adds a constant at no cost; any other constant is best added outside the loop.
        const bool is_offset_early = !groups.empty() && groups.front().is_invariant && !nodes_[root.defined()].is_index;
        if (cost_of(groups, sum.offset != 0 && !is_offset_early) >= sum.cost) {
            return false;
        }
        Builder builder(function_, root.position);
        const auto insert_before = [&](std::size_t index) {
            for (const Quad& quad : builder.take()) {
                insertions_.push_back({index, quad});
            }
        };
        Signed total{constant(is_offset_early ? sum.offset : 0)};
        for (const Group& group : groups) {
            Signed part;
            for (const Term& term : group.terms) {
                part = combine(builder, part, {term.temp, term.factor < 0});
            }
            total = combine(builder, total, {builder.multiply(part.value, constant(group.factor)), part.is_negated});
            insert_before(group.ready);
        }
        const Operand offset = constant(is_offset_early ? 0 : sum.offset);
        set_copy(root, total.is_negated ? builder.subtract(offset, total.value) : builder.add(total.value, offset));
        insert_before(sum.root);
        return true;
    }

    Context& context_;
    Function& function_;
    const IdVector<TempId, Usage>& usage_;
    const Definitions& definitions_;
    IdVector<TempId, Node> nodes_;
    BlockId block_;
    std::vector<Sum> sums_;
    std::vector<Insertion> insertions_;
};

} // namespace

Change reassociate(Context& context) {
    Reassociator reassociator(context);
    bool has_changed = false;
    for (const BlockId block : context.function.blocks.ids()) {
        has_changed |= reassociator.improve(block);
    }
    return change_if(has_changed);
}

} // namespace quadc::opt
