// Cuts each parse into runs of steps that end with a token, and pads the shorter run of each pair.
#include "lab/compare/steps.h"

#include "support/failure.h"
#include "support/text.h"
#include "syntax/parse.h"
#include "syntax/parse_events.h"

#include <fmt/format.h>

namespace quadc::lab::compare {
namespace {

constexpr std::size_t longest_text = 20'000;

/// The steps that lead to one token, and last the step that takes it.
using Run = std::vector<std::string>;

std::vector<Run> runs_of(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader) {
    constexpr std::size_t deepest_shown = 30;
    Diagnostics ignored;
    syntax::ParseLog log;
    syntax::parse(source, dialect, reader, ignored, &log);
    std::vector<Run> runs(1);
    for_each_event(log, reader.vocabulary, source, [&](const syntax::ParseEvent& event) {
        if (event.action == "return") {
            return; // the indentation shows it
        }
        const std::size_t depth = log.calls().empty() ? 0 : event.stack.size() - (event.action == "call" ? 1 : 0);
        runs.back().push_back(fmt::format("{:{}}{}", "", std::min(depth, deepest_shown),
                                          trimmed(fmt::format("{} {}", event.action, event.what))));
        if (event.action != "call" && event.action != "reduce") {
            runs.emplace_back();
        }
    });
    runs.pop_back();
    return runs;
}

std::string two_columns(std::string_view left, std::string_view right) {
    constexpr std::size_t width = 56;
    const std::size_t padding = width - std::min(width, display_width(left));
    return fmt::format("{}{:{}} |{}{}\n", left, "", padding, right.empty() ? "" : " ", right);
}

} // namespace

std::string steps_side_by_side(const Source& source, const BothParsers& parsers) {
    if (source.text().size() > longest_text) {
        throw InputError(fmt::format("--steps is for a short text, and {} has over {} bytes; --trace parse takes any",
                                     source.name(), longest_text));
    }
    std::vector<Run> left = runs_of(source, parsers.dialect, parsers.generated);
    std::vector<Run> right = runs_of(source, parsers.dialect, parsers.handwritten);
    left.resize(std::max(left.size(), right.size()), {""});
    right.resize(left.size(), {""});

    std::string out = two_columns("generated", "hand-written");
    for (std::size_t token = 0; token < left.size(); ++token) {
        const std::size_t rows = std::max(left[token].size(), right[token].size());
        for (Run* run : {&left[token], &right[token]}) {
            run->insert(run->end() - 1, rows - run->size(), "");
        }
        for (std::size_t row = 0; row < rows; ++row) {
            out += two_columns(left[token][row], right[token][row]);
        }
    }
    return out;
}

} // namespace quadc::lab::compare
