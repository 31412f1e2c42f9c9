// A function that a view shows, with its printer and its flow graph.
#pragma once

#include "graph/data_flow.h"
#include "ir/printer.h"
#include "lab/views/allowance.h"
#include "support/json.h"

#include <span>
#include <string>
#include <vector>

namespace quadc::lab::views {

struct Subject {
    Subject(const ir::Module& its_module, const ir::ModuleNames& its_names, ir::FunctionId its_id,
            const ir::Function& its_function, const Source& its_source, Allowance& its_allowance);

    /// The names of a set's members. `universe` has the name of every possible member.
    Json members(const graph::BitSet& set, std::span<const std::string> universe) const;
    Json labels(std::span<const ir::BlockId> blocks) const;

    const ir::Module& module;
    const ir::ModuleNames& names;
    ir::FunctionId id;
    const ir::Function& function;
    const Source& source;
    Allowance& allowance;
    ir::FunctionPrinter printer;
    graph::FlowGraph flow;
    std::vector<ir::BlockId> blocks; ///< the reachable ones, in the order of their numbers
};

/// Calls `visit` with each reachable quadruple and its block, in order.
template <typename Visitor>
void for_each_quad(const Subject& subject, Visitor visit) {
    for (const ir::BlockId block : subject.blocks) {
        for (const ir::Quad& quad : subject.function.blocks[block].quads) {
            visit(block, quad);
        }
    }
}

} // namespace quadc::lab::views
