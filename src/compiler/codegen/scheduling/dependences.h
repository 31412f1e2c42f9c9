// The data-dependence graph of a region (Dragon book, section 10.3.1). A region is a run of instructions in one block.
// Its last instruction stays last, and only that one may be a barrier.
#pragma once

#include "codegen/scheduling/scheduling.h"

#include <cstdint>
#include <span>
#include <vector>

namespace quadc::codegen {

/// An instruction's index in its region.
using NodeIndex = std::uint32_t;

/// The instruction `node` may start no sooner than `delay` cycles after the one that has this edge.
struct DependenceEdge {
    NodeIndex node;
    int delay;
};

struct DependenceNode {
    Timing timing{};
    bool ends_cycle = false; ///< it holds a short branch, which is often taken
    int height = 0;          ///< in cycles, the longest path from its start to the end of the region
    int earliest = 0;        ///< in cycles, the longest path from the start of the region to its own start
    int predecessor_count = 0;
    std::vector<DependenceEdge> successors{};

    /// The earlier instructions whose results it reads, as often as it reads them.
    std::array<NodeIndex, 4> producers{};
    std::uint32_t producer_count = 0;

    std::span<const NodeIndex> inputs() const { return std::span(producers).first(producer_count); }
};

/// Whether nothing may move across the instruction: a call, a change of the stack pointer, a terminator, or an effect
/// other than a store.
bool is_barrier(const Instruction& instruction);

/// Whether the instruction names a physical register that the allocator could also give to a value.
bool names_allocatable(const Instruction& instruction, const Description& machine);

/// Builds the graphs of one function's regions, one after another, in the same memory.
class DependenceGraph {
public:
    explicit DependenceGraph(const SchedulingJob& job) : job_(job), registers_(job.function.registers.size()) {}

    /// Every edge leads to a later instruction. The result is good until the next call.
    std::span<const DependenceNode> build(std::span<const Instruction> region);

private:
    static constexpr NodeIndex no_node = UINT32_MAX;

    struct RegisterState {
        std::uint32_t region = 0; ///< the rest is about this region
        NodeIndex writer = no_node;
        std::uint32_t last_read = no_node; ///< in `reads_`
    };

    /// An element of a register's list of reads since it was last written.
    struct Read {
        NodeIndex reader;
        std::uint32_t previous;
    };

    /// A load or a store of `size` bytes, at `offset` from the sum of its slot, its symbol and its base register.
    struct Access {
        NodeIndex node = 0;
        bool is_store = false;
        bool is_private = false; ///< a Spill or a Reload, whose slot the program itself cannot reach
        ir::AliasClasses classes = ir::any_alias_class;
        SlotId slot{};
        ir::Operand symbol{};
        Register base{};
        NodeIndex base_writer = no_node; ///< tells apart the values that the base register has in the region
        std::int64_t offset = 0;
        int size = 0;
    };

    RegisterState& state_of(Register reg);
    void add_edge(NodeIndex from, NodeIndex to, int delay);
    void add_register_edges(NodeIndex index, const Instruction& instruction);
    void add_memory_edges(NodeIndex index, const Instruction& instruction);
    Access describe_access(NodeIndex index, const Instruction& instruction);
    bool may_overlap(const Access& first, const Access& second) const;

    const SchedulingJob& job_;
    IdVector<Register, RegisterState> registers_;
    std::uint32_t region_ = 0;
    std::vector<DependenceNode> nodes_;
    std::vector<Read> reads_;
    std::vector<Access> loads_;
    std::vector<Access> stores_;
};

} // namespace quadc::codegen
