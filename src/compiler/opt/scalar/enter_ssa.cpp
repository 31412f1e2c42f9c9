// Conversion to static single assignment (SSA) form. It gives every function the form that the passes expect: its
// blocks are arranged as edit/arrange.h describes, and each temporary has one assignment.
//
// The rewrite is legal when the function passes the verifier; edit/ssa.cpp has the algorithm. A variable that is read
// before it is assigned gives zero.
#include "opt/edit/arrange.h"
#include "opt/edit/ssa.h"
#include "opt/passes.h"

namespace quadc::opt {

bool enter_ssa(Program& program) {
    for (Function& function : program.module.functions) {
        if (!function.is_external()) {
            construct_ssa(function, arrange(function));
        }
    }
    return true;
}

} // namespace quadc::opt
