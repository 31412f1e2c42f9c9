// What `quadc grammar scan` prints.
#pragma once

#include "lab/flex/scan.h"

namespace quadc::lab::grammar {

/// Each match with its rule, and under it the other rules that matched but lost.
std::string scan_text(const Scanner& scanner, const Scan& scan, const Source& input);
std::string scan_json(const Scanner& scanner, const Scan& scan, const Source& input);

/// Each rule with its pattern and the result of its action. A rule that can never win is marked.
std::string rules_text(const Scanner& scanner);

std::string dfa_dot(const Scanner& scanner);

} // namespace quadc::lab::grammar
