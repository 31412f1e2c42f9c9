// A submission's record is written last. It contains a fingerprint of the submission, the tests and the options.
#include "judge/grading/classroom.h"

#include "judge/excerpt.h"
#include "judge/grading/fingerprint.h"
#include "judge/grading/gradebook.h"
#include "judge/grading/submissions.h"
#include "judge/grading/unpack.h"
#include "judge/report.h"
#include "judge/tool_failure.h"
#include "judge/trial.h"
#include "support/failure.h"
#include "support/text.h"
#include "support/threads.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view gradebook_name = "grades.csv";

Fingerprint fingerprint_of_task(const Classroom& classroom, const AnswerKey& key) {
    const Machine& machine = key.rules().machine;
    Fingerprint fingerprint;
    fingerprint.add(fmt::format("{}\n{}\n{}\n{}\n{} {} {} {} {} {} {} {} {} {}", classroom.build, classroom.compiler,
                                classroom.confinement.wrapper, machine.runner, machine.target, classroom.build_seconds,
                                machine.limits.seconds, machine.most_steps(), machine.limits.memory_bytes,
                                machine.limits.output_bytes, machine.weights, machine.checks_convention,
                                machine.measures_cost,
                                key.rules().course != nullptr ? key.rules().task.stage->file : ""));
    if (key.rules().course != nullptr) {
        const courses::Stage& stage = *key.rules().task.stage;
        if (std::ranges::count(key.rules().course->description().stages, stage.file, &courses::Stage::file) > 1) {
            fingerprint.add(stage.name); // the file does not tell which stage it is
        }
    }
    if (machine.simulator != (key.rules().course != nullptr ? key.rules().task.stage->machine : "")) {
        fingerprint.add(machine.simulator); // it does not follow from the stage
    }
    if (machine.counts_cycles) {
        fingerprint.add("cycles");
    }
    if (!classroom.confinement.is_active()) {
        fingerprint.add("not confined");
    }
    for (const std::string& path : classroom.exposed) {
        fingerprint.add(path);
    }
    for (const auto& [name, value] : key.rules().task.settings) {
        fingerprint.add(name);
        fingerprint.add(value);
    }
    for (const Case& test : key.cases()) {
        fingerprint.add(fmt::format("{} {} {}{}", test.name, test.dialect->name, test.weight,
                                    test.must_be_rejected ? " reject" : ""));
        fingerprint.add(test.text);
        fingerprint.add(test.input);
        for (const fs::path& file : test.files().expected) {
            fingerprint.add_file(file);
        }
    }
    return fingerprint;
}

fs::path record_file(const Classroom& classroom, const Submission& submission) {
    return classroom.results / "records" / (submission.name + ".json");
}

fs::path feedback_file(const Classroom& classroom, const Submission& submission) {
    return classroom.results / "feedback" / (submission.name + ".txt");
}

/// A submission that could not be tried, and what to tell its author.
struct SetupFailure {
    std::string setup_error;
    std::string explanation;
    Verdict verdict = Verdict::CompileError;
};

/// Does not name the folders with the failures' files, which only the teacher has.
std::string report_for_student(std::vector<Result> results) {
    for (Result& result : results) {
        result.kept.clear();
    }
    return text_report(results);
}

class Grader {
public:
    Grader(const Classroom& classroom, const AnswerKey& key) : classroom_(classroom), key_(key) {}

    std::optional<Record> earlier_record(const Submission& submission, const std::string& fingerprint) const {
        const fs::path file = record_file(classroom_, submission);
        const bool is_there = fs::is_regular_file(file) && fs::exists(feedback_file(classroom_, submission));
        std::optional<Record> record = is_there ? read_json_report(read_file(file)) : std::nullopt;
        return record && record->fingerprint == fingerprint ? record : std::nullopt;
    }

    Record grade(const Submission& submission, const std::string& fingerprint, std::size_t threads) const {
        Record record{submission.name, fingerprint};
        const TemporaryDirectory copy;
        TestedCompiler tested{classroom_.compiler, copy.path(), classroom_.confinement, true};
        const KeepOptions keeping = start_keeping(submission);
        std::string feedback;
        std::optional<SetupFailure> failure = prepare(submission, tested, keeping);
        try {
            record.results = failure ? record.results : try_all(key_, tested, keeping, threads, [](const Result&) {});
        } catch (const fs::filesystem_error& error) {
            if (error.code() != std::errc::filename_too_long) {
                throw; // no fault of the student's
            }
            failure = {"build failed", "it made folders that are nested too deeply to be copied\n"};
        }
        if (failure) {
            record.setup_error = failure->setup_error;
            record.results = failed_results(*failure);
            feedback = fmt::format("{}: {}", failure->setup_error, failure->explanation);
        } else {
            feedback = report_for_student(record.results);
        }
        write_file(feedback_file(classroom_, submission),
                   fmt::format("Feedback for {}\n\n{}", printable(submission.name), feedback));
        write_file(record_file(classroom_, submission), json_report(record));
        return record;
    }

private:
    /// Removes the failures of the submission's earlier version.
    KeepOptions start_keeping(const Submission& submission) const {
        const fs::path folder = classroom_.results / "failures" / submission.name;
        std::error_code ignored;
        for (const fs::path& place : fs::directory_iterator(folder, ignored)) {
            clear_place(place, submission.path);
        }
        if (classroom_.script.empty()) {
            return {};
        }
        return {folder, fmt::format("student={}\n{}", shell_text({submission.name}), classroom_.script)};
    }

