// Builds steps, and interprets them.
#include "opt/steps.h"

#include <map>
#include <utility>

namespace quadc::opt {
namespace {

class StepRunner {
public:
    /// The context is null for the steps that work on the whole program.
    StepRunner(Manager& manager, Context* context) : manager_(manager), context_(context) {}

    /// Returns whether the step changed anything.
    bool run(const Step& step) {
        switch (step.kind) {
        case Step::Kind::Pass:
            return step.on_program ? manager_.run(step.on_program) : manager_.run(step.on_function, *context_);
        case Step::Kind::Sequence: return run_sequence(step);
        case Step::Kind::EachFunction: return run_on_each_function(step.parts[0]);
        case Step::Kind::Repeat: return run_rounds(step);
        case Step::Kind::FirstToChange:
            return std::ranges::any_of(step.parts, [&](const Step& part) { return run(part); });
        case Step::Kind::IfChanged: return run_with_follow_up(step.parts[0], step.parts[1]);
        case Step::Kind::When: return is_met(step) && run(step.parts[0]);
        case Step::Kind::Prepare: run(step.parts[0]); break;
        }
        return false;
    }

private:
    bool is_met(const Step& guarded) const {
        return guarded.condition ? guarded.condition(*context_) : guarded.target_condition(manager_.costs());
    }

    bool run_sequence(const Step& sequence) {
        bool has_changed = false;
        for (const Step& part : sequence.parts) {
            has_changed |= run(part);
        }
        return has_changed;
    }

    bool run_on_each_function(const Step& step) {
        bool has_changed = false;
        manager_.for_each_function([&](Context& context) { has_changed |= StepRunner(manager_, &context).run(step); });
        return has_changed;
    }

    bool run_rounds(const Step& repetition) {
        int rounds = 0;
        while (rounds < repetition.max_rounds && may_begin_round(repetition) && run(repetition.parts[0])) {
            ++rounds;
        }
        return rounds > 0;
    }

    bool may_begin_round(const Step& repetition) {
        constexpr std::size_t budget = 250'000;
        if (repetition.name.empty()) {
            return true;
        }
        std::size_t& seen = values_seen_[repetition.name];
        return std::exchange(seen, seen + context_->function.temps.size()) < budget;
    }

    bool run_with_follow_up(const Step& step, const Step& follow_up) {
        const bool has_changed = run(step);
        if (has_changed) {
            run(follow_up);
        }
        return has_changed;
    }

    Manager& manager_;
    Context* context_;
    std::map<std::string_view, std::size_t> values_seen_; ///< by the repetitions of each name
};

} // namespace

Step for_each_function(const Step& step) {
    return Step(Step::Kind::EachFunction, {step});
}

Step repeat(int max_rounds, const Step& step) {
    return repeat_within_budget("", max_rounds, step);
}

Step repeat_within_budget(std::string_view name, int max_rounds, const Step& step) {
    Step repetition(Step::Kind::Repeat, {step});
    repetition.name = name;
    repetition.max_rounds = max_rounds;
    return repetition;
}

Step first_to_change(std::initializer_list<Step> steps) {
    return Step(Step::Kind::FirstToChange, steps);
}

Step if_changed(const Step& step, const Step& follow_up) {
    return Step(Step::Kind::IfChanged, {step, follow_up});
}

Step when(Condition condition, const Step& step) {
    Step guarded(Step::Kind::When, {step});
    guarded.condition = condition;
    return guarded;
}

Step when(TargetCondition condition, const Step& step) {
    Step guarded(Step::Kind::When, {step});
    guarded.target_condition = condition;
    return guarded;
}

Step prepare(const Step& step) {
    return Step(Step::Kind::Prepare, {step});
}

void run_steps(const Step& step, Manager& manager) {
    StepRunner(manager, nullptr).run(step);
}

} // namespace quadc::opt
