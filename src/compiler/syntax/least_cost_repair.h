// Finds all the syntax errors of a file without any `error` rule, for a language with Rule::LeastCostRepair.
#pragma once

#include "syntax/lr_tables.h"

namespace quadc::syntax {

/// The parser cannot take the stream's current token. Reports that error and the later ones, each at a token that the
/// parser cannot take, and uses up the stream.
void report_errors_by_repair(const LrTables& tables, TokenStream& tokens);

} // namespace quadc::syntax
