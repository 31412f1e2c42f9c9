// Compiles each candidate with the checks of `run --check`, and interprets it.
#include "lab/reduce/guard.h"

#include "driver/front_end.h"
#include "driver/run.h"
#include "ir/interpreter.h"

#include <algorithm>
#include <cctype>

namespace quadc::lab::reduce {
namespace {

/// A fault's message without the numbers and quoted names that belong to one occurrence of it.
std::string kind_of_fault(std::string_view message) {
    std::string kind;
    bool is_quoted = false;
    for (const char next : message) {
        is_quoted ^= next == '\'';
        if (!is_quoted && std::isalpha(static_cast<unsigned char>(next)) != 0) {
            kind += next;
        }
    }
    return kind;
}

} // namespace

Guard::Guard(const Source& original, const lang::Dialect& dialect, std::string input)
    : dialect_(dialect), input_(std::move(input)), original_(review(original)) {
    most_steps_ = 10'000 + 2 * original_.steps;
}

bool Guard::admits(const Source& candidate) const {
    return std::ranges::includes(original_.objections, review(candidate).objections);
}

Guard::Review Guard::review(const Source& source) const {
    driver::Options options{std::string(dialect_.name), std::string(driver::quads_target)};
    options.check = true;
    Diagnostics diagnostics;
    const std::optional<ir::Module> module = driver::translate(source, options, diagnostics);
    Review result{module.has_value()};
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.severity == Severity::Error) {
            result.objections.emplace(diagnostic.kind->pattern);
        }
    }
    if (module) {
        Console console(input_);
        const ir::Execution execution = ir::interpret(*module, console, {most_steps_});
        result.steps = execution.steps;
        if (execution.fault) {
            static constexpr Message fault{"{}"};
            diagnostics.error(point_at(execution.fault->position), fault, execution.fault->text);
            result.objections.insert(kind_of_fault(execution.fault->text));
        }
    }
    result.complaint = diagnostics.has_errors() ? render(diagnostics, source) : "";
    return result;
}

} // namespace quadc::lab::reduce
