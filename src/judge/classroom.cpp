// A submission's record is written last, and carries a fingerprint of all that led to it.
#include "judge/classroom.h"

#include "judge/compare.h"
#include "judge/gradebook.h"
#include "judge/trial.h"
#include "judge/unpack.h"
#include "support/failure.h"
#include "support/text.h"
#include "support/threads.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view gradebook_name = "grades.csv";

struct Submission {
    fs::path path;
    std::string name;
    std::string fingerprint{};
};

/// FNV-1a, which unlike std::hash is the same on every computer.
class Fingerprint {
public:
    void add(std::string_view text) {
        for (const char byte : text) {
            mix(static_cast<unsigned char>(byte));
        }
        mix(text.size());
    }

    void add_file(const fs::path& file) {
        constexpr std::size_t most_bytes = std::size_t{256} << 20;
        try {
            add(fs::is_regular_file(file) ? read_file(file, most_bytes) : "");
        } catch (const std::runtime_error& error) {
            add(error.what()); // unpacking will report it
        }
    }

    std::string text() const { return fmt::format("{:016x}", hash_); }

private:
    void mix(std::uint64_t value) { hash_ = (hash_ ^ value) * 0x100000001B3; }

    std::uint64_t hash_ = 0xCBF29CE484222325;
};

Fingerprint fingerprint_of_task(const Classroom& classroom, const AnswerKey& key) {
    const Machine& machine = key.rules().machine;
    Fingerprint fingerprint;
    fingerprint.add(fmt::format(
        "{}\n{}\n{}\n{}\n{} {} {} {} {} {} {} {} {} {}", classroom.build, classroom.compiler, classroom.wrapper,
        machine.runner, machine.target, classroom.build_seconds, machine.limits.seconds, machine.most_steps(),
        machine.limits.memory_bytes, machine.limits.output_bytes, machine.weights, machine.checks_convention,
        machine.measures_cost, key.rules().course != nullptr ? key.rules().task.stage->name : ""));
    for (const auto& [name, value] : key.rules().task.settings) {
        fingerprint.add(name);
        fingerprint.add(value);
    }
    for (const Case& test : key.cases()) {
        fingerprint.add(fmt::format("{} {} {}", test.name, test.dialect->name, test.weight));
        fingerprint.add(test.text);
        fingerprint.add(test.input);
        for (const fs::path& file : test.files().expected) {
            fingerprint.add_file(file);
        }
    }
    return fingerprint;
}

std::string fingerprint_of(const fs::path& submission, Fingerprint fingerprint) {
    std::vector<fs::path> files{submission};
    std::error_code error;
    for (fs::recursive_directory_iterator entry(submission, error), end; entry != end; entry.increment(error)) {
        files.push_back(entry->path());
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        fingerprint.add(file.lexically_relative(submission).string());
        fingerprint.add_file(file);
    }
    return fingerprint.text();
}

std::vector<Submission> find_submissions(const Classroom& classroom) {
    std::vector<Submission> submissions;
    std::map<std::string, int> uses;
    for (const fs::path& path : fs::directory_iterator(classroom.submissions)) {
        std::error_code ignored;
        const std::string file = path.filename();
        if (!file.starts_with('.') && file != "__MACOSX" && !fs::equivalent(path, classroom.results, ignored)) {
            const fs::path stem = path.stem().extension() == ".tar" ? path.stem().stem() : path.stem();
            ++uses[submissions.emplace_back(Submission{path, fs::is_directory(path) ? file : stem.string()}).name];
        }
    }
    for (Submission& submission : submissions) {
        submission.name = uses[submission.name] > 1 ? submission.path.filename().string() : submission.name;
    }
    if (submissions.empty()) {
        throw UsageError(fmt::format("{} holds no submission", classroom.submissions.string()));
    }
    std::ranges::sort(submissions, {}, &Submission::name);
    return submissions;
}

fs::path record_file(const Classroom& classroom, const Submission& submission) {
    return classroom.results / "records" / (submission.name + ".json");
}

fs::path feedback_file(const Classroom& classroom, const Submission& submission) {
    return classroom.results / "feedback" / (submission.name + ".txt");
}

/// A submission that could not be tried, and what to tell its author.
struct SetupFailure {
    std::string trouble;
    std::string explanation;
};

class Grader {
public:
    Grader(const Classroom& classroom, const AnswerKey& key) : classroom_(classroom), key_(key) {}

