// A target's code as JSON.
#pragma once

#include "target/target.h"

namespace quadc::compiler {

/// {"target", "lines": [{"text", "line", "offset"}, ...]}, where the last two give the place in the source or are null.
std::string code_json(const target::Assembly& assembly, const Source& source, std::string_view target);

} // namespace quadc::compiler
