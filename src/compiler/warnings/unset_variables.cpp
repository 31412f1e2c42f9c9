// Finds a variable that is read before it is set, by reaching definitions (Dragon book, section 9.2.4). Each variable
// gets a dummy definition at the function's entry. If only the dummy reaches a read, the mistake is certain. If a real
// definition reaches it too, the mistake is possible. Arrays, and variables that live in memory, are not followed.
#include "graph/data_flow.h"
#include "warnings/checks.h"
#include "warnings/messages.h"
#include "warnings/uses.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace quadc::warnings {
namespace {

using graph::BitSet;

/// The solver may touch this many bits for each quadruple. A function that needs more gets no warning.
constexpr std::int64_t bits_for_quad = 20'000;

/// Which real definition reaches a read does not matter, so all those of one variable share a member of the sets.
std::size_t dummy_definition(ir::NameId variable) {
    return std::size_t{2} * variable.index();
}

std::size_t real_definition(ir::NameId variable) {
    return dummy_definition(variable) + 1;
}

/// The variable of the source that an operand stands for, or no id.
ir::NameId variable_in(const ir::Function& function, ir::Operand operand) {
    return operand.is_temp() ? function.temps[operand.temp()].name : ir::NameId();
}

/// Whether the text of the function reads some variable before it first assigns it. This is far quicker than the
/// analysis, and it usually ends near the top of the function.
bool reads_before_assigning(const ir::Function& function) {
    IdVector<ir::NameId, char> is_assigned(function.names.size());
    std::size_t unassigned = function.names.size();
    const auto assign = [&](ir::NameId variable) {
        if (variable && is_assigned[variable] == 0) {
            is_assigned[variable] = 1;
            --unassigned;
        }
    };
    for (const ir::TempId parameter : function.parameters) {
        assign(variable_in(function, parameter));
    }
    bool has_early_read = false;
    for (const ir::Block& block : function.blocks) {
        for (const ir::Quad& quad : block.quads) {
            if (unassigned == 0 || has_early_read) {
                return has_early_read;
            }
            ir::for_each_use(function, quad, [&](ir::Operand use) {
                const ir::NameId variable = variable_in(function, use);
                has_early_read = has_early_read || (variable && is_assigned[variable] == 0);
            });
            assign(quad.defined() ? variable_in(function, quad.result) : ir::NameId());
        }
    }
    return has_early_read;
}

void define(BitSet& definitions, ir::NameId variable) {
    if (variable) {
        definitions.reset(dummy_definition(variable));
        definitions.set(real_definition(variable));
    }
}

std::optional<graph::DataFlowValues> find_reaching_definitions(const ir::Function& function,
                                                               const graph::FlowGraph& flow) {
    const std::size_t universe = 2 * function.names.size();
    const auto bits_for_round = static_cast<std::int64_t>(universe * flow.size());
    std::int64_t budget = bits_for_quad * static_cast<std::int64_t>(function.quad_count());
    constexpr std::int64_t sets_for_block = 4;
    if (sets_for_block * bits_for_round > budget) {
        return std::nullopt;
    }
    using Problem = graph::DataFlowProblem;
    Problem problem(Problem::Direction::Forward, Problem::Meet::Union, flow.size(), universe);
    for (const ir::NameId variable : function.names.ids()) {
        problem.boundary.set(dummy_definition(variable));
    }
    for (const ir::TempId parameter : function.parameters) {
        define(problem.boundary, variable_in(function, parameter));
    }
    for (const ir::BlockId block : flow.blocks()) {
        for (const ir::Quad& quad : function.blocks[block].quads) {
            if (const ir::NameId variable = quad.defined() ? variable_in(function, quad.result) : ir::NameId()) {
                problem.gen[block].set(real_definition(variable));
                problem.kill[block].set(dummy_definition(variable));
            }
        }
    }
    constexpr std::int64_t cost_of_visit = 500; // of a block, however small its sets are
    return graph::solve(flow, problem, [&](const graph::DataFlowValues&) {
        budget -= bits_for_round + cost_of_visit * static_cast<std::int64_t>(flow.size());
        return budget >= 0;
    });
}

struct UnsetRead {
    std::string_view name;
    Offset position; ///< of the quadruple
    bool is_first;   ///< the variable is the quadruple's first argument
    bool is_certain;
};

/// At most one for each variable: the first that is certain, or else the first of all.
std::map<ir::NameId, UnsetRead> find_unset_reads(const ir::Function& function) {
    const graph::FlowGraph flow = feasible_flow_graph(function);
    const std::optional<graph::DataFlowValues> reaching = find_reaching_definitions(function, flow);
    std::map<ir::NameId, UnsetRead> reads;
    for (const ir::BlockId block : flow.blocks()) {
        if (!reaching || !flow.is_reachable(block)) {
            continue;
        }
        BitSet definitions = reaching->in[block];
        for (const ir::Quad& quad : function.blocks[block].quads) {
            ir::for_each_use(function, quad, [&](ir::Operand use) {
                const ir::NameId variable = variable_in(function, use);
                if (variable && definitions[dummy_definition(variable)]) {
                    const UnsetRead read{function.names[variable], quad.position, use == quad.arg1,
                                         !definitions[real_definition(variable)]};
                    UnsetRead& chosen = reads.try_emplace(variable, read).first->second;
                    chosen = read.is_certain && !chosen.is_certain ? read : chosen;
                }
            });
            define(definitions, quad.defined() ? variable_in(function, quad.result) : ir::NameId());
        }
    }
    return reads;
}

/// A quadruple has the place of its operator, or of the start of its statement or call. This finds the name near it.
class NameFinder {
public:
    explicit NameFinder(const ast::Tree& tree) {
        for (const ast::Expr* read : find_reads(tree)) {
            reads_[tree.names[read->as<ast::Variable>()->name]][read->range.begin] = read->range;
        }
        tree.steps.for_each([&](const ast::Step& step) { operators_.insert(step.range.begin); });
    }

    /// Nothing for a variable that the source does not read, such as the one that holds a function's result.
    std::optional<Range> find(const UnsetRead& read) {
        const std::map<Offset, Range>& places = reads_[read.name];
        auto place = places.lower_bound(read.position);
        const bool is_at_name = place != places.end() && place->first == read.position;
        if (read.is_first && !is_at_name && operators_.contains(read.position) && place != places.begin()) {
            --place;
        }
        return place != places.end() ? std::optional(place->second) : std::nullopt;
    }

private:
    std::map<std::string_view, std::map<Offset, Range>> reads_;
    std::unordered_set<Offset> operators_;
};

} // namespace

void check_unset_variables(const Subject& subject) {
    const bool wants_all = subject.level == Level::All;
    std::optional<NameFinder> finder;
    for (const ir::Function& function : subject.quads.functions) {
        if (function.is_external() || !(wants_all || reads_before_assigning(function))) {
            continue;
        }
        for (const auto& [variable, read] : find_unset_reads(function)) {
            if (!read.is_certain && !wants_all) {
                continue;
            }
            if (!finder) {
                finder.emplace(subject.tree);
            }
            if (const std::optional<Range> place = finder->find(read)) {
                subject.diagnostics.warning(*place, read.is_certain ? messages::unset : messages::maybe_unset,
                                            read.name);
            }
        }
    }
}

} // namespace quadc::warnings
