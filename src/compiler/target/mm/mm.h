// The MiniMachine target: Louden's TM, which has eight registers, no shifts, and memory that is addressed in words.
#pragma once

#include "target/target.h"

namespace quadc::target::mm {

Target describe();

} // namespace quadc::target::mm
