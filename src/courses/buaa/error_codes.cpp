// A message carries the letter that all the years give it. Until 2025, e was only an argument of the wrong kind. From
// 2026 it is every mismatch of types, and those messages are listed here.
#include "courses/buaa/error_codes.h"

#include "sema/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace quadc::courses::buaa {
namespace {

constexpr char mismatch_code = 'e';

constexpr std::array type_mismatches = [] {
    using namespace sema::messages;
    return std::array{&not_a_function,  &function_as_value, &void_value,       &array_value, &string_value,
                      &wrong_type,      &bad_operand,       &bad_operands,     &bad_cast,    &not_an_array,
                      &bad_index,       &too_many_indices,  &assigns_array,    &format_type, &bad_size,
                      &list_for_scalar, &scalar_for_array,  &no_value_returned};
}();

bool has_exact_types(const lang::Dialect& edition) {
    return edition.demands(lang::Rule::ExactTypes);
}

/// 0 if there is none.
char code_of(const Diagnostic& diagnostic, const lang::Dialect& edition) {
    const bool is_mismatch = has_exact_types(edition) && std::ranges::count(type_mismatches, diagnostic.kind) > 0;
    return is_mismatch ? mismatch_code : diagnostic.kind->course_code;
}

} // namespace

bool lacks_code(const Diagnostic& diagnostic, const lang::Dialect& edition) {
    return diagnostic.severity == Severity::Error && code_of(diagnostic, edition) == 0;
}

/// The first error that was found on a line wins. From 2026 any other code replaces e, which it may have caused.
std::string error_lines(const Diagnostics& diagnostics, const Source& source, const lang::Dialect& edition) {
    std::map<int, char> codes;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (const char code = code_of(diagnostic, edition); code != 0) {
            char& chosen = codes[source.line_of(diagnostic.range.begin)];
            if (chosen == 0 || (chosen == mismatch_code && has_exact_types(edition))) {
                chosen = code;
            }
        }
    }
    std::string text;
    for (const auto& [line, code] : codes) {
        text += fmt::format("{} {}\n", line, code);
    }
    return text;
}

} // namespace quadc::courses::buaa
