// The `koopa` target: text that the course's tools accept, and that calls only the course's library.
#pragma once

#include "target/target.h"

namespace quadc::courses::pku::koopa {

target::Target describe_target();

} // namespace quadc::courses::pku::koopa