    /// Unpacks the submission, sets `tested.home` to the project's top folder, and runs the build there.
    std::optional<SetupFailure> prepare(const Submission& submission, TestedCompiler& tested,
                                        const KeepOptions& keeping) const {
        constexpr std::size_t log_lines = 40;
        try {
            tested.home = unpack(submission.path, tested.home, classroom_.build + ' ' + classroom_.compiler);
        } catch (const InputError& error) {
            return SetupFailure{"bad archive", excerpt(error.what())};
        }
        if (classroom_.build.empty()) {
            return std::nullopt;
        }
        const Limits limits{classroom_.build_seconds, std::uint64_t{8} << 30, std::uint64_t{1} << 30};
        ProcessResult built = with_signal_decoded(run_in(tested.home, classroom_.build, tested, limits));
        if (looks_like_tool_failure(built)) {
            built = with_signal_decoded(run_in(tested.home, classroom_.build, tested, limits));
        }
        if (built.succeeded()) {
            return std::nullopt;
        }
        if (!keeping.folder.empty() && clear_place(keeping.folder / "build", submission.path)) {
            keep_build_log(keeping.folder / "build", {classroom_.build, built});
        }
        if (const std::optional<Result> failure = failure_to_start(built, tested.home, tested, limits)) {
            return SetupFailure{"tool failure", failure->detail, Verdict::ToolFailure};
        }
        return SetupFailure{"build failed",
                            built.ending != Ending::Exited
                                ? abnormal_end(built, "the build", limits).detail
                                : fmt::format("it exited with status {}\n{}", built.status,
                                              excerpt(built.output, log_lines / 4) + excerpt(built.errors, log_lines))};
    }

    std::vector<Result> failed_results(const SetupFailure& failure) const {
        std::vector<Result> results;
        for (const Case& test : key_.cases()) {
            const Answer::Kind kind = key_.answer(results.size()).kind;
            const Verdict verdict = kind == Answer::Kind::Skipped   ? Verdict::Skipped
                                    : kind == Answer::Kind::Unknown ? Verdict::BadCase
                                                                    : failure.verdict;
            results.push_back(
                {.verdict = verdict, .detail = failure.setup_error + '\n', .name = test.name, .weight = test.weight});
        }
        return results;
    }

    const Classroom& classroom_;
    const AnswerKey& key_;
};

std::string announcement(const Record& record, std::string_view remark = "") {
    return fmt::format("{}: {}{}\n", printable(record.name),
                       record.setup_error.empty() ? tally(record.results) : record.setup_error, remark);
}

} // namespace

ClassFiles class_files(const Classroom& classroom) {
    ClassFiles files{{}, {classroom.results / gradebook_name}};
    for (const Submission& submission : find_submissions(classroom.submissions, classroom.results)) {
        files.submissions.push_back(submission.path);
        files.results.push_back(record_file(classroom, submission));
        files.results.push_back(feedback_file(classroom, submission));
    }
    return files;
}

std::vector<Record> judge_class(const Classroom& classroom, const AnswerKey& key,
                                const std::function<void(std::string_view)>& say) {
    const std::vector<Submission> submissions = find_submissions(classroom.submissions, classroom.results);
    if (!classroom.student.empty() && std::ranges::count(submissions, classroom.student, &Submission::name) == 0) {
        throw UsageError(fmt::format("there is no submission '{}'{}", classroom.student,
                                     did_you_mean(classroom.student, names_of(submissions, &Submission::name))));
    }
    const auto is_chosen = [&](std::size_t index) {
        return classroom.student.empty() ? classroom.shard.holds(index) : submissions[index].name == classroom.student;
    };
    make_folder(classroom.results / "records");
    make_folder(classroom.results / "feedback");
    const Grader grader(classroom, key);
    const Fingerprint task = fingerprint_of_task(classroom, key);

    std::vector<std::string> fingerprints;
    std::vector<std::size_t> pending;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        Fingerprint fingerprint = task;
        fingerprint.add_tree(submissions[index].path);
        fingerprints.push_back(fingerprint.text());
        if (is_chosen(index)) {
            const std::optional<Record> earlier = grader.earlier_record(submissions[index], fingerprints[index]);
            const bool is_done = earlier && !earlier->has_tool_failure() && classroom.student.empty();
            is_done ? say(announcement(*earlier, " (judged before)")) : pending.push_back(index);
        }
    }
    // Builds take most of the time, so threads go to whole submissions first, and to cases only if some are left.
    const std::size_t threads_each =
        std::max<std::size_t>(1, classroom.threads / std::max<std::size_t>(1, pending.size()));
    in_parallel(pending.size(), classroom.threads, [&](std::size_t job) {
        const Submission& submission = submissions[pending[job]];
        const Record record = grader.grade(submission, fingerprints[pending[job]], threads_each);
        say(classroom.student.empty() ? announcement(record) : read_file(feedback_file(classroom, submission)));
    });

    std::vector<Record> all;
    std::vector<Record> own;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        if (const std::optional<Record> record = grader.earlier_record(submissions[index], fingerprints[index])) {
            all.push_back(*record);
            if (is_chosen(index)) {
                own.push_back(*record);
            }
        }
    }
    const fs::path table = classroom.results / gradebook_name;
    write_file(table, gradebook(all, key.cases()));
    say(fmt::format("{} has {} of the {} submissions\n", table.string(), all.size(), submissions.size()));
    return own;
}

} // namespace quadc::judge
