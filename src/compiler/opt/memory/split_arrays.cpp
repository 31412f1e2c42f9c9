// Scalar replacement of aggregates (SROA): a local array becomes one variable for each element.
//
// The rewrite is legal when the array is used only as the base of loads and stores, and each of those has the array's
// element type and a constant index inside it. A store into a byte becomes a mask.
#include "opt/memory/object_uses.h"
#include "opt/passes.h"
#include "support/lists.h"

namespace quadc::opt {

Change split_arrays(Context& context) {
    Function& function = context.function;
    if (function.locals.empty()) {
        return Change::None;
    }
    const IdVector<LocalId, ObjectUse> uses = find_local_uses(context.program, context.id);
    const auto is_chosen = [&](Operand base) {
        return base.is_local() && uses[base.local()].is_splittable() &&
               !function.locals[base.local()].stays_in_memory &&
               (function.locals[base.local()].element != Type::I8 || context.costs.has_bit_operations);
    };
    const std::vector<LocalId> chosen = filtered(function.locals.ids(), is_chosen);
    for (const LocalId local : chosen) {
        context.program.remark(function.position, "kept the elements of '{}' in variables",
                               function.locals[local].name);
    }
    if (!chosen.empty()) {
        split_objects(function, context.program.module, is_chosen);
    }
    return change_if(!chosen.empty());
}

} // namespace quadc::opt
