// Labs 3 to 5, which make code: three-address code, MIPS, and better three-address code.
#pragma once

#include "courses/nju/requirements.h"
#include "ir/module.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>

namespace quadc::courses::nju {

/// What `read` prints in lab 4, as it does in the handout.
constexpr std::string_view prompt = "Enter an integer:";

/// Why a group without those requirements must refuse the program in lab 3; nothing if it need not.
std::optional<std::string> reason_not_to_translate(const Source& source, Without without);

/// Gives `/` the meaning that it has in lab 3, where it is irsim's own division and rounds down.
void round_divisions_down(ir::Module& module);

// Each of these gives the code, or nothing and at least one error.

std::optional<std::string> three_address_code(const Source& source, int level, Diagnostics& diagnostics);
std::optional<std::string> mips_code(const Source& source, int level, Diagnostics& diagnostics);

/// The source is three-address code. The lab counts lines too, so no loop is copied.
std::optional<std::string> optimised_code(const Source& source, int level, Diagnostics& diagnostics);

} // namespace quadc::courses::nju
