// Without a cache, only the accesses that the iterations have in common count. With one, the time of each factor is
// estimated from those accesses, the recurrences and the cache misses. No factor may need more registers than there
// are.
#include "opt/specialised/loops/jam_factor.h"

#include "opt/loops/analysis/cache_model.h"
#include "opt/loops/analysis/work.h"

#include <set>

namespace quadc::opt {
namespace {

/// One inner loop, as it would be after unroll-and-jam.
class JammedLoop {
public:
    JammedLoop(const Nest& nest, const Loop& loop) : nest_(nest), loop_(loop), level_(nest.level_of(loop.header)) {
        for (const Reference& reference : nest.references()) {
            if (reference.levels.back() == level_) {
                references_.push_back(&reference);
            }
        }
    }

    /// The cost, in one iteration, of the accesses that go to the same element in every outer iteration.
    int invariant_cost() const {
        int cost = 0;
        for (const Reference* reference : references_) {
            const bool is_same = is_steady(*reference) && Nest::stride_of(reference->index, 0).is_zero();
            cost += is_same ? cost_of(reference->quad, nest_.context.costs) : 0;
        }
        return cost;
    }

    /// How many accesses of each copy of the body repeat those of other copies, and so will be removed.
    double saved_accesses(int factor) const {
        std::vector<std::tuple<Op, Operand, Polynomial>> seen;
        int saved = 0;
        for (int copy = 0; copy < factor; ++copy) {
            for (const Reference* reference : references_) {
                if (is_steady(*reference) && !is_disturbed(*reference)) {
                    const Polynomial index = index_in_copy(*reference, copy);
                    const auto repeats = [&](Op op) {
                        return std::ranges::count(seen, std::tuple(op, reference->base, index)) > 0;
                    };
                    saved += repeats(Op::Store) || (!reference->is_store() && repeats(Op::Load)) ? 1 : 0;
                    seen.emplace_back(reference->quad.op, reference->base, index);
                }
            }
        }
        return static_cast<double>(saved) / factor;
    }

    /// How many operations work only on elements that are the same in every outer iteration.
    int invariant_operations() const {
        std::set<Operand> same;
        for (const Reference* reference : references_) {
            if (!reference->is_store() && is_steady(*reference) && Nest::stride_of(reference->index, 0).is_zero()) {
                same.insert(reference->quad.result);
            }
        }
        const std::size_t loads = same.size();
        for_each_quad(nest_.context.function, loop_, [&](const Quad& quad) {
            const auto is_same = [&](Operand value) { return same.contains(value) || nest_.is_symbol(value); };
            if (ir::is_pure(quad.op) && quad.op != Op::Select && is_same(quad.arg1) && is_same(quad.arg2)) {
                same.insert(quad.result);
            }
        });
        return static_cast<int>(same.size() - loads);
    }

    bool fits_registers(int factor) const {
        constexpr int scratch = 6;
        const int available = nest_.context.costs.registers - scratch;
        const int pointers = count_pointers(factor);
        return pointers <= nest_.context.costs.registers / 2 && pointers + count_values(factor, false) <= available &&
               count_values(factor, true) <= available;
    }

private:
    bool is_steady(const Reference& reference) const {
        return reference.is_affine && nest_.context.runs_every_iteration(loop_, reference.block) &&
               !Nest::stride_of(reference.index, level_).is_zero();
    }

    /// Whether alias analysis cannot tell the reference from some store, so that no access to its array can go.
    bool is_disturbed(const Reference& reference) const {
        return std::ranges::any_of(references_, [&](const Reference* other) {
            return (other->is_store() || reference.is_store()) &&
                   nest_.context.aliases().may_share_object(other->root, reference.root) &&
                   !(other->base == reference.base && other->is_affine &&
                     index_in_copy(*other, 1).is_beside(reference.index));
        });
    }

    static Polynomial index_in_copy(const Reference& reference, int copy) {
        return reference.index + Nest::stride_of(reference.index, 0) * copy;
    }

    /// Accesses share a pointer if the distance between them fits in an instruction.
    int count_pointers(int factor) const {
        std::vector<std::pair<Operand, Polynomial>> pointers;
        for (int copy = 0; copy < factor; ++copy) {
            for (const Reference* reference : references_) {
                const Polynomial index = reference->is_affine ? index_in_copy(*reference, copy) : reference->index;
                const auto is_near = [&](const std::pair<Operand, Polynomial>& pointer) {
                    return pointer.first == reference->base && pointer.second.is_beside(index) &&
                           fits_offset((pointer.second - index).offset(), nest_.context.costs);
                };
                if (std::ranges::none_of(pointers, is_near)) {
                    pointers.emplace_back(reference->base, index);
                }
            }
        }
        return static_cast<int>(pointers.size());
    }

