// Names the members of sets, and counts them against the limits.
#include "lab/views/subject.h"

#include "ir/flow_graph.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::lab::views {

Subject::Subject(const ir::Module& its_module, const ir::ModuleNames& its_names, ir::FunctionId its_id,
                 const ir::Function& its_function, const Source& its_source, Allowance& its_allowance)
    : module(its_module), names(its_names), id(its_id), function(its_function), source(its_source),
      allowance(its_allowance), printer(module, names, function), flow(ir::flow_graph_of(function)),
      blocks(flow.reverse_postorder()) {
    Allowance::check_size(function);
    allowance.spend(function.quad_count());
    std::ranges::sort(blocks);
}

Json Subject::members(const graph::BitSet& set, std::span<const std::string> universe) const {
    allowance.spend(set.count() + 1);
    Json list = Json::array();
    for (std::size_t member = set.find_first(); member != graph::BitSet::npos; member = set.find_next(member)) {
        list.push_back(universe[member]);
    }
    return list;
}

Json Subject::labels(std::span<const ir::BlockId> some_blocks) const {
    allowance.spend(some_blocks.size() + 1);
    return transformed(some_blocks, ir::label_of);
}

} // namespace quadc::lab::views
