// Random declarations of constants, scalars and arrays, with initialisers in each form that the language has.
#pragma once

#include "judge/generate/writer.h"

namespace quadc::judge::generate {

/// The extents of a new array or array parameter. They come from a few sizes, so that arrays often fit parameters.
std::vector<int> any_extents(Context& context);

Variable* declare_scalar(Writer& writer, Storage storage);

/// A loop fills whatever part of a local array the language does not promise to initialise.
Variable* declare_array(Writer& writer, Storage storage, std::vector<int> extents, Type type, bool is_const = false);

} // namespace quadc::judge::generate
