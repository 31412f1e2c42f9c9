// Starts the debugger on compiled code, or on a source that it compiles first.
#pragma once

#include "compiler/options.h"
#include "machines/debug/debugger.h"
#include "machines/simulate.h"

namespace quadc::machines {

/// Both report errors on standard error, and return the exit status: 0 unless the input cannot be loaded.
int debug_code(MachineKind kind, const Source& code, const debug::User& user, const debug::DebugOptions& debug_options);

/// The options' target must have a simulator.
int debug_source(const Source& source, const compiler::Options& options, const debug::User& user,
                 const debug::DebugOptions& debug_options);

} // namespace quadc::machines
