// The step comes last in the loop, so that the old and the new value can share a register.
#include "opt/loops/edit/induction_variables.h"

#include "opt/edit/blocks.h"

namespace quadc::opt {

InductionVariable add_induction_variable(Function& function, const Loop& loop, Operand start, Operand step,
                                         Type element, Offset position) {
    const TempId phi = function.add_temp(element == Type::Void ? Type::I32 : Type::Ptr);
    Builder builder(function, position);
    const Operand next = element == Type::Void ? builder.add(phi, step) : builder.address(element, phi, step);
    builder.place_at_end(loop.latch);
    const Quad quad = make_phi(function, phi, {{loop.preheader(), start}, {loop.latch, next}}, position);
    insert_after_phis(function.blocks[loop.header], {&quad, 1});
    return {phi, start, next, Polynomial(step), element};
}

} // namespace quadc::opt
