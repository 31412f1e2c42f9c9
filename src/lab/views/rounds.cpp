// Makes a table of each round. The solver itself is in graph/data_flow.h.
#include "lab/views/rounds.h"

namespace quadc::lab::views {

graph::DataFlowValues solve_by_rounds(const Subject& subject, const graph::DataFlowProblem& problem,
                                      std::span<const std::string> universe, Page& page) {
    int round = 0;
    const auto show_round = [&](const graph::DataFlowValues& values) {
        Json rows = Json::array();
        for (const ir::BlockId block : subject.blocks) {
            rows.push_back({{"block", ir::label_of(block)},
                            {"in", subject.members(values.in[block], universe)},
                            {"out", subject.members(values.out[block], universe)}});
        }
        page.add_to_series("rounds", fmt::format("Round {}", ++round), std::move(rows));
        return true;
    };
    graph::DataFlowValues values = graph::solve(subject.flow, problem, show_round).value();
    const bool is_forward = problem.direction == graph::DataFlowProblem::Direction::Forward;
    page.text +=
        fmt::format("\nRound {} changed no {} set, so it is the solution.\n", round, is_forward ? "OUT" : "IN");
    return values;
}

} // namespace quadc::lab::views
