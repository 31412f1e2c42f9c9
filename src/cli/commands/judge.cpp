// quadc judge DIR: runs any compiler, or those of a whole class, over a folder of tests.
#include "cli/compile_options.h"
#include "cli/confinement_options.h"
#include "cli/course_options.h"
#include "cli/overwrite.h"
#include "compiler/compile.h"
#include "courses/table.h"
#include "judge/grading/classroom.h"
#include "judge/grading/weights.h"
#include "judge/shrink.h"
#include "judge/trial.h"
#include "support/failure.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <thread>

namespace quadc::cli {
namespace {

void refuse_without(const Arguments& arguments, std::string_view needed,
                    std::initializer_list<std::string_view> options) {
    for (const std::string_view option : options) {
        if (arguments.has(option) && !arguments.has(needed)) {
            throw UsageError(fmt::format("--{} needs --{}", option, needed));
        }
    }
}

void check_judge_call(const Arguments& arguments) {
    constexpr std::array<std::string_view, 6> placeholders{"{input}", "{output}", "{lang}",
                                                           "{dir}",   "{home}",   "{runtime}"};
    refuse_without(arguments, "submissions", {"build", "build-timeout", "student", "expose"});
    refuse_without(arguments, "course", {"stage"});
    for (const std::string_view option : {"compiler", "run", "build", "wrap"}) {
        judge::check_placeholders(option, arguments.value(option), placeholders);
    }
    if (trimmed(arguments.value("compiler")).empty()) {
        throw UsageError("name the compiler to judge, as in --compiler './mycc {input} -o {output}'");
    }
    if (!arguments.has("course") && arguments.value("compiler").find("{input}") == std::string::npos) {
        throw UsageError(
            "--compiler needs {input} where the program's file goes, or --course to call it as a course does");
    }
    if (!arguments.has("course") && !arguments.has("target") && !arguments.has("run")) {
        throw UsageError("say what the compiler makes with --target, or how to run it with --run");
    }
    for (const std::string_view option : {"reduce", "keep"}) {
        if (arguments.has("submissions") && arguments.has(option)) {
            throw UsageError(fmt::format("--{} is for one compiler, and not for --submissions", option));
        }
    }
}

/// Without --stage, the usual stage of the course, or else the first that makes code for --target.
const courses::Stage& implied_stage(const courses::Course& course, std::string_view target) {
    const courses::Stage& usual = course.stage(course.description().usual_stage);
    const std::vector<courses::Stage>& stages = course.description().stages;
    const auto found = std::ranges::find(stages, target, &courses::Stage::target);
    return target.empty() || target == usual.target || found == stages.end() ? usual : *found;
}

/// The user's command, and the harness's arguments unless the user has given some.
std::string compiler_command(const Arguments& arguments, const judge::Rules& rules) {
    const std::string command = arguments.value("compiler");
    const bool is_whole =
        rules.course == nullptr || rules.task.stage->arguments.empty() || command.find("{input}") != std::string::npos;
    return is_whole ? command : fmt::format("{} {}", trimmed(command), rules.task.stage->arguments);
}

/// The simulator that --machine names, or else the course's.
std::string_view chosen_simulator(const Arguments& arguments, const judge::Machine& machine) {
    if (!arguments.has("machine")) {
        return machine.simulator;
    }
    if (machine.target != "mips" || !machine.runner.empty()) {
        throw UsageError("--machine needs quadc's MIPS simulator: --target mips, without --run");
    }
    const std::string_view named = arguments.value("machine") == "mars" ? "mars" : "spim";
    if (!machine.simulator.empty() && machine.simulator != named) {
        throw UsageError(fmt::format("--machine {} does not go with --course {}, which uses {}", named,
                                     arguments.value("course"), machine.simulator));
    }
    return named;
}

judge::Rules judging_rules(const Arguments& arguments) {
    constexpr std::uint64_t most_mebibytes = 1 << 20;
    judge::Rules rules{{arguments.value("target"), arguments.value("run")}};
    judge::Machine& machine = rules.machine;
    rules.course = arguments.has("course") ? &courses::course_named(arguments.value("course")) : nullptr;
    rules.task = read_task(arguments, rules.course);
    if (rules.course != nullptr) {
        const courses::Stage& stage =
            rules.task.stage != nullptr ? *rules.task.stage : implied_stage(*rules.course, machine.target);
        if (arguments.has("target") && machine.target != stage.target) {
            throw UsageError(fmt::format("--target {} does not go with --stage {}", machine.target, stage.name));
        }
        rules.task.stage = &stage;
        machine.target = stage.target.empty() ? implied_stage(*rules.course, "").target : stage.target;
        machine.simulator = stage.machine;
        machine.stack_mebibytes = rules.course->description().stack_mebibytes;
        const int weights = rules.course->description().weights;
        machine.weights = weights != 0 ? weights : machine.weights;
    }
    machine.simulator = chosen_simulator(arguments, machine);
    judge::Limits& limits = machine.limits;
    limits.seconds = arguments.seconds("timeout", limits.seconds);
    limits.memory_bytes = arguments.number("memory", limits.memory_bytes >> 20, most_mebibytes) << 20;
    limits.output_bytes = arguments.number("max-output", limits.output_bytes >> 20, most_mebibytes) << 20;
    machine.step_limit = arguments.number("max-steps", 0);
    machine.weights = static_cast<int>(arguments.number("weights", machine.weights));
    machine.checks_convention = arguments.has("check-convention");
    machine.measures_cost = !arguments.has("no-cost");
    if (machine.checks_convention && (!is_listed("mips riscv32 riscv64", machine.target) || !machine.runner.empty())) {
        throw UsageError(
            "--check-convention needs one of quadc's simulators: --target mips, riscv32 or riscv64, without --run");
    }
    return rules;
}

judge::Shard chosen_shard(const Arguments& arguments) {
    const std::string text = arguments.value("shard", "1/1");
    int number = 0;
    int count = 0;
    char more = 0;
    if (std::sscanf(text.c_str(), "%9d/%9d%c", &number, &count, &more) != 2 || number < 1 || number > count) {
        throw UsageError(fmt::format("--shard takes K/N, with K from 1 to N, not '{}'", text));
    }
    return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

/// Every case that is found becomes an input of the guard, even one that is not chosen.
std::vector<judge::Case> chosen_cases(const Arguments& arguments, const judge::Rules& rules, OverwriteGuard& guard) {
    std::string language = arguments.value("lang");
    if (rules.course != nullptr) {
        const std::string_view of_stage = rules.task.stage->language;
        language = of_stage.empty() ? rules.course->description().language : of_stage;
    }
    if (arguments.value("lang", language) != language) {
        throw UsageError(fmt::format("--course {} has the language {}", arguments.value("course"), language));
    }
    std::vector<judge::Case> cases = judge::find_cases(arguments.only_operand("a folder of tests"),
                                                       syntax::find_dialect(language), rules.course, rules.task.stage);
    for (const judge::Case& test : cases) {
        for (const std::filesystem::path& file : judge::case_files(test)) {
            guard.add_input(file);
        }
    }
    if (arguments.has("case-weights")) {
        judge::assign_weights(cases, arguments.value("case-weights"));
    }
    const std::string only = arguments.value("only");
    std::erase_if(cases, [&](const judge::Case& test) { return test.name.find(only) == std::string::npos; });
    if (cases.empty()) {
        throw UsageError(fmt::format("no case has '{}' in its name", only));
    }
    const judge::Shard shard = arguments.has("submissions") ? judge::Shard() : chosen_shard(arguments);
    std::vector<judge::Case> share;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (shard.holds(index)) {
            share.push_back(std::move(cases[index]));
        }
    }
    return share;
}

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
            const judge::Result result = try_case(small, own_answer(small, key.rules()), tested, key.rules());
            tell_user(arguments, fmt::format("\n{} is reduced to {}:\n\n{}\n{}: {}", printable(test.name),
                                             file.string(), small.text, result.verdict_name(), result.detail));
        } catch (const InputError& error) {
            write_error(fmt::format("quadc: cannot reduce {}: {}\n", printable(test.name), error.what()));
        }
    }
}

