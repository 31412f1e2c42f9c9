// Drawings through Graphviz.
#include "support/format.h"

#include "support/failure.h"
#include "support/process.h"
#include "support/text.h"

namespace quadc {

std::string dot_quoted(std::string_view text) {
    constexpr std::size_t longest_line = 200;
    std::string out = "\"";
    std::string_view line_end;
    for (const std::string_view line : split(text, '\n')) {
        out += line_end;
        for (const char byte : printable(line.substr(0, longest_line))) {
            if (byte == '"' || byte == '\\') {
                out += '\\';
            }
            out += byte == '&' ? "&amp;" : std::string(1, byte);
        }
        out += line.size() > longest_line ? "..." : "";
        line_end = "\\l";
    }
    return out + '"';
}

std::string drawn(std::string dot, Format format) {
    if (format != Format::Svg) {
        return dot;
    }
    ProcessResult result =
        run_captured({require({"dot", "graphviz"}), "-Tsvg"}, {.input = std::move(dot), .seconds = 30});
    if (result.ending == Ending::TimedOut) {
        throw InputError("the drawing is too large for Graphviz to lay out in 30 seconds; try --format dot");
    }
    if (!result.succeeded()) {
        throw InputError("Graphviz could not draw this: " + std::string(trimmed(result.errors)));
    }
    return std::move(result.output);
}

} // namespace quadc
