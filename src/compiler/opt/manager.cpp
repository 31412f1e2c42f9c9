// Runs and watches passes.
#include "opt/manager.h"

#include "ir/printer.h"
#include "ir/verifier.h"
#include "opt/changed_lines.h"
#include "support/failure.h"

#include <chrono>
#include <utility>

namespace quadc::opt {

Manager::Manager(Module& module, const Options& options) : options_(options), program_(module, options) {
    const bool prints_all = std::ranges::count(options.print_after, "all") > 0;
    for (const Pass& pass : all_passes()) {
        const bool is_chosen = pass.level <= options.level || !options.passes.empty();
        entries_.push_back({.pass = &pass, .is_chosen = is_chosen, .is_printed = prints_all, .time = {pass.name}});
    }
    for (const std::string& name : options.disabled) {
        Entry& entry = entry_named(name);
        if (entry.pass->is_required()) {
            throw UsageError(fmt::format("the pass '{}' cannot be disabled: the others depend on it", name));
        }
        entry.is_chosen = false;
    }
    for (const std::string& name : options.print_after) {
        if (name != "all") {
            entry_named(name).is_printed = true;
        }
    }
}

Manager::Entry& Manager::entry_named(std::string_view name) {
    return entries_[&pass_named(name) - all_passes().data()];
}

bool Manager::run(ProgramPass pass) {
    Entry& entry = *std::ranges::find_if(entries_, [&](const Entry& other) { return other.pass->on_program == pass; });
    return apply(entry, nullptr, [&] {
        if (!entry.pass->is_required()) {
            refresh_facts();
        }
        return pass(program_);
    });
}

bool Manager::run(FunctionPass pass, Context& context) {
    Entry& entry = *std::ranges::find_if(entries_, [&](const Entry& other) { return other.pass->on_function == pass; });
    if (entry.idle_since == version_) {
        return false;
    }
    const bool has_changed = apply(entry, &context.function, [&] {
        const Change change = pass(context);
        context.settle(change);
        return change != Change::None;
    });
    if (has_changed) {
        context.renumber_if_sparse();
    } else {
        entry.idle_since = version_;
    }
    return has_changed;
}

void Manager::for_each_function(const std::function<void(Context&)>& visit) {
    refresh_facts();
    for (const FunctionId id : program_.call_graph.bottom_up()) {
        Context context(program_, id);
        ++version_;
        visit(context);
    }
}

void Manager::refresh_facts() {
    if (std::exchange(are_facts_stale_, false)) {
        program_.analyse();
    }
}

/// `function` is null for a program pass.
bool Manager::apply(Entry& entry, const Function* function, const std::function<bool()>& body) {
    const Pass& pass = *entry.pass;
    if (!pass.is_required() && (!entry.is_chosen || report_.run_count == options_.max_runs)) {
        return false;
    }
    const PassRun this_run{pass.name, function != nullptr ? function->name : ""};
    if (!pass.is_required()) {
        ++report_.run_count;
        report_.last_run = this_run;
    }
    const bool is_printed = entry.is_printed && options_.print;
    const std::string text_before = is_printed && options_.print_difference ? text_of(function) : "";
    const int size_before = options_.trace ? measure(function) : 0;

    program_.pass = pass.name;
    const auto start = std::chrono::steady_clock::now();
    const bool has_changed = body();
    entry.time.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    ++entry.time.runs;
    if (!has_changed) {
        return false;
    }
    ++entry.time.changes;
    ++version_;
    are_facts_stale_ = true;

    const std::string_view subject = function != nullptr ? std::string_view(function->name) : "the program";
    if (options_.trace) {
        options_.trace(
            {pass.name,
             fmt::format("{} on {}: {} -> {} quadruples", pass.name, subject, size_before, measure(function)),
             function != nullptr ? function->position : no_offset});
    }
    if (is_printed) {
        const std::string text = text_of(function);
        options_.print(fmt::format("# after {} on {}\n{}", pass.name, subject,
                                   options_.print_difference ? changed_lines(text_before, text) : text));
    }
    if (options_.verify) {
        verify(pass, function);
    }
    if (options_.observer) {
        options_.observer(this_run, program_.module);
    }
    return true;
}

void Manager::verify(const Pass& pass, const Function* function) const {
    const Module& module = program_.module;
    if (const auto flaw = function != nullptr ? ir::find_flaw(module, *function) : ir::find_flaw(module)) {
        throw InternalError(fmt::format("the pass '{}' left bad quadruples: {}", pass.name, flaw->text));
    }
}

std::string Manager::text_of(const Function* function) const {
    const Module& module = program_.module;
    if (function == nullptr) {
        return ir::print(module);
    }
    const ir::ModuleNames names(module);
    return ir::FunctionPrinter(module, names, *function).text();
}

int Manager::measure(const Function* function) const {
    return function != nullptr ? size_of(*function) : size_of(program_.module);
}

Report Manager::report() const {
    Report report = report_;
    for (const Entry& entry : entries_) {
        if (options_.time_passes && entry.time.runs > 0) {
            report.times.push_back(entry.time);
        }
    }
    std::ranges::sort(report.times, std::greater(), &PassTime::seconds);
    return report;
}

} // namespace quadc::opt
