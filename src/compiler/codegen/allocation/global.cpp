// Global register allocation (Dragon book, section 8.8): assignment and then rewriting.
#include "codegen/allocation/allocation.h"
#include "codegen/allocation/pieces.h"
#include "codegen/frame.h"

namespace quadc::codegen {

Allocation::Allocation(Function& allocated, const Flow& its_flow, const Description& target)
    : function(allocated), flow(its_flow), machine(target), ranges(function, flow),
      is_frameless(function.blocks.size()) {
    const IdVector<BlockId, bool> has_frame = find_framed_blocks(function, 0);
    float frameless_exits = 0;
    float framed_exits = 0;
    for (const BlockId block : function.order) {
        if (function.blocks[block].successor_count() == 0) {
            (has_frame[block] ? framed_exits : frameless_exits) += function.blocks[block].frequency;
        }
    }
    if (function.returns && frameless_exits > 0 && framed_exits > 0) {
        frame_frequency = framed_exits / (framed_exits + frameless_exits);
        for (const BlockId block : function.order) {
            is_frameless[block] = !has_frame[block];
        }
    }
}

float Allocation::reload_cost(Register value) const {
    const Opcode* opcode = is_rematerialised(value) ? ranges[value].rematerialisation->opcode : nullptr;
    return static_cast<float>(opcode != nullptr ? opcode->length : machine.costs.load);
}

void allocate_globally(Function& function, const Flow& flow, const Description& machine,
                       const AllocationObserver& observer, const CoalescedNames& names) {
    Allocation allocation(function, flow, machine);
    assign_registers(allocation);
    if (observer) {
        observer(allocation, names);
    }
    rewrite(allocation);
}

} // namespace quadc::codegen
