// Runs the passes.
#include "opt/pipeline.h"

#include <fmt/core.h>

namespace quadc::opt {

Report optimise(ir::Module& /*module*/, const Options& /*options*/) {
    return {};
}

std::string describe_passes() {
    return {};
}

std::string describe_times(const Report& report) {
    std::string text = fmt::format("{:<20}{:>10}{:>10}{:>10}\n", "pass", "ms", "runs", "changes");
    for (const PassTime& time : report.times) {
        text += fmt::format("{:<20}{:>10.2f}{:>10}{:>10}\n", time.pass, time.seconds * 1000, time.runs, time.changes);
    }
    return text;
}

std::string describe_remark(const Remark& remark, const Source& source) {
    std::string place = source.name();
    if (remark.position != no_offset) {
        const LineColumn at = source.locate(remark.position);
        place += fmt::format(":{}:{}", at.line, at.column);
    }
    return fmt::format("{}: {}: {} [{}]\n", place, remark.is_missed ? "missed" : "remark", remark.text, remark.pass);
}

} // namespace quadc::opt
