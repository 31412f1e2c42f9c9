// Marks a list of errors as the course does: only the type and the line of each count, and a fault may often be
// reported in several ways.
//
// The answers that are accepted are written as a marking scheme, which has a line for each rule:
//
//     required B 7 | B 8       one of these must be reported, and only one
//     allowed 5 12             this may be reported
//
// Nothing else may be reported.
#pragma once

#include "courses/course.h"

namespace quadc::courses::nju {

/// An error's type and line.
struct Report {
    std::string type;
    int line;

    auto operator<=>(const Report&) const = default;
};

/// The lines of a compiler's output that have the form "Error type T at Line N".
std::vector<Report> read_reports(std::string_view output);

bool is_marking_rule(std::string_view line);

/// One line of a marking scheme, or nothing if there are no choices.
std::string marking_rule(bool is_required, const std::vector<Report>& choices);

/// Returns nothing if the scheme accepts the output. With N required errors, each missing or false error costs 1/N of
/// the credit.
std::optional<Mismatch> mark_errors(std::string_view scheme, std::string_view output, const Source& source);

} // namespace quadc::courses::nju
