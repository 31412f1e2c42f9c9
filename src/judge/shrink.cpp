// quadc supplies the answer for each candidate, and the trial is the reducer's test.
#include "judge/shrink.h"

#include "judge/reduce/reduce.h"
#include "judge/trial.h"
#include "support/failure.h"

namespace quadc::judge {

Case shrink(const Case& test, const Result& failure, const Defendant& defendant, Rules rules, double seconds) {
    rules.machine.measures_cost = false;
    Case candidate = test;
    const auto fails_alike = [&](const std::string& text) {
        candidate.text = text;
        const Result result = try_case(candidate, own_answer(candidate, rules), defendant, rules);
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

std::filesystem::path save_case(const Case& test, const Rules& rules, const std::filesystem::path& folder) {
    Case saved = test;
    const std::filesystem::path name = std::filesystem::path(test.name).filename();
    saved.file = (test.has_own_folder() ? folder / name : folder) / test.file.filename();
    // The original is never written over.
    if (std::filesystem::weakly_canonical(saved.file) == std::filesystem::weakly_canonical(test.file)) {
        saved.file = (test.has_own_folder() ? folder / "reduced" / name : folder / "reduced") / test.file.filename();
    }
    make_folder(saved.file.parent_path());
    write_file(saved.file, saved.text);
    write_file(saved.input_file(), saved.input);
    if (const Answer answer = own_answer(saved, rules); answer.kind == Answer::Kind::Output) {
        write_file(expected_files(saved).front(), answer.text);
    }
    return saved.file;
}

} // namespace quadc::judge
