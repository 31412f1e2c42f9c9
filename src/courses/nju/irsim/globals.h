// irsim has no global variables, so a program that has some must keep them in a frame.
#pragma once

#include "ir/module.h"

namespace quadc::courses::nju::irsim {

/// If any global is used: puts them all in one array of a new `main`, which gives them their initial values and calls
/// the old one. Every other function gets the array's address as one more parameter.
void move_globals_to_frame(ir::Module& module);

} // namespace quadc::courses::nju::irsim
