// One walk over the quadruples gives either table.
#include "opt/analysis/definitions.h"

namespace quadc::opt {

Definitions::Definitions(const Function& function) : entries_(function.temps.size()) {
    int index = 0;
    for (const TempId parameter : function.parameters) {
        entries_[parameter].parameter = index++;
    }
    for (const BlockId block : function.blocks.ids()) {
        for (const Quad& quad : function.blocks[block].quads) {
            record(quad, block);
        }
    }
}

Definitions Definitions::of_pointers(const Function& function) {
    const bool has_pointers = std::ranges::count(function.temps, Type::Ptr, &ir::Temp::type) > 0;
    return has_pointers ? Definitions(function) : Definitions();
}

IdVector<TempId, Usage> find_usage(const Function& function) {
    IdVector<TempId, Usage> usage(function.temps.size());
    const auto note = [&](Operand value, BlockId block) {
        if (value.is_temp()) {
            Usage& entry = usage[value.temp()];
            ++entry.count;
            entry.last_block = std::max(entry.last_block, block);
        }
    };
    for (const BlockId block : function.blocks.ids()) {
        for (const Quad& quad : function.blocks[block].quads) {
            if (quad.op != Op::Phi) {
                ir::for_each_use(function, quad, [&](Operand value) { note(value, block); });
                continue;
            }
            for (const PhiInput& input : function.phi_inputs(quad)) {
                note(input.value, std::max(block, input.from));
            }
        }
    }
    return usage;
}

} // namespace quadc::opt
