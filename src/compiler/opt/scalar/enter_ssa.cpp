// Puts every function into the form that the passes expect: arranged, and with one assignment to each temporary.
#include "opt/edit/arrange.h"
#include "opt/edit/ssa.h"
#include "opt/passes.h"

namespace quadc::opt {

bool enter_ssa(Program& program) {
    for (Function& function : program.module.functions) {
        if (!function.is_external()) {
            const Flow flow = arrange(function);
            construct_ssa(function, flow, ir::Dominators(function));
        }
    }
    return true;
}

} // namespace quadc::opt
