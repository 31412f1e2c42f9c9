// quadc judge DIR: runs any compiler, or those of a whole class, over a folder of tests.
#include "cli/compile_options.h"
#include "cli/confinement_options.h"
#include "cli/course_options.h"
#include "cli/judge_options.h"
#include "cli/overwrite.h"
#include "compiler/compile.h"
#include "courses/table.h"
#include "judge/grading/classroom.h"
#include "judge/progress.h"
#include "judge/record.h"
#include "judge/report.h"
#include "judge/shrink.h"
#include "judge/trial.h"
#include "support/failure.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <thread>

namespace quadc::cli {
namespace {

using Paths = std::vector<std::filesystem::path>;

std::size_t judging_threads(const Arguments& arguments) {
    return std::max<std::size_t>(1, arguments.number("jobs", std::thread::hardware_concurrency(), 1024));
}

void check_reports(OverwriteGuard& guard) {
    guard.output("json");
    guard.output("junit");
}

/// Writes the files that were asked for, and returns the exit status.
int conclude(const Arguments& arguments, const std::vector<judge::Result>& results) {
    if (arguments.has("json")) {
        write_file(arguments.value("json"), judge::json_report({.results = results}));
    }
    if (arguments.has("junit")) {
        write_file(arguments.value("junit"), judge::junit_report(results, arguments.operands.front()));
    }
    const judge::Summary summary = judge::summarise(results);
    if (summary.skipped > 0 && summary.skipped == results.size()) {
        throw UsageError(fmt::format("every case was skipped, the first because {}", trimmed(results.front().detail)));
    }
    return summary.failed > 0 ? exit_status::bad_input : exit_status::success;
}

/// Standard output is left to a report that was asked for there.
void tell_user(const Arguments& arguments, std::string_view text) {
    arguments.value("json") == "-" || arguments.value("junit") == "-" ? write_error(text) : write_file("-", text);
}

/// Where a reduced case goes: the folder after -o, or reduced/ inside it if an input would be replaced there.
std::filesystem::path place_for_reduced(judge::Case test, const Arguments& arguments, OverwriteGuard& guard) {
    const std::filesystem::path name = test.has_own_folder()
                                           ? std::filesystem::path(test.name).filename() / test.file.filename()
                                           : test.file.filename();
    std::filesystem::path folder = arguments.value("output", "reduced");
    const auto is_input = [&](const std::filesystem::path& file) { return guard.is_input(file); };
    for (test.file = folder / name; std::ranges::any_of(judge::case_files(test), is_input); test.file = folder / name) {
        folder /= "reduced";
    }
    for (const std::filesystem::path& file : {test.file, test.files().input, test.files().expected.front()}) {
        if (std::filesystem::exists(file)) {
            guard.check(file, file);
        }
    }
    return test.file;
}

/// Reduces the shortest failing program of each kind.
void reduce_failures(const Arguments& arguments, const judge::AnswerKey& key, const judge::TestedCompiler& tested,
                     const std::vector<judge::Result>& results, OverwriteGuard& guard) {
    std::map<judge::Verdict, std::size_t> shortest;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (results[index].has_failed() && results[index].verdict != judge::Verdict::BadCase &&
            results[index].verdict != judge::Verdict::ToolFailure) {
            std::size_t& chosen = shortest.try_emplace(results[index].verdict, index).first->second;
            chosen = key.cases()[index].text.size() < key.cases()[chosen].text.size() ? index : chosen;
        }
    }
    for (const auto& [verdict, index] : shortest) {
        const judge::Case& test = key.cases()[index];
        const std::filesystem::path file = place_for_reduced(test, arguments, guard);
        write_error(fmt::format("reducing {}\n", printable(test.name)));
        try {
            const judge::Case small =
                judge::shrink(test, results[index], tested, key.rules(), arguments.seconds("give-up", 300));
            judge::save_case(small, key.rules(), file);
            guard.add_input(file); // a case of another folder may have the same name
            const judge::Result result = try_case(small, reference_answer(small, key.rules()), tested, key.rules());
            tell_user(arguments, fmt::format("\n{} is reduced to {}:\n\n{}\n{}: {}", printable(test.name),
                                             file.string(), small.text, result.verdict_name(), result.detail));
        } catch (const InputError& error) {
            write_error(fmt::format("quadc: cannot reduce {}: {}\n", printable(test.name), error.what()));
        }
    }
}

int judge_one(const Arguments& arguments, const judge::AnswerKey& key, OverwriteGuard& guard) {
    const judge::TestedCompiler tested{
        compiler_command(arguments, key.rules()), std::filesystem::current_path(), {arguments.value("wrap")}};
    const judge::KeepOptions keeping{arguments.has("no-keep") ? "" : arguments.value("keep", "quadc-failures"),
                                     reproducing_script(arguments)};
    check_reports(guard);
    judge::Progress progress(key.cases().size());
    const std::vector<judge::Result> results =
        try_all(key, tested, keeping, judging_threads(arguments),
                [&](const judge::Result& each) { progress.count(each.has_failed()); });
    tell_user(arguments, judge::text_report(results));
    const int status = conclude(arguments, results);
    if (arguments.has("reduce")) {
        reduce_failures(arguments, key, tested, results, guard);
    }
    return status;
}

/// The real paths of the tests, the results and the reports. A file inside one of those folders is not listed again.
Paths teachers_secrets(const Arguments& arguments, Paths paths) {
    // A test may be a link to a file outside the folder of tests, so the folder alone is not enough.
    paths.insert(paths.end(), {arguments.operands.front(), arguments.value("output", "results")});
    for (const std::string_view option : {"case-weights", "json", "junit"}) {
        if (arguments.value(option, "-") != "-") {
            paths.emplace_back(arguments.value(option));
        }
    }
    for (std::filesystem::path& path : paths) {
        std::error_code ignored; // a pipe has no real path
        path = std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    }
    std::erase(paths, std::filesystem::path());
    std::ranges::sort(paths); // now a folder comes directly before its contents
    Paths outermost;
    for (const std::filesystem::path& path : paths) {
        if (outermost.empty() || *path.lexically_relative(outermost.back()).begin() == "..") {
            outermost.push_back(path);
        }
    }
    return outermost;
}

/// The sandbox also hides the submissions, and it shows the files that the commands name by a full path.
judge::Confinement confine_class(const Arguments& arguments, const Paths& secrets, const judge::ClassFiles& files) {
    SandboxRequest request{secrets};
    request.secrets.emplace_back(arguments.value("submissions"));
    request.secrets.insert(request.secrets.end(), files.submissions.begin(), files.submissions.end());
    for (const std::string_view option : {"compiler", "run", "build"}) {
        std::ranges::copy_if(judge::named_files(arguments.value(option)), std::back_inserter(request.exposed),
                             &std::filesystem::path::is_absolute);
    }
    return read_confinement(arguments, std::move(request));
}

int judge_many(const Arguments& arguments, const judge::AnswerKey& key, const Paths& test_files,
               OverwriteGuard& guard) {
    judge::Classroom classroom{.submissions = arguments.value("submissions"),
                               .results = arguments.value("output", "results"),
                               .build = arguments.value("build"),
                               .build_seconds = arguments.seconds("build-timeout", 300),
                               .compiler = compiler_command(arguments, key.rules()),
                               .exposed = arguments.values("expose"),
                               .shard = chosen_shard(arguments),
                               .student = arguments.value("student"),
                               .threads = judging_threads(arguments)};
    const judge::ClassFiles files = class_files(classroom);
    for (const std::filesystem::path& submission : files.submissions) {
        guard.add_input(submission);
    }
    for (const std::filesystem::path& file : files.results) {
        guard.check(file);
    }
    check_reports(guard);
    make_folder(classroom.results); // the sandbox can hide only what exists
    const Paths secrets = teachers_secrets(arguments, test_files);
    classroom.confinement = confine_class(arguments, secrets, files);
    classroom.script = arguments.has("no-keep") ? "" : reproducing_script(arguments, secrets);
    std::vector<judge::Result> results;
    for (judge::Record& record :
         judge_class(classroom, key, [&](std::string_view line) { tell_user(arguments, line); })) {
        for (judge::Result& result : record.results) {
            result.name = record.name + '/' + result.name;
            results.push_back(std::move(result));
        }
    }
    return conclude(arguments, results);
}

int judge_compilers(const Arguments& arguments) {
    check_judge_call(arguments);
    OverwriteGuard guard(arguments, {"case-weights"});
    for (const std::string_view option : {"compiler", "run", "build", "wrap"}) {
        for (const std::filesystem::path& file : judge::named_files(arguments.value(option))) {
            guard.add_input(file);
        }
    }
    const judge::Rules rules = judging_rules(arguments);
    std::vector<judge::Case> cases = all_cases(arguments, rules);
    // The files of every case are protected, even if the options do not select that case.
    Paths test_files;
    for (const judge::Case& test : cases) {
        std::ranges::copy(judge::case_files(test), std::back_inserter(test_files));
    }
    for (const std::filesystem::path& file : test_files) {
        guard.add_input(file);
    }
    const judge::AnswerKey key(chosen_cases(arguments, std::move(cases)), rules);
    return arguments.has("submissions") ? judge_many(arguments, key, test_files, guard)
                                        : judge_one(arguments, key, guard);
}

} // namespace

