// Lists where each temporary of a phi is read and written, for live-variable analysis.
#include "opt/analysis/lifetimes.h"

#include <utility>

namespace quadc::opt {
namespace {

IdVector<TempId, bool> find_phi_temps(const Function& function) {
    IdVector<TempId, bool> is_in_phi(function.temps.size());
    for (const Block& block : function.blocks) {
        for (const Quad& phi : phis(block)) {
            is_in_phi[phi.defined()] = true;
            for (const PhiInput& input : function.phi_inputs(phi)) {
                if (input.value.is_temp()) {
                    is_in_phi[input.value.temp()] = true;
                }
            }
        }
    }
    return is_in_phi;
}

Groups<TempId, graph::Occurrence> find_occurrences(const Function& function, const graph::Numbering& numbering) {
    const IdVector<TempId, bool> is_in_phi = find_phi_temps(function);
    std::vector<std::pair<TempId, graph::Occurrence>> occurrences;
    const auto note = [&](Operand value, graph::Point point, bool writes) {
        if (value.is_temp() && is_in_phi[value.temp()]) {
            occurrences.push_back({value.temp(), {point, !writes, writes}});
        }
    };
    for (const TempId parameter : function.parameters) {
        note(parameter, numbering.extent(entry_block).from, true);
    }
    for (const BlockId block : function.blocks.ids()) {
        const graph::Point label = numbering.extent(block).from;
        graph::Point point = label;
        for (const Quad& quad : function.blocks[block].quads) {
            point += 2;
            if (quad.op != Op::Phi) {
                ir::for_each_use(function, quad, [&](Operand value) { note(value, point, false); });
            }
            if (quad.defined()) {
                note(quad.result, quad.op == Op::Phi ? label : point, true);
            }
        }
        for (const BlockId successor : function.blocks[block].successors()) {
            for (const Quad& phi : phis(function.blocks[successor])) {
                note(input_from(function, phi, block), point, false);
            }
        }
    }
    return {function.temps.size(), occurrences};
}

} // namespace

bool Lifetime::overlaps(graph::Segment segment) const {
    const auto later = segments_.lower_bound(segment.to);
    return later != segments_.begin() && std::prev(later)->second > segment.from;
}

bool Lifetime::overlaps(const Lifetime& other) const {
    if (other.segments_.size() > segments_.size()) {
        return other.overlaps(*this);
    }
    return std::ranges::any_of(other.segments_, [&](const auto& part) { return overlaps({part.first, part.second}); });
}

void Lifetime::absorb(Lifetime& other) {
    if (other.segments_.size() > segments_.size()) {
        segments_.swap(other.segments_);
    }
    segments_.merge(other.segments_);
}

Lifetimes find_phi_lifetimes(const Function& function, const Flow& flow) {
    graph::Numbering numbering(function.blocks.size());
    for (const BlockId block : function.blocks.ids()) {
        numbering.add_block(block, function.blocks[block].quads.size());
    }
    const Groups<TempId, graph::Occurrence> occurrences = find_occurrences(function, numbering);
    const std::int64_t budget = 1'000'000 + std::int64_t{16} * numbering.end();
    graph::Liveness liveness(flow.graph(), numbering, budget);
    const graph::Segments everywhere{{0, numbering.end()}};
    IdVector<TempId, Lifetime> lifetimes(function.temps.size());
    for (const TempId temp : function.temps.ids()) {
        for (const graph::Segment segment : liveness.find_live_range(occurrences[temp]).value_or(everywhere)) {
            lifetimes[temp].add(segment);
        }
    }
    return {std::move(numbering), std::move(lifetimes)};
}

} // namespace quadc::opt