    /// The floats, or the other values, that stay in registers throughout the loop.
    int count_values(int factor, bool are_floats) const {
        const Function& function = nest_.context.function;
        std::set<Operand> values;
        std::set<Operand> operands_of_indices;
        for (const Reference* reference : references_) {
            const Quad index = nest_.context.definitions().of(reference->quad.arg2);
            if (reference->is_affine) {
                operands_of_indices.insert({reference->quad.arg1, index.arg1, index.arg2});
            }
        }
        for_each_quad(function, loop_, [&](const Quad& quad) {
            if (quad.op == Op::Phi) {
                values.insert(nest_.context.definitions().block(quad.result) == loop_.header ? quad.result : Operand());
                return;
            }
            ir::for_each_use(function, quad, [&](Operand value) {
                if ((value.is_temp() || value.is_float()) && is_invariant(nest_.context, loop_, value) &&
                    !operands_of_indices.contains(value)) {
                    values.insert(value);
                }
            });
        });
        int count = 0;
        for (const Operand value : values) {
            if (!value.is_none() && (function.type_of(value) == Type::F32) == are_floats) {
                count += nest_.is_symbol(value) || is_shared(nest_, value) ? 1 : factor;
            }
        }
        return count;
    }

    const Nest& nest_;
    const Loop& loop_;
    std::size_t level_;
    std::vector<const Reference*> references_;
};

int choose_by_instructions(const Nest& nest, const Stages& stages) {
    Context& context = nest.context;
    const Loop& inner = stages.inner_loops().front();
    const int factor = size_of(context.function, inner) <= 24 && context.costs.registers >= 16 ? 4 : 2;
    const bool pays = nest.levels().size() == 2 && size_of(context.function, stages.outer()) * factor <= 240 &&
                      nest.levels().front().count->max_trips() >= factor &&
                      10 * JammedLoop(nest, inner).invariant_cost() >= iteration_cost(context, inner);
    return pays ? factor : 1;
}

/// The time of the shared loops, or nothing if the factor is too large.
std::optional<double> estimate_jam(Nest& nest, const Stages& stages, int factor) {
    double total = 0;
    for (const Loop& inner : stages.inner_loops()) {
        if (!inner.is_innermost()) {
            continue;
        }
        const std::size_t level = nest.level_of(inner.header);
        const JammedLoop jammed(nest, inner);
        const CacheModel model(nest, level);
        if (factor > 1 && (!jammed.fits_registers(factor) || model.order().front().trips < factor)) {
            return std::nullopt;
        }
        Work work = estimate_work(nest, level);
        work.accesses -= jammed.saved_accesses(factor) - jammed.saved_accesses(1);
        work.others -= jammed.invariant_operations() * (1 - 1.0 / factor);
        work.recurrence /= factor;
        const CacheModel::Order order = factor > 1 ? CacheModel::sink(model.order(), factor, true) : model.order();
        total += model.iterations() * (work.cycles(nest.context.costs) + model.miss_cycles(order));
    }
    return total;
}

int choose_by_cycles(Nest& nest, const Stages& stages) {
    constexpr int max_size = 400;
    // The more iterations a batch has, the more likely it is that one of them skips the inner loop.
    const int max_factor = stages.skips().empty() ? 8 : 4;
    const int size = size_of(nest.context.function, stages.outer());
    int best = 1;
    double least = *estimate_jam(nest, stages, 1);
    for (int factor = 2; factor <= max_factor && factor * size <= max_size; factor *= 2) {
        const double worthwhile = factor == 8 ? 0.85 : 0.95;
        if (const auto cycles = estimate_jam(nest, stages, factor); cycles && *cycles < least * worthwhile) {
            best = factor;
            least = *cycles;
        }
    }
    return best;
}

} // namespace

int choose_jam_factor(Nest& nest, const Stages& stages) {
    return nest.context.costs.memory.has_cache() ? choose_by_cycles(nest, stages)
                                                 : choose_by_instructions(nest, stages);
}

} // namespace quadc::opt
