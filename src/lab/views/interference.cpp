// The register-interference graph (Dragon book, section 8.8.4), with the registers that the global allocator chose.
// That allocator works on live ranges and never builds the graph, so the edges are found here from its own ranges. It
// may split a range into pieces, and each piece is a node.
#include "codegen/allocation/pieces.h"
#include "lab/views/analyses.h"
#include "lab/views/back_end.h"
#include "lab/views/subgraph.h"
#include "support/lists.h"
#include "support/text.h"

#include <map>

namespace quadc::lab::views {
namespace {

using codegen::Register;

struct RangeNode {
    Register value;
    codegen::Segments segments;
    Register chosen{}; ///< none for a value that is never in a register
    bool is_float = false;
    bool crosses_call = false;
};

/// What the allocator decided for one function.
struct Decisions {
    std::vector<RangeNode> nodes;
    codegen::CoalescedNames names;
};

Decisions record_decisions(const codegen::Allocation& allocation, const codegen::CoalescedNames& names) {
    std::multimap<Register, const codegen::Piece*> pieces;
    for (const codegen::Piece& piece : allocation.pieces) {
        if (piece.reg) {
            pieces.emplace(piece.value, &piece);
        }
    }
    Decisions decisions{{}, names};
    const auto add = [&](Register value, const codegen::Segments& segments, Register chosen) {
        const auto is_crossed = [&](codegen::Segment segment) {
            const auto call = std::ranges::lower_bound(allocation.ranges.calls(), segment.from);
            return call != allocation.ranges.calls().end() && *call + 1 < segment.to;
        };
        decisions.nodes.push_back({value, segments, chosen, allocation.function.registers[value].type == ir::Type::F32,
                                   std::ranges::any_of(segments, is_crossed)});
    };
    for (const Register value : names.ids()) {
        const auto [first, last] = pieces.equal_range(value);
        for (auto piece = first; piece != last; ++piece) {
            add(value, piece->second->segments, piece->second->reg);
        }
        if (first == last && codegen::is_virtual(value) && !allocation.ranges[value].segments.empty()) {
            add(value, allocation.ranges[value].segments, {});
        }
    }
    return decisions;
}

/// For each value, the temporaries that coalescing joined in it, with the source's variables first.
std::map<Register, std::vector<std::string>> find_members(const Subject& subject, const Decisions& decisions) {
    IdVector<ir::TempId, bool> is_assigned(subject.function.temps.size());
    for (const ir::TempId parameter : subject.function.parameters) {
        is_assigned[parameter] = true;
    }
    for (const ir::Block& block : subject.function.blocks) {
        for (const ir::Quad& quad : block.quads) {
            if (quad.defined()) {
                is_assigned[quad.defined()] = true;
            }
        }
    }
    std::map<Register, std::vector<std::string>> members;
    for (const bool is_named : {true, false}) {
        for (const ir::TempId temp : is_assigned.ids()) {
            if (is_assigned[temp] && static_cast<bool>(subject.function.temps[temp].name) == is_named) {
                const Register value = decisions.names[Register(codegen::physical_count + temp.index())];
                members[value].push_back(subject.printer.operand_text(temp));
            }
        }
    }
    return members;
}

/// A value that was created by instruction selection is named "%1", "%2" and so on. The second piece of x is "x/2".
std::vector<std::string> name_nodes(const Decisions& decisions, std::map<Register, std::vector<std::string>>& members) {
    std::vector<std::string> names;
    std::map<Register, int> pieces_seen;
    int unnamed = 0;
    for (const RangeNode& node : decisions.nodes) {
        if (members[node.value].empty()) {
            members[node.value].push_back(fmt::format("%{}", ++unnamed));
        }
        const int piece = ++pieces_seen[node.value];
        names.push_back(members[node.value].front() + (piece > 1 ? fmt::format("/{}", piece) : ""));
    }
    return names;
}

Page interference_page(const Subject& subject, const Decisions& decisions, const codegen::StorageMap& storage) {
    constexpr std::uint32_t colours = 12; // in Graphviz's scheme "set312"
    std::map<Register, std::vector<std::string>> members = find_members(subject, decisions);
    const std::vector<std::string> names = name_nodes(decisions, members);
    const auto segment_text = [](codegen::Segment segment) {
        return fmt::format("{}-{}", segment.from, segment.to - 1);
    };
    Subgraph drawing(std::to_string(subject.id.index()), subject.printer.heading());
    Json ranges = Json::array();
    Json nodes = Json::array();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const RangeNode& node = decisions.nodes[index];
        Json neighbours = Json::array();
        for (std::size_t other = 0; other < names.size(); ++other) {
            const RangeNode& neighbour = decisions.nodes[other];
            if (neighbour.value != node.value && neighbour.is_float == node.is_float &&
                overlap(node.segments, neighbour.segments)) {
                neighbours.push_back(names[other]);
                if (index < other) {
                    drawing.add_edge(index, other, "dir=none");
                }
            }
        }
        subject.allowance.spend(neighbours.size() + node.segments.size());
        const Json chosen = node.chosen ? Json(storage.register_names[node.chosen.index()]) : Json();
        ranges.push_back({{"node", names[index]},
                          {"crosses_a_call", node.crosses_call},
                          {"live_at", transformed(node.segments, segment_text)},
                          {"coalesced", members[node.value]}});
        nodes.push_back({{"node", names[index]}, {"register", chosen}, {"neighbours", std::move(neighbours)}});
        drawing.add_node(
            index, fmt::format("{}: {}", names[index], node.chosen ? cell_text(chosen) : "no register"),
            node.chosen ? fmt::format("style=filled colorscheme=set312 fillcolor={}", node.chosen.index() % colours + 1)
                        : "style=dashed");
    }
    Page page(subject);
    page.add_table("ranges", "Live ranges, over the numbered points of the machine code", std::move(ranges));
    page.add_table("nodes", "The interference graph, and the registers chosen", std::move(nodes));
    page.drawing = drawing.text();
    return page;
}

} // namespace

std::vector<Page> show_interference(ir::Module module, const Source& source, const compiler::Options& options,
                                    Allowance& allowance) {
    for (const ir::Function& function : module.functions) {
        Allowance::check_size(function);
    }
    std::map<ir::FunctionId, Decisions> decisions;
    const auto observer = [&](const codegen::Allocation& allocation, const codegen::CoalescedNames& names) {
        decisions[allocation.function.id] = record_decisions(allocation, names);
    };
    const Generated generated = generate_and_watch(std::move(module), source, options, observer);
    const ir::Module& quads = generated.quads;
    const ir::ModuleNames names(quads);
    std::vector<Page> pages;
    for (const codegen::Function& function : generated.functions) {
        const Subject subject(quads, names, function.id, quads.functions[function.id], source, allowance);
        pages.push_back(interference_page(subject, decisions.at(function.id), generated.storage));
    }
    return pages;
}

} // namespace quadc::lab::views
