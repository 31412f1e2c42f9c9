// Runs and watches passes.
#include "opt/manager.h"

#include "ir/printer.h"
#include "ir/verifier.h"
#include "opt/calls/returning.h"
#include "opt/change_check.h"
#include "opt/changed_lines.h"
#include "support/failure.h"

#include <chrono>
#include <utility>

namespace quadc::opt {
namespace {

/// Whether a pass may learn something about the function from its callees, or from the arrays that callers pass to it.
bool depends_on_other_functions(const Context& context) {
    const auto calls_own_function = [&](const Quad& quad) {
        return quad.op == Op::Call && !context.callee_of(quad).is_external();
    };
    return !context.program.summaries[context.id].targets.empty() || has_quad(context.function, calls_own_function);
}

bool run_timed(const std::function<bool()>& body, PassTime& time) {
    const auto start = std::chrono::steady_clock::now();
    const bool has_changed = body();
    time.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return has_changed;
}

} // namespace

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
    const bool has_changed = apply(entry, nullptr, [&] {
        if (entry.pass->is_required()) {
            return pass(program_);
        }
        refresh_facts();
        Module before = options_.verify || !program_.costs.wraps ? program_.module : Module();
        has_assumed_wrapping = false;
        const bool reports_change = pass(program_);
        if (has_assumed_wrapping && !program_.costs.wraps) {
            program_.module = std::move(before);
            are_facts_stale_ = true;
            return false;
        }
        if (options_.verify && !reports_change && !is_unchanged(before, program_.module)) {
            throw InternalError(
                fmt::format("the pass '{}' changed the program, but kept every analysis", program_.pass));
        }
        return reports_change;
    });
    if (has_changed) {
        histories_ = {};
    }
    return has_changed;
}

bool Manager::run(FunctionPass pass, Context& context) {
    std::vector<FunctionPass>& idle_passes = histories_[context.id].idle_passes;
    if (std::ranges::count(idle_passes, pass) > 0) {
        return false;
    }
    Entry& entry = *std::ranges::find_if(entries_, [&](const Entry& other) { return other.pass->on_function == pass; });
    const auto body = [&] { return run_and_settle(pass, context) != Change::None; };
    const bool has_changed = apply(entry, &context.function, std::cref(body)); // a copy would be allocated
    if (has_changed) {
        idle_passes.clear();
        context.renumber_if_sparse();
    } else {
        idle_passes.push_back(pass);
    }
    return has_changed;
}

Change Manager::run_and_settle(FunctionPass pass, Context& context) const {
    Function before = options_.verify || !context.costs.wraps ? context.function : Function();
    has_assumed_wrapping = false;
    const Change change = pass(context);
    if (has_assumed_wrapping && !context.costs.wraps) {
        context.function = std::move(before);
        context.settle(context.keeping_definitions(Change::Flow));
        return Change::None;
    }
    context.settle(change);
    if (const auto error = options_.verify ? find_stale_analysis(before, change, context) : std::nullopt) {
        throw InternalError(fmt::format("the pass '{}' {}, in '{}'", program_.pass, *error, context.function.name));
    }
    return change;
}

void Manager::for_each_function(const std::function<void(Context&)>& visit) {
    const bool has_new_facts = are_facts_stale_;
    refresh_facts();
    histories_.resize(program_.module.functions.size());
    for (const FunctionId id : program_.call_graph.bottom_up()) {
        History& history = histories_[id];
        Context context = history.flow ? Context(program_, id, *std::move(history.flow)) : Context(program_, id);
        if ((has_new_facts || history.changes_seen != change_count_) && depends_on_other_functions(context)) {
            history.idle_passes.clear();
        }
        visit(context);
        try_to_prove_return(context);
        history.changes_seen = change_count_;
        history.flow = std::move(context).take_flow();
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
    const bool has_changed = options_.time_passes ? run_timed(body, entry.time) : body();
    ++entry.time.runs;
    if (!has_changed) {
        return false;
    }
    ++entry.time.changes;
    ++change_count_;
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
