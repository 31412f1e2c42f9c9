// Runs the passes.
#include "opt/pipeline.h"

#include "opt/schedule.h"
#include "support/text.h"

#include <set>
#include <tuple>

namespace quadc::opt {
namespace {

void run_named_passes(Manager& manager, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const Pass& pass = pass_named(name);
        if (pass.on_function != nullptr) {
            manager.for_each_function([&](Context& context) { manager.run(pass.on_function, context); });
        } else if (!pass.is_required()) {
            manager.run(pass.on_program);
        }
    }
}

/// Passes run many times, and on many copies of a line, but each remark is worth reading only once.
Options with_distinct_remarks(Options options) {
    if (options.remark) {
        using Key = std::tuple<std::string_view, Offset, std::string>;
        options.remark = [listener = options.remark, said = std::set<Key>()](const Remark& remark) mutable {
            if (said.emplace(remark.pass, remark.position, remark.text).second) {
                listener(remark);
            }
        };
    }
    return options;
}

} // namespace

Report optimise(ir::Module& module, const Options& options) {
    const Options watched = with_distinct_remarks(options);
    Manager manager(module, watched);
    if (!options.passes.empty()) {
        manager.run(enter_ssa);
        run_named_passes(manager, options.passes);
    } else if (options.level > 0) {
        manager.run(enter_ssa);
        run_steps(schedule(), manager);
    }
    manager.run(leave_ssa);
    return manager.report();
}

std::string describe_passes() {
    return joined(all_passes(), "", [](const Pass& pass) {
        return fmt::format("{:<20}-O{}  {}\n", pass.name, std::max(pass.level, 1), pass.description);
    });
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