/// The script of judge::Keeping. It has the options that bear on a verdict, and none that choose cases or name outputs.
std::string reproducing_script(const Arguments& arguments) {
    constexpr std::string_view left_out =
        "only shard student jobs json junit reduce give-up output force case-weights keep";
    CommandLine words;
    for (const Option& option : std::ranges::find(all_commands(), "judge", &Command::name)->options) {
        for (const std::string& value : arguments.values(option.long_name())) {
            if (!is_listed(left_out, option.long_name())) {
                words.push_back(option.spellings().back());
                words.insert(words.end(), option.value.empty() ? 0 : 1, value);
            }
        }
    }
    return fmt::format("cd {} || exit 2\nexec {} judge \"$program\" --no-keep{} \\\n    {} \"$@\"",
                       judge::shell_text({std::filesystem::current_path()}), judge::shell_text({executable_path()}),
                       arguments.has("submissions") ? R"( --student "$student" -o "$here/again")" : "",
                       judge::shell_text(words));
}

int judge_one(const Arguments& arguments, const judge::AnswerKey& key, OverwriteGuard& guard) {
    const judge::TestedCompiler tested{
        compiler_command(arguments, key.rules()), std::filesystem::current_path(), {arguments.value("wrap")}};
    const judge::Keeping keeping{arguments.has("no-keep") ? "" : arguments.value("keep", "quadc-failures"),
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

/// The sandbox hides all that the judge reads or writes, and shows the files that the commands name by a full path.
judge::Confinement confine_class(const Arguments& arguments, const judge::AnswerKey& key,
                                 const judge::ClassFiles& files) {
    SandboxRequest request{{arguments.operands.front(), arguments.value("submissions"),
                            arguments.value("output", "results"), arguments.value("case-weights"),
                            arguments.value("json"), arguments.value("junit")}};
    // A link may lead from one of those folders to a place that the sandbox shows.
    request.secrets.insert(request.secrets.end(), files.submissions.begin(), files.submissions.end());
    for (const judge::Case& test : key.cases()) {
        std::ranges::copy(judge::case_files(test), std::back_inserter(request.secrets));
    }
    for (const std::string_view option : {"compiler", "run", "build"}) {
        std::ranges::copy_if(judge::named_files(arguments.value(option)), std::back_inserter(request.exposed),
                             &std::filesystem::path::is_absolute);
    }
    return read_confinement(arguments, std::move(request));
}

int judge_many(const Arguments& arguments, const judge::AnswerKey& key, OverwriteGuard& guard) {
    judge::Classroom classroom{.submissions = arguments.value("submissions"),
                               .results = arguments.value("output", "results"),
                               .build = arguments.value("build"),
                               .build_seconds = arguments.seconds("build-timeout", 300),
                               .compiler = compiler_command(arguments, key.rules()),
                               .shard = chosen_shard(arguments),
                               .student = arguments.value("student"),
                               .script = arguments.has("no-keep") ? "" : reproducing_script(arguments),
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
    classroom.confinement = confine_class(arguments, key, files);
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
    const judge::AnswerKey key(chosen_cases(arguments, rules, guard), rules);
    return arguments.has("submissions") ? judge_many(arguments, key, guard) : judge_one(arguments, key, guard);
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
                {{"compiler", "COMMAND", "a shell command with {input} and {output}, and if it likes {lang}"},
                 {"target", "TARGET", "what the compiler makes", compiler::target_names()},
                 {"run", "COMMAND", "run {output} with this command, and not on quadc's machines"},
                 {"machine", "NAME", "run MIPS code with exactly that simulator's rules and limits", {"mars", "spim"}},
                 {"lang", "LANGUAGE", "the tests' language, if their names do not tell", languages},
                 {"course", "NAME", "call the compiler and compare its answers as that course does", course_names()},
                 {"stage", "STAGE", "which of the course's assignments", course_stages()},
                 {"only", "TEXT", "just the cases with this in their names"},
                 {"jobs,j", "N", "how many at a time (default one for each core)"},
                 {"timeout", "SECONDS", "of processor time, for each compilation and each run (default 10)"},
                 {"memory", "MIB", "likewise (default 2048)"},
                 {"max-output", "MIB", "likewise (default 64)"},
                 {"max-steps", "N", "on a built-in machine, instead of 100 million for each second of --timeout"},
                 {"check-convention", "", "on MIPS or RISC-V, fail a function that does not restore a saved register"},
                 {"weights", "YEAR", "whose weights give the cost on MIPS", years},
                 {"no-cost", "", "do not list costs beside quadc's own"},
                 {"json", "FILE", "write the results as JSON"},
                 {"junit", "FILE", "write the results as JUnit XML"},
                 {"keep", "DIR", "where each failing case's files and log go (default quadc-failures)"},
                 {"no-keep", "", "do not keep them"},
                 force_option(),
                 {"reduce", "", "shrink one failing program of each kind"},
                 {"give-up", "SECONDS", "how long to shrink each (default 300)"},
                 {"output,o", "DIR", "for reduced programs (default reduced) or a class's results (default results)"},
                 {"submissions", "DIR", "judge each archive or folder in it; commands then start from the submission"},
                 {"student", "NAME", "judge just this submission, even if it is done, and print its feedback"},
                 {"build", "COMMAND", "builds one submission"},
                 {"build-timeout", "SECONDS", "for each build (default 300)"},
                 {"case-weights", "FILE", "lines of NAME,WEIGHT, where a name may hold * (default 1 each)"},
                 {"shard", "K/N", "do just the Kth of N shares of the submissions, or else of the cases"}})),
            {"quadc judge tests --compiler './mycc {input} -o {output}' --target riscv64 --reduce",
             "quadc judge tests --course 2025 --stage parser --compiler 'java -jar Compiler.jar'",
             "quadc judge tests --course 2025 --submissions zips --build make --compiler ./Compiler"},
            judge_compilers};
}

} // namespace quadc::cli
