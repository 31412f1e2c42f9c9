// irsim's three-address code as a language, a target and a machine.
#pragma once

#include "machines/intermediate.h"

namespace quadc::courses::nju::irsim {

machines::IntermediateCode describe();

} // namespace quadc::courses::nju::irsim
