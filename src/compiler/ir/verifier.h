// Checks the rules that every stage may rely on: those in ops.def and module.h, and dominance in SSA form.
#pragma once

#include "ir/module.h"

namespace quadc::ir {

struct Flaw {
    std::string text;
    Offset position = no_offset;
};

/// The first broken rule, if any.
std::optional<Flaw> find_flaw(const Module& module);
std::optional<Flaw> find_flaw(const Global& global);
std::optional<Flaw> find_flaw(const Module& module, const Function& function);

/// Throws an InternalError that blames `stage` if the module has a flaw.
void verify(const Module& module, std::string_view stage);

} // namespace quadc::ir
