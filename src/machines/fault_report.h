// Tells where a simulated program stopped, in terms of the user's files.
#pragma once

#include "machines/listing.h"

#include <string>

namespace quadc::machines {

/// An error at the instruction's source line if that is known, and otherwise at its line of code. A fault inside the
/// library is shown at the call that led there. The call stack follows, if the machine keeps one.
std::string fault_report(const Machine& machine, const Listing& listing, const Stop& stop);

} // namespace quadc::machines
