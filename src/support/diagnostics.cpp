// Prints diagnostics. The quoted line is cut to a window around the caret, and never holds a control character.
#include "support/diagnostics.h"

#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace quadc {
namespace {

struct Style {
    std::string_view label;
    std::string_view colour;
};

constexpr Style error_style{"error", "\033[1;31m"};
constexpr Style warning_style{"warning", "\033[1;35m"};
constexpr Style note_style{"note", "\033[1;36m"};
constexpr std::string_view bold = "\033[1m";
constexpr std::string_view green = "\033[1;32m";

/// The bytes of a long line that are shown on either side of the caret.
constexpr std::size_t excerpt_reach = 100;

class DiagnosticPrinter {
public:
    DiagnosticPrinter(const Source& source, bool in_colour) : source_(source), in_colour_(in_colour) {}

    std::string print(const Diagnostic& diagnostic) const {
        const Style& style = diagnostic.severity == Severity::Error ? error_style : warning_style;
        std::string out = heading(style, diagnostic.range, diagnostic.text) + excerpt(diagnostic.range, diagnostic.fix);
        for (const Note& note : diagnostic.notes) {
            out += heading(note_style, note.range, note.text) + excerpt(note.range, "");
        }
        return out;
    }

private:
    std::string painted(std::string_view colour, std::string_view text) const {
        return in_colour_ ? fmt::format("{}{}\033[0m", colour, text) : std::string(text);
    }

    std::string heading(const Style& style, Range range, std::string_view text) const {
        const LineColumn place = source_.locate(range.begin);
        return fmt::format("{} {}: {}\n",
                           painted(bold, fmt::format("{}:{}:{}:", source_.name(), place.line, place.column)),
                           painted(style.colour, style.label), text);
    }

    std::string excerpt(Range range, std::string_view fix) const {
        const int line = source_.line_of(range.begin);
        const std::string_view text = source_.line_text(line);
        const std::size_t caret = std::min<std::size_t>(range.begin - source_.line_start(line), text.size());
        const std::size_t first = caret - std::min(caret, excerpt_reach);
        const std::string before = (first > 0 ? "..." : "") + printable(text.substr(first, caret - first));
        const std::string_view after = text.substr(caret, excerpt_reach);
        const std::size_t marked = display_width(printable(after.substr(0, range.end - range.begin)));

        const std::string margin = "      | " + std::string(display_width(before), ' ');
        std::string out = fmt::format("{:5} | {}{}{}\n", line, before, printable(after),
                                      caret + after.size() < text.size() ? "..." : "");
        out += margin + painted(green, "^" + std::string(marked > 0 ? marked - 1 : 0, '~')) + "\n";
        if (!fix.empty()) {
            out += margin + painted(green, fix) + "\n";
        }
        return out;
    }

    const Source& source_;
    bool in_colour_;
};

} // namespace

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    error_count_ += diagnostic.severity == Severity::Error ? 1 : 0;
    return diagnostics_.emplace_back(std::move(diagnostic));
}

std::string render(const Diagnostics& diagnostics, const Source& source, bool in_colour) {
    std::vector<const Diagnostic*> in_order;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        // Warnings must not crowd the errors out of a list that is cut short.
        if (diagnostic.severity == Severity::Error || !diagnostics.has_errors() ||
            diagnostics.all().size() <= limits::errors_shown) {
            in_order.push_back(&diagnostic);
        }
    }
    std::ranges::stable_sort(in_order, {}, [](const Diagnostic* diagnostic) { return diagnostic->range.begin; });

    const DiagnosticPrinter printer(source, in_colour);
    const std::size_t shown = std::min(in_order.size(), limits::errors_shown);
    std::string out;
    for (std::size_t index = 0; index < shown; ++index) {
        out += printer.print(*in_order[index]);
    }
    if (shown < in_order.size()) {
        out += fmt::format("{}: {} more not shown\n", source.name(), in_order.size() - shown);
    }
    if (!diagnostics.advice().empty()) {
        out += fmt::format("{}: note: {}\n", source.name(), diagnostics.advice());
    }
    return out;
}

void report(const Diagnostics& diagnostics, const Source& source) {
    const bool in_colour = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    write_error(render(diagnostics, source, in_colour));
}

} // namespace quadc
