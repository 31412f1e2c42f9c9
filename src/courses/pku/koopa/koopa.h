// Koopa, the intermediate code of Peking University's course, as a language and as a target.
//
// Reading has three steps: grammar/code/koopa.y parses, check.h applies the course's rules, and translate.h makes
// quadruples. The files in write/ go the other way.
#pragma once

#include "machines/intermediate.h"

namespace quadc::courses::pku::koopa {

/// A module that the verifier accepts, or nothing and at least one error. Positions are offsets in `source`.
std::optional<ir::Module> read(const Source& source, Diagnostics& diagnostics);

machines::IntermediateCode describe();

} // namespace quadc::courses::pku::koopa