Command judge_command() {
    std::vector<std::string_view> years;
    for (const auto& course : courses::all_courses()) {
        if (course->description().weights != 0) {
            years.push_back(course->description().name);
        }
    }
    const auto languages = language_names([](const lang::Dialect& dialect) { return dialect.grammar != "nullcat"; });
    return {"judge",
            "DIR",
            "Run any compiler over a folder of tests, run what it makes, and report.",
            with_course_settings(with_confinement_options(
                {{"compiler", "COMMAND", "a shell command with {input}, {output} and, optionally, {lang}"},
                 {"target", "TARGET", "what the compiler makes", compiler::target_names()},
                 {"run", "COMMAND", "run {output} with this command, and not on quadc's machines"},
                 {"machine",
                  "NAME",
                  "exactly MARS or SPIM for MIPS code, or quadc's simulator in place of qemu for RISC-V",
                  {"mars", "spim", "built-in"}},
                 {"lang", "LANGUAGE", "the language of the tests, if their names do not show it", languages},
                 {"course", "NAME", "call the compiler and compare its answers as that course does", course_names()},
                 {"stage", "STAGE", "which of the course's assignments", course_stages()},
                 {"only", "TEXT", "judge only the cases whose names contain this text"},
                 {"jobs,j", "N", "how many cases run at once (default one for each core)"},
                 {"timeout", "SECONDS", "the processor time for each compilation and each run (default 10)"},
                 {"memory", "MIB", "the memory for each process (default 2048)"},
                 {"max-output", "MIB", "the output of each compilation and each run (default 64)"},
                 {"max-steps", "N",
                  "the instruction limit on a simulator (default 100 million for each second of --timeout)"},
                 {"check-convention", "", "on MIPS or RISC-V, fail a function that does not restore a saved register"},
                 {"weights", "YEAR", "whose weights give the cost on MIPS", years},
                 {"cycles", "", "on RISC-V, compare cycles on the modelled core instead of instructions"},
                 {"no-cost", "", "do not list costs beside quadc's own"},
                 {"json", "FILE", "write the results as JSON"},
                 {"junit", "FILE", "write the results as JUnit XML"},
                 {"keep", "DIR", "where each failing case's files and log go (default quadc-failures)"},
                 {"no-keep", "", "do not keep them"},
                 force_option(),
                 {"reduce", "", "reduce one failing program for each verdict"},
                 {"give-up", "SECONDS", "the time for reducing each program (default 300)"},
                 {"output,o", "DIR", "for reduced programs (default reduced) or a class's results (default results)"},
                 {"submissions", "DIR", "judge each archive or folder in it; commands then start from the submission"},
                 {"student", "NAME", "judge just this submission, even if it is done, and print its feedback"},
                 {"build", "COMMAND", "the command that builds one submission"},
                 {"build-timeout", "SECONDS", "the processor time for each build (default 300)"},
                 {"case-weights", "FILE", "lines of NAME,WEIGHT, where a name may hold * (default 1 each)"},
                 {"shard", "K/N", "do just the Kth of N shares of the submissions, or else of the cases"}})),
            {"quadc judge tests --compiler './mycc {input} -o {output}' --target riscv64 --reduce",
             "quadc judge tests --course 2025 --stage parser --compiler 'java -jar Compiler.jar'",
             "quadc judge tests --course 2025 --submissions zips --build make --compiler ./Compiler"},
            judge_compilers};
}

} // namespace quadc::cli
