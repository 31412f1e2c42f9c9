// Writes the table of grades for a whole class.
#pragma once

#include "judge/cases.h"
#include "judge/record.h"

namespace quadc::judge {

/// CSV with a row for each record and a column for each case. A spreadsheet reads it as UTF-8, and takes no name for
/// a formula.
std::string gradebook(std::span<const Record> records, std::span<const Case> cases);

} // namespace quadc::judge
