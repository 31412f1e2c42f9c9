// One line for each course that has intermediate code of its own.
#include "courses/intermediate.h"

#include "courses/pku/koopa/koopa.h"
#include "machines/intermediate.h"

namespace quadc::courses {

void add_intermediate_codes() {
    machines::add_intermediate_code(pku::koopa::describe());
}

} // namespace quadc::courses
