// quadc supplies the answer for each candidate, and the trial is the reducer's test.
#include "judge/shrink.h"

#include "judge/reduce/reduce.h"
#include "judge/trial.h"
#include "support/failure.h"

namespace quadc::judge {

Case shrink(const Case& test, const Result& failure, const TestedCompiler& tested, Rules rules, double seconds) {
    if (reference_answer(test, rules).kind == Answer::Kind::Rejection) {
        throw InputError("the reducer keeps a program valid, and this one is not");
    }
    rules.machine.measures_cost = false;
    rules.locates_faults = false;
    Case candidate = test;
    const auto fails_alike = [&](const std::string& text) {
        candidate.text = text;
        const Result result = try_case(candidate, reference_answer(candidate, rules), tested, rules);
        return result.verdict == failure.verdict && result.has_compiled == failure.has_compiled;
    };
    const Source source(test.file, test.text);
    if (!fails_alike(std::string(source.text()))) {
        throw InputError("it does not fail again when quadc supplies the answer; is its expected file right?");
    }

    // Many candidates make wrong code loop for ever, and waiting for those would take most of the time. So the limits
    // are brought down to what the original needs, with a wide margin.
    const reduce::Guard guard(source, *test.dialect, test.input);
    rules.machine.step_limit = std::min(rules.machine.most_steps(), 20 * guard.most_steps());
    if (failure.verdict != Verdict::TimeOut) {
        rules.machine.limits.seconds = std::min(rules.machine.limits.seconds, 1 + 5 * failure.seconds);
    }
    candidate.text = reduce::reduce(source, guard, fails_alike, seconds).text;
    return candidate;
}

void save_case(Case test, const Rules& rules, const std::filesystem::path& file) {
    test.file = file;
    make_folder(file.parent_path());
    write_file(file, test.text);
    write_file(test.files().input, test.input);
    if (const Answer answer = reference_answer(test, rules); answer.kind == Answer::Kind::Output) {
        write_file(test.files().expected.front(), answer.text);
    }
}

} // namespace quadc::judge
