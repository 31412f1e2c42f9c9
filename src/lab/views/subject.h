// A function that a view shows, with its printer and its flow graph.
#pragma once

#include "graph/data_flow.h"
#include "ir/printer.h"
#include "support/json.h"

#include <span>
#include <string>
#include <vector>

namespace quadc::lab::views {

/// Limits the size of a view. The sets of an analysis can grow with the square of a function's size.
class Allowance {
public:
    static constexpr std::size_t most_quadruples = 5'000; ///< in one function

    /// `most_items` limits the members of all the sets together.
    explicit Allowance(std::size_t most_items = 1'000'000) : most_items_(most_items) {}

    /// These throw InputError when their limits are exceeded.
    static void check_size(const ir::Function& function);
    void spend(std::size_t items);

private:
    std::size_t most_items_;
    std::size_t spent_ = 0;
};

/// A function that is being shown.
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

} // namespace quadc::lab::views
