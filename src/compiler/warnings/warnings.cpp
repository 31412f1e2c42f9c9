// Runs each group of warnings.
#include "warnings/warnings.h"

#include "warnings/checks.h"

namespace quadc::warnings {

void report_warnings(const Subject& subject) {
    Reachability reachability(subject.quads);
    check_expressions(subject, reachability);
    check_statements(subject, reachability);
    check_unset_variables(subject);
    if (subject.level == Level::All) {
        check_unused_variables(subject);
    }
}

} // namespace quadc::warnings
