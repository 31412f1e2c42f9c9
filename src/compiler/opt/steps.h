// The few kinds of step in which schedule.cpp writes the order of the passes, and the function that carries them out.
// Every step reports whether it changed anything, and other steps can depend on that.
#pragma once

#include "opt/manager.h"

namespace quadc::opt {

using Condition = bool (*)(Context& context);
using TargetCondition = bool (*)(const ir::Costs& costs);

struct Step {
    enum class Kind : std::uint8_t { Pass, Sequence, EachFunction, Repeat, FirstToChange, IfChanged, When, Prepare };

    /// These three let a schedule be written as a list of passes in braces.
    Step(FunctionPass pass) : kind(Kind::Pass), on_function(pass) {}
    Step(ProgramPass pass) : kind(Kind::Pass), on_program(pass) {}
    Step(std::initializer_list<Step> steps) : kind(Kind::Sequence), parts(steps) {}

    Step(Kind step_kind, std::vector<Step> steps) : kind(step_kind), parts(std::move(steps)) {}

    Kind kind;
    std::vector<Step> parts{};
    FunctionPass on_function = nullptr;
    ProgramPass on_program = nullptr;
    Condition condition = nullptr;
    TargetCondition target_condition = nullptr; ///< a When has one of these two
    int max_rounds = 0;
    std::string_view name{}; ///< of a Repeat
};

/// Runs the step on each function, callees first. Function passes stand inside this, and program passes outside.
Step for_each_function(const Step& step);

/// Runs the step until it changes nothing, but at most so many times.
Step repeat(int max_rounds, const Step& step);

/// The same, but each round costs as much as the first and finds less. So all repetitions with one name share a budget
/// for each visit to a function, which only a function of several thousand lines can exhaust.
Step repeat_within_budget(std::string_view name, int max_rounds, const Step& step);

/// Runs the steps in order, and stops after the first that changes something.
Step first_to_change(std::initializer_list<Step> steps);

/// Runs `step`, and then runs `follow_up` only if `step` changed something.
Step if_changed(const Step& step, const Step& follow_up);

/// Runs the step only on a function that meets the condition.
Step when(Condition condition, const Step& step);

/// Runs the step only for a target that meets the condition. This may also stand outside `for_each_function`.
Step when(TargetCondition condition, const Step& step);

/// Runs the step, but reports no change, so that it is never the reason for another round.
Step prepare(const Step& step);

void run_steps(const Step& step, Manager& manager);

} // namespace quadc::opt
