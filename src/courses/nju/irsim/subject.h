// irsim's machine as the debugger sees it.
#pragma once

#include "machines/debug/subject.h"

namespace quadc::courses::nju::irsim {

/// Gives null if it has reported an error in the code, which must outlive the result.
std::unique_ptr<machines::debug::Subject> load_subject(const Source& code, Diagnostics& diagnostics);

} // namespace quadc::courses::nju::irsim
