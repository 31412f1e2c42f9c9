// What `quadc grammar rewrite` prints.
#pragma once

#include "lab/analysis/classes.h"
#include "lab/rewrite/rewrite.h"

namespace quadc::lab::grammar {

struct RewriteReport {
    Rewriting rewriting;
    std::string file_text; ///< the result alone, as a file in the notation of the original
    Membership ll1;        ///< of the result
};

RewriteReport rewrite_report(const Grammar& grammar);

/// A grammar file, with the steps in comments above the rules.
std::string rewrite_text(const Grammar& grammar, const RewriteReport& report);
std::string rewrite_json(const Grammar& grammar, const RewriteReport& report);

} // namespace quadc::lab::grammar