    std::optional<Record> earlier_record(const Submission& submission) const {
        const fs::path file = record_file(classroom_, submission);
        const bool is_there = fs::is_regular_file(file) && fs::exists(feedback_file(classroom_, submission));
        std::optional<Record> record = is_there ? read_json_report(read_file(file)) : std::nullopt;
        return record && record->fingerprint == submission.fingerprint ? record : std::nullopt;
    }

    Record grade(const Submission& submission, std::size_t threads) const {
        Record record{submission.name, submission.fingerprint};
        const TemporaryDirectory copy;
        TestedCompiler tested{classroom_.compiler, copy.path(), classroom_.wrapper, true};
        std::string feedback;
        if (const std::optional<SetupFailure> failure = prepare(submission, tested)) {
            record.trouble = failure->trouble;
            record.results = failed_results(failure->trouble);
            feedback = fmt::format("{}: {}", failure->trouble, failure->explanation);
        } else {
            record.results = try_all(key_, tested, threads, [](const Result&) {});
            feedback = text_report(record.results);
        }
        write_file(feedback_file(classroom_, submission),
                   fmt::format("Feedback for {}\n\n{}", printable(submission.name), feedback));
        write_file(record_file(classroom_, submission), json_report(record));
        return record;
    }

private:
    /// Unpacks into the tested compiler's home, moves that to where the project begins, and builds.
    std::optional<SetupFailure> prepare(const Submission& submission, TestedCompiler& tested) const {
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
        const ProcessResult built = seen_through_shell(run_in(tested.home, classroom_.build, tested, limits));
        if (built.succeeded()) {
            return std::nullopt;
        }
        return SetupFailure{"build failed", built.ending != Ending::Exited
                                                ? abnormal_end(built, "the build", limits).detail
                                                : fmt::format("it exited with status {}\n{}", built.status,
                                                              excerpt(built.errors + built.output, log_lines))};
    }

    std::vector<Result> failed_results(const std::string& trouble) const {
        std::vector<Result> results;
        for (const Case& test : key_.cases()) {
            const Answer::Kind kind = key_.answer(results.size()).kind;
            const Verdict verdict = kind == Answer::Kind::Skipped   ? Verdict::Skipped
                                    : kind == Answer::Kind::Unknown ? Verdict::BadCase
                                                                    : Verdict::CompileError;
            results.push_back({.verdict = verdict, .detail = trouble + '\n', .name = test.name, .weight = test.weight});
        }
        return results;
    }

    const Classroom& classroom_;
    const AnswerKey& key_;
};

std::string announcement(const Record& record, std::string_view remark = "") {
    return fmt::format("{}: {}{}\n", printable(record.name),
                       record.trouble.empty() ? tally(record.results) : record.trouble, remark);
}

} // namespace

ClassFiles class_files(const Classroom& classroom) {
    ClassFiles files{{}, {classroom.results / gradebook_name}};
    for (const Submission& submission : find_submissions(classroom)) {
        files.submissions.push_back(submission.path);
        files.results.push_back(record_file(classroom, submission));
        files.results.push_back(feedback_file(classroom, submission));
    }
    return files;
}

std::vector<Record> judge_class(const Classroom& classroom, const AnswerKey& key,
                                const std::function<void(std::string_view)>& say) {
    std::vector<Submission> submissions = find_submissions(classroom);
    make_folder(classroom.results / "records");
    make_folder(classroom.results / "feedback");
    const Grader grader(classroom, key);
    const Fingerprint task = fingerprint_of_task(classroom, key);

    std::vector<const Submission*> pending;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        submissions[index].fingerprint = fingerprint_of(submissions[index].path, task);
        if (classroom.shard.holds(index)) {
            const std::optional<Record> earlier = grader.earlier_record(submissions[index]);
            earlier ? say(announcement(*earlier, " (judged before)")) : pending.push_back(&submissions[index]);
        }
    }
    // Builds take most of the time, so threads go to whole submissions first, and to cases only if some are left.
    const std::size_t threads_each =
        std::max<std::size_t>(1, classroom.threads / std::max<std::size_t>(1, pending.size()));
    in_parallel(pending.size(), classroom.threads,
                [&](std::size_t index) { say(announcement(grader.grade(*pending[index], threads_each))); });

    std::vector<Record> all;
    std::vector<Record> own;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        if (const std::optional<Record> record = grader.earlier_record(submissions[index])) {
            all.push_back(*record);
            if (classroom.shard.holds(index)) {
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
