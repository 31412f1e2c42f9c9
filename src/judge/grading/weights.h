// Reads the cases' weights from a table, as a spreadsheet exports it or a teacher types it.
#pragma once

#include "judge/cases.h"

namespace quadc::judge {

/// A row holds a case's name, or a pattern with *, and its weight. The last row that matches a case counts. Throws
/// UsageError, with the line, for a row that names no case or whose weight is missing or ambiguous.
void assign_weights(std::vector<Case>& cases, const std::filesystem::path& table);

} // namespace quadc::judge
