// lexer.txt and parser.txt list every token in order, so counting their lines leads back to the source.
#include "courses/buaa/marking.h"

#include "compiler/front_end.h"
#include "courses/expected.h"
#include "support/difference.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::courses::buaa {
namespace {

/// The source line that a line of error.txt names, or 0.
int line_of_error(const std::vector<std::string_view>& errors, std::size_t index, const Source& program) {
    const int line = index < errors.size() ? number_in<int>(split(errors[index], ' ').front()).value_or(0) : 0;
    return line >= 1 && line <= program.line_count() ? line : 0;
}

} // namespace

double credit_for_errors(std::string_view expected, std::string_view got) {
    const std::vector<std::string_view> wanted = significant_lines(expected);
    const std::vector<std::string_view> given = significant_lines(got);
    std::multiset<std::string_view> unmatched(given.begin(), given.end());
    double credit = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (const auto found = unmatched.find(wanted[index]); found != unmatched.end()) {
            unmatched.erase(found);
            credit += wanted.size() == 1 ? 1 : index == 0 ? 0.6 : 0.4 / static_cast<double>(wanted.size() - 1);
        }
    }
    return std::clamp(credit - 0.1 * static_cast<double>(unmatched.size()), 0.0, 1.0);
}

std::string place_of_wrong_error(std::string_view expected, std::string_view got, const Source& program) {
    const std::size_t index = first_differing_index(expected, got);
    const int wanted = line_of_error(significant_lines(expected), index, program);
    const int given = line_of_error(significant_lines(got), index, program);
    std::string text = wanted > 0 ? fmt::format("the expected error is on {}\n", quoted_line(program, wanted)) : "";
    if (given > 0 && given != wanted) {
        text += fmt::format("the reported error is on {}\n", quoted_line(program, given));
    }
    return text;
}

std::string place_of_wrong_token(std::string_view expected, std::string_view got, const Source& program,
                                 const lang::Dialect& edition) {
    const std::string plain = without_editor_marks(std::string(expected));
    const std::vector<std::string_view> lines = significant_lines(plain);
    const std::size_t index = first_differing_index(expected, got);
    const auto is_token = [](std::string_view line) { return !line.starts_with('<'); };
    const bool is_at_token = index < lines.size() && is_token(lines[index]);
    const std::size_t count = std::count_if(lines.begin(), lines.begin() + index, is_token) + (is_at_token ? 1 : 0);

    Diagnostics ignored;
    const std::vector<syntax::Token> tokens = compiler::scan(program, {std::string(edition.name), "mips"}, ignored);
    if (count == 0 || count > tokens.size()) {
        return "";
    }
    const LineColumn place = program.locate(tokens[count - 1].range.begin);
    return fmt::format("the {} is at column {} of {}\n", is_at_token ? "expected token" : "last token before that",
                       place.column, quoted_line(program, place.line));
}

} // namespace quadc::courses::buaa
