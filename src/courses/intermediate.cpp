// One line for each course that has intermediate code of its own.
#include "courses/intermediate.h"

#include "courses/nju/irsim/irsim.h"
#include "courses/pku/koopa/koopa.h"
#include "machines/intermediate.h"

namespace quadc::courses {

void add_intermediate_codes() {
    machines::add_intermediate_code(pku::koopa::describe());
    machines::add_intermediate_code(nju::irsim::describe());
}

} // namespace quadc::courses
