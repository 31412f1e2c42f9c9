// The groups of warnings, each in the file of its name.
#pragma once

#include "warnings/reachability.h"
#include "warnings/warnings.h"

namespace quadc::warnings {

void check_expressions(const Subject& subject, Reachability& reachability);
void check_statements(const Subject& subject, Reachability& reachability);
void check_unset_variables(const Subject& subject);
void check_unused_variables(const Subject& subject);

} // namespace quadc::warnings
