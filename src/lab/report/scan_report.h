// What `quadc grammar scan` prints.
#pragma once

#include "lab/flex/scan.h"

namespace quadc::lab::grammar {

/// Each match with its rule, and under it the rules that lost.
std::string scan_text(const Scanner& scanner, const Scan& scan, const Source& input);
std::string scan_json(const Scanner& scanner, const Scan& scan, const Source& input);

/// The rules that have a pattern, what each was read as, and which can never win.
std::string rules_text(const Scanner& scanner);

std::string dfa_dot(const Scanner& scanner);

} // namespace quadc::lab::grammar
