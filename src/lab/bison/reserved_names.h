// Bison makes each token's name a constant in C or C++, which cannot be compiled if the name means something else
// there.
#pragma once

#include "support/source.h"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace quadc::lab::grammar {

/// What each name already is, such as "a macro".
using ReservedNames = std::map<std::string, std::string_view, std::less<>>;

/// An error at the declaration of each token that has one of these names. Empty if there is no such token.
std::string reserved_name_errors(const Source& grammar, ReservedNames reserved);

} // namespace quadc::lab::grammar
