// Finds the true dependences, antidependences and output dependences, on registers and on memory.
//
// Two instructions may change places when neither is a barrier, neither writes a register that the other reads or
// writes, and they do not touch the same memory unless both only read it. Two accesses are apart if one of these holds:
// - One is a spill or a stack argument, and the other is in another part of the frame or is the program's own access.
// - Their quadruples have no alias class in common.
// - They add different offsets to the same value of the same base, and their bytes do not meet.
// A load or a division that may trap stays between the same barriers, and so between the same input and output.
#include "codegen/scheduling/dependences.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

Work work_of(const Instruction& instruction) {
    if (instruction.opcode != nullptr && instruction.kind != Kind::TableJump) {
        return instruction.opcode->work;
    }
    switch (instruction.kind) {
    case Kind::Reload: return Work::Load;
    case Kind::Spill: return Work::Store;
    case Kind::Move: {
        const auto is_in_floats = [](Register reg) { return is_physical(reg) && is_float(reg); };
        return is_in_floats(instruction.result) || is_in_floats(instruction.sources[0]) ? Work::FloatMove
                                                                                        : Work::Simple;
    }
    default: return instruction.kind >= Kind::Call ? Work::Branch : Work::Simple;
    }
}

bool touches_memory(const Instruction& instruction) {
    const Work work = work_of(instruction);
    return work == Work::Load || work == Work::Store || (instruction.kind == Kind::Read && work != Work::Divide);
}

/// A pattern of several instructions either skips a part of itself with a short branch, or is a chain.
void set_timing(DependenceNode& node, const Instruction& instruction, const Pipeline& pipeline) {
    const int length = instruction.opcode != nullptr ? instruction.opcode->length : 1;
    node.timing = pipeline.timing_of(work_of(instruction));
    node.ends_cycle = instruction.keeps_result && length > 1;
    if (node.ends_cycle) {
        node.timing.unit = Unit::Branch;
    } else {
        node.timing.latency += length - 1;
    }
}

} // namespace

bool is_barrier(const Instruction& instruction) {
    return instruction.kind >= Kind::Enter || instruction.fixed ||
           (instruction.kind == Kind::Effect && instruction.opcode->work != Work::Store);
}

bool names_allocatable(const Instruction& instruction, const Description& machine) {
    RegisterSet named = set_of(instruction.result);
    for_each_read(instruction, [&](Register reg) { named |= set_of(reg); });
    named &= ~set_of(machine.zero);
    return named != 0 && (named & (set_of(machine.integers.allocatable) | set_of(machine.floats.allocatable))) != 0;
}

std::span<const DependenceNode> DependenceGraph::build(std::span<const Instruction> region) {
    ++region_;
    reads_.clear();
    loads_.clear();
    stores_.clear();
    nodes_.resize(std::max(nodes_.size(), region.size()));
    for (NodeIndex index = 0; index < region.size(); ++index) {
        DependenceNode& node = nodes_[index];
        node.successors.clear();
        node.earliest = 0;
        node.predecessor_count = 0;
        node.producer_count = 0;
        set_timing(node, region[index], job_.machine.pipeline);
        if (touches_memory(region[index])) {
            add_memory_edges(index, region[index]);
        }
        add_register_edges(index, region[index]);
    }
    const auto last = static_cast<NodeIndex>(region.size() - 1);
    for (NodeIndex index = last + 1; index-- > 0;) {
        DependenceNode& node = nodes_[index];
        if (node.successors.empty()) {
            add_edge(index, last, 0);
        }
        node.height = node.timing.latency;
        for (const DependenceEdge edge : node.successors) {
            node.height = std::max(node.height, edge.delay + nodes_[edge.node].height);
        }
    }
    return std::span(nodes_).first(region.size());
}

DependenceGraph::RegisterState& DependenceGraph::state_of(Register reg) {
    RegisterState& state = registers_[reg];
    if (state.region != region_) {
        state = {.region = region_};
    }
    return state;
}

void DependenceGraph::add_edge(NodeIndex from, NodeIndex to, int delay) {
    if (from != no_node && from != to) {
        nodes_[from].successors.push_back({to, delay});
        ++nodes_[to].predecessor_count;
        nodes_[to].earliest = std::max(nodes_[to].earliest, nodes_[from].earliest + delay);
    }
}

void DependenceGraph::add_register_edges(NodeIndex index, const Instruction& instruction) {
    DependenceNode& node = nodes_[index];
    for_each_read(instruction, [&](Register reg) {
        RegisterState& state = state_of(reg);
        if (state.writer != no_node) {
            add_edge(state.writer, index, nodes_[state.writer].timing.latency);
            node.producers[node.producer_count++] = state.writer;
        }
        reads_.push_back({index, state.last_read});
        state.last_read = static_cast<std::uint32_t>(reads_.size() - 1);
    });
    if (instruction.result) {
        RegisterState& state = state_of(instruction.result);
        add_edge(state.writer, index, 0);
        for (std::uint32_t read = state.last_read; read != no_node; read = reads_[read].previous) {
            add_edge(reads_[read].reader, index, 0);
        }
        state.writer = index;
        state.last_read = no_node;
    }
}

void DependenceGraph::add_memory_edges(NodeIndex index, const Instruction& instruction) {
    const Access access = describe_access(index, instruction);
    const auto follow = [&](const std::vector<Access>& earlier) {
        for (const Access& other : earlier) {
            if (may_overlap(other, access)) {
                add_edge(other.node, index, 1);
            }
        }
    };
    follow(stores_);
    if (access.is_store) {
        follow(loads_);
    }
    (access.is_store ? stores_ : loads_).push_back(access);
}

DependenceGraph::Access DependenceGraph::describe_access(NodeIndex index, const Instruction& instruction) {
    Access access{.node = index, .is_store = work_of(instruction) == Work::Store, .slot = instruction.slot};
    if (instruction.opcode == nullptr) {
        access.is_private = true;
        return access;
    }
    if (const Origin origin = instruction.origin; origin.block) {
        access.classes = job_.quads.blocks[origin.block].quads[origin.index].alias_classes;
    }
    access.symbol = instruction.symbol;
    access.base = instruction.sources[0];
    access.base_writer = access.base ? state_of(access.base).writer : no_node;
    access.offset = instruction.immediate;
    access.size = job_.machine.size_of(instruction.type);
    return access;
}

bool DependenceGraph::may_overlap(const Access& first, const Access& second) const {
    if (first.is_private && second.is_private) {
        // Several slots may stand for one stack argument, but a spill has its slot to itself.
        const auto is_argument = [&](SlotId slot) { return job_.function.slots[slot].role != Slot::Role::Spill; };
        return first.slot == second.slot || (is_argument(first.slot) && is_argument(second.slot));
    }
    if (first.is_private || second.is_private || (first.classes & second.classes) == 0) {
        return false;
    }
    const bool has_same_base = first.base == second.base && first.base_writer == second.base_writer &&
                               first.slot == second.slot && first.symbol == second.symbol;
    return !has_same_base || (first.offset < second.offset + second.size && second.offset < first.offset + first.size);
}

} // namespace quadc::codegen
