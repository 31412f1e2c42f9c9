// The three classic data-flow problems (Dragon book, sections 9.2.4 to 9.2.6). Each function here works out the gen and
// kill sets, and one solver does the rest. Globals and arrays are in memory, and these analyses ignore them.
#include "ir/drawing.h"
#include "lab/views/analyses.h"
#include "lab/views/rounds.h"

#include <map>
#include <tuple>

namespace quadc::lab::views {
namespace {

using graph::BitSet;
using Problem = graph::DataFlowProblem;

/// The book's names for a problem's two sets.
struct SetNames {
    std::string gen;
    std::string kill;
};

void show_solution(const Subject& subject, const Problem& problem, const std::vector<std::string>& universe,
                   const SetNames& set_names, Page& page) {
    Json rows = Json::array();
    for (const ir::BlockId block : subject.blocks) {
        rows.push_back({{"block", ir::label_of(block)},
                        {set_names.gen, subject.members(problem.gen[block], universe)},
                        {set_names.kill, subject.members(problem.kill[block], universe)}});
    }
    page.add_table("blocks", "What each block does", std::move(rows));
    const graph::DataFlowValues values = solve_by_rounds(subject, problem, universe, page);
    page.drawing = ir::flow_graph_dot(subject.printer, subject.function, subject.id, [&](ir::BlockId block) {
        if (!subject.flow.is_reachable(block)) {
            return std::string("unreachable\n");
        }
        return fmt::format("IN  {}\nOUT {}\n", cell_text(subject.members(values.in[block], universe)),
                           cell_text(subject.members(values.out[block], universe)));
    });
}

/// The variables of the source, and the temporaries whose values pass from one block to another.
IdVector<ir::TempId, bool> find_followed_temps(const Subject& subject) {
    IdVector<ir::TempId, bool> is_followed(subject.function.temps.size());
    IdVector<ir::TempId, ir::BlockId> assigned_in(is_followed.size());
    for_each_quad(subject, [&](ir::BlockId block, const ir::Quad& quad) {
        ir::for_each_use(subject.function, quad, [&](ir::Operand use) {
            if (use.is_temp() && assigned_in[use.temp()] != block) {
                is_followed[use.temp()] = true;
            }
        });
        if (const ir::TempId temp = quad.defined()) {
            assigned_in[temp] = block;
            is_followed[temp] = is_followed[temp] || subject.function.temps[temp].name;
        }
    });
    return is_followed;
}

using ExpressionKey = std::tuple<ir::Op, ir::Type, ir::Relation, ir::Operand, ir::Operand>;

std::optional<ExpressionKey> expression_of(const ir::Quad& quad) {
    if (!ir::is_pure(quad.op) || quad.op == ir::Op::Copy || quad.op == ir::Op::Select) {
        return std::nullopt;
    }
    return ExpressionKey{quad.op, quad.type, quad.relation, quad.arg1, quad.arg2};
}

std::string expression_text(const Subject& subject, const ir::Quad& quad) {
    const std::string_view op = quad.op == ir::Op::Compare ? ir::name_of(quad.relation) : ir::info(quad.op).spelling;
    const std::string left = subject.printer.operand_text(quad.arg1);
    if (quad.arg2.is_none()) {
        return fmt::format("{} {}", op, left);
    }
    const std::string right = subject.printer.operand_text(quad.arg2);
    return quad.op == ir::Op::Address ? fmt::format("&{}[{}]", left, right) : fmt::format("{} {} {}", left, op, right);
}

} // namespace

Page show_reaching_definitions(const Subject& subject) {
    struct Definition {
        ir::BlockId block;
        ir::TempId variable;
    };
    const IdVector<ir::TempId, bool> is_followed = find_followed_temps(subject);
    std::vector<Definition> definitions;
    std::vector<std::string> universe;
    std::map<ir::TempId, std::vector<std::size_t>> definitions_of;
    Json rows = Json::array();
    for_each_quad(subject, [&](ir::BlockId block, const ir::Quad& quad) {
        if (quad.defined() && is_followed[quad.defined()]) {
            definitions_of[quad.defined()].push_back(definitions.size());
            definitions.push_back({block, quad.defined()});
            universe.push_back(fmt::format("d{}", definitions.size()));
            rows.push_back({{"name", universe.back()},
                            {"block", ir::label_of(block)},
                            {"line", quad.position == no_offset ? Json() : Json(subject.source.line_of(quad.position))},
                            {"quadruple", subject.printer.quad_text(quad)}});
        }
    });
    Page page(subject);
    page.add_table("definitions", "Definitions", std::move(rows));

    Problem problem(Problem::Direction::Forward, Problem::Meet::Union, subject.flow.size(), universe.size());
    for (std::size_t number = 0; number < definitions.size(); ++number) {
        const auto [block, variable] = definitions[number];
        for (const std::size_t other : definitions_of[variable]) {
            problem.gen[block][other] = other == number;
            problem.kill[block][other] |= other != number;
        }
    }
    show_solution(subject, problem, universe, {"gen", "kill"}, page);
    return page;
}

Page show_live_variables(const Subject& subject) {
    const IdVector<ir::TempId, bool> is_followed = find_followed_temps(subject);
    std::vector<std::string> universe;
    IdVector<ir::TempId, std::size_t> member_for(is_followed.size());
    for (const ir::TempId temp : is_followed.ids()) {
        if (is_followed[temp]) {
            member_for[temp] = universe.size();
            universe.push_back(subject.printer.operand_text(temp));
        }
    }
    Problem problem(Problem::Direction::Backward, Problem::Meet::Union, subject.flow.size(), universe.size());
    for_each_quad(subject, [&](ir::BlockId block, const ir::Quad& quad) {
        BitSet& used = problem.gen[block];
        BitSet& defined = problem.kill[block];
        ir::for_each_use(subject.function, quad, [&](ir::Operand use) {
            if (use.is_temp() && is_followed[use.temp()] && !defined[member_for[use.temp()]]) {
                used.set(member_for[use.temp()]);
            }
        });
        if (const ir::TempId temp = quad.defined(); temp && is_followed[temp] && !used[member_for[temp]]) {
            defined.set(member_for[temp]);
        }
    });
    Page page(subject);
    show_solution(subject, problem, universe, {"use", "def"}, page);
    return page;
}

Page show_available_expressions(const Subject& subject) {
    std::vector<std::string> universe;
    std::map<ExpressionKey, std::size_t> member_for;
    std::map<ir::Operand, std::vector<std::size_t>> expressions_with;
    for_each_quad(subject, [&](ir::BlockId, const ir::Quad& quad) {
        if (const auto key = expression_of(quad); key && member_for.emplace(*key, universe.size()).second) {
            expressions_with[quad.arg1].push_back(universe.size());
            expressions_with[quad.arg2].push_back(universe.size());
            universe.push_back(expression_text(subject, quad));
        }
    });
    Problem problem(Problem::Direction::Forward, Problem::Meet::Intersection, subject.flow.size(), universe.size());
    for_each_quad(subject, [&](ir::BlockId block, const ir::Quad& quad) {
        if (const auto key = expression_of(quad)) {
            problem.gen[block].set(member_for[*key]);
            problem.kill[block].reset(member_for[*key]);
        }
        if (quad.defined()) {
            for (const std::size_t killed : expressions_with[quad.result]) {
                problem.gen[block].reset(killed);
                problem.kill[block].set(killed);
            }
        }
    });
    Page page(subject);
    show_solution(subject, problem, universe, {"gen", "kill"}, page);
    return page;
}

} // namespace quadc::lab::views
