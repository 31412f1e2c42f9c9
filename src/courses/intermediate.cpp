// One line for each course that has intermediate code of its own.
#include "courses/intermediate.h"

#include "machines/intermediate.h"

namespace quadc::courses {

void add_intermediate_codes() {}

} // namespace quadc::courses
