// Array merging. A language without records keeps the fields of a linked list in parallel arrays, such as `key[p]` and
// `next[p]`, so each step along the list touches two cache lines. If the arrays are interleaved into one, as
// `both[2 * p]` and `both[2 * p + 1]`, it touches only one.
//
// The rewrite is legal when the arrays are globals with the same type of element, and each is used only as the base of
// loads and stores of that type. The merged array must be so small that no valid index wraps.
#include "opt/analysis/linear.h"
#include "opt/edit/builder.h"
#include "opt/memory/object_uses.h"
#include "opt/passes.h"
#include "support/text.h"

#include <map>
#include <set>

namespace quadc::opt {
namespace {

using Fields = std::set<GlobalId>;

/// The accesses that one iteration of a loop makes with one index.
struct Visit {
    std::map<GlobalId, double> frequencies;
    double frequency = 0; ///< of the nearest block that dominates them all
    BlockId block{};
    bool is_sequential = false;
    Offset position = no_offset;
};

class VisitFinder {
public:
    std::vector<Visit> visits;

    VisitFinder(Program& program, std::set<GlobalId>& candidates)
        : program_(program), candidates_(candidates), calls_(program.module.functions.size(), 0) {
        const std::vector<FunctionId>& functions = program.call_graph.bottom_up();
        std::for_each(functions.rbegin(), functions.rend(), [&](FunctionId id) { scan(id); });
    }

private:
    void scan(FunctionId id) {
        constexpr double recursive_calls = 16;
        constexpr double most_calls = 1e12;
        Context context(program_, id);
        const double calls =
            std::clamp(calls_[id], 1.0, most_calls) * (program_.call_graph.is_recursive(id) ? recursive_calls : 1);
        std::map<std::pair<LoopId, Operand>, Visit> found;
        for (const BlockId block : context.function.blocks.ids()) {
            const double frequency = calls * context.frequencies()[block];
            for (const Quad& quad : context.function.blocks[block].quads) {
                if (quad.op == Op::Call) {
                    calls_[quad.arg1.function()] += frequency;
                } else if (is_access(quad) && quad.arg1.is_global() && candidates_.contains(quad.arg1.global())) {
                    if (quad.type != program_.module.globals[quad.arg1.global()].element) {
                        candidates_.erase(quad.arg1.global());
                    }
                    Visit& visit =
                        found[{context.flow().loop_of(block), as_in_next_iteration(context, quad.arg2, block)}];
                    visit.frequencies[quad.arg1.global()] = std::max(visit.frequencies[quad.arg1.global()], frequency);
                    visit.block = visit.block ? visit.block : block;
                    while (!context.dominators().dominates(visit.block, block)) {
                        visit.block = context.dominators().immediate(visit.block);
                    }
                    visit.frequency = calls * context.frequencies()[visit.block];
                    visit.is_sequential = is_sequential(context, quad.arg2, block);
                    visit.position = quad.position;
                }
            }
        }
        for (auto& [place, visit] : found) {
            visits.push_back(std::move(visit));
        }
    }

    /// A rotated loop tests an element at its end, and goes on to use the same index through a phi.
    static Operand as_in_next_iteration(Context& context, Operand index, BlockId block) {
        if (const LoopId id = context.flow().loop_of(block)) {
            const Loop& loop = context.flow().loops()[id];
            for (const Quad& phi : phis(context.function.blocks[loop.header])) {
                if (input_from(context.function, phi, loop.latch) == index) {
                    return phi.result;
                }
            }
        }
        return index;
    }

    /// An index is taken to jump about if it is a parameter, or if it comes from an array or a division, directly or
    /// through phis. A scalar global is more often a count of the elements in use, and a counter may start anywhere.
    static bool is_sequential(Context& context, Operand index, BlockId block) {
        constexpr std::size_t max_values = 24;
        const Definitions& definitions = context.definitions();
        const LoopId loop = context.flow().loop_of(block);
        std::vector<Operand> values{index};
        for (std::size_t next = 0; next < values.size() && next < max_values; ++next) {
            const Quad quad = definitions.of(values[next]);
            const bool is_invariant = loop && !context.flow().loops()[loop].contains(definitions.block(values[next]));
            if (is_invariant || (quad.op == Op::Phi && is_counter(context, quad))) {
                continue;
            }
            if (quad.op == Op::Phi || quad.op == Op::Mul || linear_factors(quad)) {
                ir::for_each_use(context.function, quad, [&](Operand value) {
                    if (value.is_temp() && std::ranges::count(values, value) == 0) {
                        values.push_back(value);
                    }
                });
            } else if (quad.op == Op::Load ? !quad.arg2.is_int() : quad.op != Op::Call && quad.op != Op::Jump) {
                return false;
            }
        }
        return loop || definitions.parameter_index(index) < 0;
    }

    static bool is_counter(Context& context, const Quad& phi) {
        return std::ranges::any_of(context.function.phi_inputs(phi), [&](const PhiInput& input) {
            const auto step = context.definitions().with_constant(input.value, Op::Add);
            return step && step->arg1 == phi.result;
        });
    }

