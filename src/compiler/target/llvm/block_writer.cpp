// A vector store stands in place of the last of its scalar stores. The quadruples that computed their values are still
// written, since others may use them, and LLVM's code generator drops those that are dead.
#include "target/llvm/block_writer.h"

#include "ir/printer.h"
#include "target/llvm/vector_writer.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace quadc::target::llvm {
namespace {

void write_vector_store(ScalarWriter& scalars, const VectorStore& group, const ir::Block& block) {
    VectorWriter vectors(scalars, lane_count);
    std::vector<std::string> results;
    for (const auto& [quad, inputs] : group.operations) {
        if (quad.op == ir::Op::Load) {
            results.push_back(vectors.load(scalars.element_pointer(quad), quad.type));
        } else if (inputs.empty()) {
            results.push_back(vectors.in_every_lane(scalars.result_of(quad), quad.type));
        } else {
            results.push_back(vectors.result_of(quad, inputs, results));
        }
    }
    const ir::Quad& first = block.quads[group.stores.front()];
    vectors.store(results.back(), scalars.element_pointer(first), first.type);
}

} // namespace

void write_block(ScalarWriter& scalars, const ir::Block& block, std::span<const VectorStore> groups) {
    std::map<std::size_t, const VectorStore*> group_at;
    for (const VectorStore& group : groups) {
        for (const std::size_t place : group.stores) {
            group_at[place] = &group;
        }
    }
    for (std::size_t place = 0; place + 1 < block.quads.size(); ++place) {
        if (const auto found = group_at.find(place); found == group_at.end()) {
            scalars.write_quad(block.quads[place]);
        } else if (place == std::ranges::max(found->second->stores)) {
            scalars.out().begin_quad(block.quads[place]);
            write_vector_store(scalars, *found->second, block);
        }
    }
    std::vector<std::string> labels;
    for (const ir::BlockId successor : block.successors()) {
        labels.push_back(ir::label_of(successor));
    }
    scalars.write_terminator(block.terminator(), labels);
}

} // namespace quadc::target::llvm
