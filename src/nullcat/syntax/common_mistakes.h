// The habits of other languages that deserve better words than "expected this, but found that".
#pragma once

#include "nullcat/syntax/tokens.h"

namespace quadc::nullcat {

/// For a syntax error at the stream's latest token. Returns whether it knew the mistake, and so reported it.
bool report_common_mistake(const TokenStream& tokens, std::span<const int> expected, const Source& source,
                           Diagnostics& diagnostics);

} // namespace quadc::nullcat