    Program& program_;
    std::set<GlobalId>& candidates_;
    IdVector<FunctionId, double> calls_;
};

/// The cache misses that merging those arrays saves, up to a constant factor. A visit that leaves out a field wastes a
/// part of each line.
double estimate_merging(const std::vector<Visit>& visits, const Fields& fields) {
    constexpr double sequential_waste = 0.15;
    constexpr double irregular_waste = 0.2;
    double saved = 0;
    for (const Visit& visit : visits) {
        double sum = 0;
        double most = 0;
        for (const GlobalId field : fields) {
            const double frequency = visit.frequencies.contains(field) ? visit.frequencies.at(field) : 0;
            sum += frequency;
            most = std::max(most, frequency);
        }
        // Accesses in different branches of an `if` do not share a line.
        const double lines = std::max(most, std::min(sum, visit.frequency));
        const double unused = lines * static_cast<double>(fields.size()) - sum;
        saved += visit.is_sequential ? -sequential_waste * (unused + lines) : sum - lines - irregular_waste * unused;
    }
    return saved;
}

std::int64_t longest_of(const Module& module, const Fields& fields) {
    std::int64_t longest = 0;
    for (const GlobalId field : fields) {
        longest = std::max(longest, module.globals[field].count);
    }
    return longest;
}

/// The arrays must have about the same length, so that the program needs little more memory.
bool can_merge(const Module& module, const Fields& fields) {
    constexpr std::size_t max_fields = 4;
    constexpr std::int64_t max_length = 1 << 26;
    const std::int64_t longest = longest_of(module, fields);
    return fields.size() <= max_fields && longest <= max_length && std::ranges::all_of(fields, [&](GlobalId field) {
               const ir::Global& global = module.globals[field];
               return global.element == module.globals[*fields.begin()].element && 16 * global.count >= 15 * longest;
           });
}

/// Joins the two groups that gain most by it, until no two gain.
std::vector<Fields> choose_groups(const Module& module, const std::vector<Visit>& visits, const Fields& candidates) {
    std::vector<Fields> groups;
    for (const GlobalId candidate : candidates) {
        groups.push_back({candidate});
    }
    const auto worth = [&](const Fields& fields) { return fields.size() > 1 ? estimate_merging(visits, fields) : 0; };
    while (true) {
        double best = 1;
        std::optional<std::pair<std::size_t, std::size_t>> chosen;
        for (std::size_t first = 0; first < groups.size(); ++first) {
            for (std::size_t second = first + 1; second < groups.size(); ++second) {
                Fields both = groups[first];
                both.insert(groups[second].begin(), groups[second].end());
                const double gain =
                    can_merge(module, both) ? worth(both) - worth(groups[first]) - worth(groups[second]) : 0;
                if (gain > best) {
                    best = gain;
                    chosen = {first, second};
                }
            }
        }
        if (!chosen) {
            break;
        }
        groups[chosen->first].merge(groups[chosen->second]);
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(chosen->second));
    }
    std::erase_if(groups, [](const Fields& fields) { return fields.size() == 1; });
    return groups;
}

/// Where an array's elements lie in the merged array.
struct FieldPlace {
    GlobalId array;
    int stride;
    int offset;
};

void redirect_accesses(Function& function, const std::map<GlobalId, FieldPlace>& places) {
    for (Block& block : function.blocks) {
        for (Quad quad : std::exchange(block.quads, {})) {
            if (is_access(quad) && quad.arg1.is_global() && places.contains(quad.arg1.global())) {
                const FieldPlace& place = places.at(quad.arg1.global());
                Builder builder(function, quad.position);
                quad.arg1 = place.array;
                quad.arg2 = builder.add(builder.multiply(quad.arg2, constant(place.stride)), constant(place.offset));
                std::ranges::copy(builder.take(), std::back_inserter(block.quads));
            }
            block.quads.push_back(quad);
        }
    }
}

} // namespace

bool merge_arrays(Program& program) {
    Module& module = program.module;
    // A wider processor runs loads out of order, so it waits for both lines at once, and only pays for the 2 * p.
    const bool may_gain = program.costs.memory.has_cache() && program.costs.memory.issue_width <= 2;
    constexpr std::size_t max_candidates = 24;
    Fields candidates = may_gain ? find_large_private_arrays(program) : Fields();
    if (candidates.size() < 2 || candidates.size() > max_candidates) {
        return false;
    }
    const std::vector<Visit> visits = VisitFinder(program, candidates).visits;
    std::map<GlobalId, FieldPlace> places;
    for (const Fields& fields : choose_groups(module, visits, candidates)) {
        const auto name_of = [&](GlobalId field) { return module.globals[field].name; };
        const int stride = static_cast<int>(fields.size());
        const GlobalId merged =
            module.globals.add({{joined(fields, "_", name_of), module.globals[*fields.begin()].element,
                                 longest_of(module, fields) * stride}});
        int offset = 0;
        for (const GlobalId field : fields) {
            places[field] = {merged, stride, offset++};
        }
        const auto visit =
            std::ranges::find_if(visits, [&](const Visit& one) { return one.frequencies.contains(*fields.begin()); });
        program.remark(visit->position, "arrays '{}' interleaved, so that their elements share cache lines",
                       joined(fields, "' and '", name_of));
    }
    for (Function& function : module.functions) {
        if (!places.empty()) {
            redirect_accesses(function, places);
        }
    }
    return !places.empty();
}

} // namespace quadc::opt
