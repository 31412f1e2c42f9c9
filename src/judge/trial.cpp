// Judges one case in four steps: prepare the folder, compile, run and compare.
#include "judge/trial.h"

#include "compiler/compile.h"
#include "courses/expected.h"
#include "judge/excerpt.h"
#include "judge/locate.h"
#include "judge/tool_failure.h"
#include "machines/crash.h"
#include "support/difference.h"
#include "support/failure.h"
#include "support/text.h"
#include "support/threads.h"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

/// A link does not count: the judge would follow it to files that a sandbox hides from the compiler.
bool was_written(const fs::path& file) {
    return fs::is_regular_file(fs::symlink_status(file));
}

class Trial {
public:
    Trial(const Case& test, const Answer& answer, const TestedCompiler& tested, const Rules& rules)
        : test_(test), answer_(answer), tested_(tested), rules_(rules), workspace_(tested, rules.machine.limits) {}

    Result run() {
        Result result = judge_compiled(compile());
        if (depends_on_a_failed_step(result)) {
            result = tool_failure().value_or(result);
        }
        result.detail = without_folder(result.detail) + (result.has_failed() ? answer_.caution : "");
        return result;
    }

    /// Whether a tool seems to have failed, although it worked when it was checked.
    bool needs_second_attempt(const Result& result) const {
        return result.verdict != Verdict::ToolFailure && depends_on_a_failed_step(result) &&
               looks_like_tool_failure(last_step());
    }

    void keep(Result& result, const KeepOptions& keeping) const {
        try {
            keep_failure(keeping.folder, {test_, result, workspace_, answer_.text, printed_}, keeping.script);
            result.kept = keeping.folder;
        } catch (const std::runtime_error& error) { // the verdict matters more than the files
            result.detail += fmt::format("the files could not be kept: {}\n", printable(error.what()));
        }
    }

private:
    const ProcessResult& last_step() const { return workspace_.steps().back().result; }

    /// A failing tool can make a case fail, and it can also make a compiler seem to reject a program.
    bool depends_on_a_failed_step(const Result& result) const {
        return result.has_failed() || answer_.kind == Answer::Kind::Rejection;
    }

    std::optional<Result> tool_failure() const {
        const Machine& machine = rules_.machine;
        std::optional<Result> failure = failure_to_start(last_step(), workspace_.path(), tested_, machine.limits);
        if (!failure && has_run_process_) {
            failure = failure_of_machine(last_step(), workspace_.path() / answer_file_name(), tested_, machine);
        }
        return failure;
    }

    Result judge_compiled(const ProcessResult& compiled) {
        if (was_not_started(compiled) && !tested_.is_submission) {
            throw UsageError(
                fmt::format("cannot run the compiler: {}", trimmed(excerpt(without_folder(compiled.errors)))));
        }
        if (was_not_started(compiled)) {
            return no_answer_file(compiled);
        }
        if (answer_.kind == Answer::Kind::Rejection &&
            (compiled.ending == Ending::Exited || compiled.ending == Ending::Signalled)) {
            return judge_rejection(compiled);
        }
        if (compiled.ending != Ending::Exited) {
            return abnormal_end(compiled, "the compiler", rules_.machine.limits);
        }
        // No course says with which status a compiler should report errors.
        const bool may_refuse = answer_.kind == Answer::Kind::Errors;
        if (answer_file_name() == courses::standard_output) {
            return compiled.status == 0 || may_refuse ? judge_text(compiled.output, "standard output")
                                                      : no_answer_file(compiled);
        }
        const fs::path answer_file = workspace_.path() / answer_file_name();
        if (may_refuse && answer_.text.empty() && compiled.status == 0 &&
            !fs::exists(fs::symlink_status(answer_file))) {
            return {.credit = 1}; // no list of errors is as good as an empty one
        }
        if (!was_written(answer_file) || (compiled.status != 0 && !may_refuse)) {
            return no_answer_file(compiled);
        }
        return answer_.kind == Answer::Kind::Output ? judge_run(answer_file)
                                                    : judge_text(read_file(answer_file), answer_file_name().string());
    }

    fs::path source_name() const {
        const std::string_view fixed = rules_.course != nullptr ? rules_.course->description().source_file : "";
        return fixed.empty() ? test_.file.filename() : fixed;
    }

    /// Where the compiler leaves the answer that is expected of it.
    fs::path answer_file_name() const { return answer_.file.empty() ? output_name() : answer_.file; }

    fs::path output_name() const {
        if (rules_.course != nullptr) {
            return rules_.task.stage->file;
        }
        const std::string& target = rules_.machine.target;
        const fs::path name = source_name().replace_extension(target.empty() ? "" : compiler::suffix_of(target));
        return name == source_name() ? "compiled-" + name.string() : name.string();
    }

    ProcessResult compile() {
        std::vector<fs::path> hidden{source_name(), output_name()};
        for (const fs::path& file : test_.files().expected) {
            hidden.push_back(file.filename());
        }
        workspace_.copy_home(
            fmt::format("{}\n{}\n{}", tested_.command, tested_.confinement.wrapper, rules_.machine.runner), hidden);
        write_file(workspace_.path() / source_name(), test_.text);
        return with_signal_decoded(workspace_.run(tested_.command, {{"{input}", workspace_.path() / source_name()},
                                                                    {"{output}", workspace_.path() / output_name()},
                                                                    {"{lang}", std::string(test_.dialect->name)}}));
    }

    /// The folder's name differs on each run, and tells a reader nothing.
    std::string without_folder(const std::string& text) const {
        return boost::erase_all_copy(text, workspace_.path().string() + '/');
    }

    Result no_answer_file(const ProcessResult& compiled) const {
        const std::string said = excerpt(without_folder(compiled.errors + compiled.output));
        if (compiled.status != 0) {
            return {Verdict::CompileError,
                    fmt::format("the compiler exited with status {}\n{}", compiled.status, said)};
        }
        const Verdict verdict = answer_.kind == Answer::Kind::Errors ? Verdict::WrongAnswer : Verdict::CompileError;
        if (rules_.course != nullptr) {
            const std::string_view name = rules_.course->description().error_file;
            const fs::path errors = workspace_.path() / name;
            if (was_written(errors) && fs::file_size(errors) > 0) {
                return {verdict,
                        "the compiler reported errors that the program does not have\n" + excerpt(read_file(errors))};
            }
        }
        return {verdict, fmt::format("the compiler did not write {}\n{}{}", printable(answer_file_name().string()),
                                     other_stage_answered(), said)};
    }

    /// A student who forgets --stage is judged on the last assignment, although the compiler answers an earlier one.
    std::string other_stage_answered() const {
        if (rules_.course == nullptr || was_written(workspace_.path() / output_name())) {
            return "";
        }
        std::string hint;
        for (const courses::Stage& stage : rules_.course->description().stages) {
            if (was_written(workspace_.path() / stage.file)) {
                hint = fmt::format("it wrote {}, which is the file for --stage {}\n", stage.file, stage.name);
            }
        }
        return hint;
    }

    std::optional<courses::Mismatch> compare(std::string_view got) const {
        return rules_.course != nullptr
                   ? rules_.course->compare(answer_, got, Source(test_.file, test_.text), rules_.task)
                   : courses::first_difference(answer_.text, got);
    }

    Result judge_text(std::string text, const std::string& place) const {
        const std::optional<courses::Mismatch> mismatch = compare(Source(place, std::move(text)).text());
        if (!mismatch) {
            return {.credit = 1};
        }
        return {.verdict = Verdict::WrongAnswer,
                .detail = fmt::format("in {}, {}", place, mismatch->detail),
                .credit = mismatch->credit};
    }

    /// As in Tsinghua's harness, any failure of the compiler is a rejection, and so is code that does not assemble.
    Result judge_rejection(const ProcessResult& compiled) {
        const fs::path answer_file = workspace_.path() / answer_file_name();
        if (!compiled.succeeded() || !was_written(answer_file) || fs::is_empty(answer_file)) {
            return {.credit = 1};
        }
        Machine machine = rules_.machine;
        machine.step_limit = 1;
        machine.measures_cost = false;
        machine.checks_convention = false;
        if (machine.runner.empty() && rules_.task.runs_code()) {
            const Result loaded = execute(answer_file, test_.input, machine, test_.dialect->library, workspace_).result;
            if (loaded.verdict == Verdict::CompileError || loaded.verdict == Verdict::ToolFailure) {
                return loaded.verdict == Verdict::CompileError ? Result{.credit = 1} : loaded;
            }
        }
        return {Verdict::WrongAnswer, "the compiler accepted a program that it must reject\n" + excerpt(answer_.text)};
    }

    Result judge_run(const fs::path& file) {
        const Source code = read_code(file);
        const CompiledCase compiled{test_, code, rules_.machine};
        Execution execution = execute(file, test_.input, rules_.machine, test_.dialect->library, workspace_);
        printed_ = std::move(execution.output);
        has_run_process_ = execution.process.has_value();
        Result result = execution.result.has_failed() ? execution.result : judge_output(compiled, execution);
        if (result.verdict == Verdict::Crash && rules_.locates_faults && execution.process &&
            machines::is_crash(with_signal_decoded(*execution.process))) {
            result.detail += place_of_crash(compiled, execution.seconds);
        }
        result.has_compiled = true;
        result.cost = result.has_failed() ? 0 : result.cost;
        result.credit = result.has_failed() ? 0 : 1;
        return result;
    }

    Result judge_output(const CompiledCase& compiled, const Execution& execution) const {
        const std::string output =
            rules_.course != nullptr ? rules_.course->program_output(*printed_, rules_.task) : *printed_;
        const std::string got = transcript(test_, output, execution.status);
        const std::optional<courses::Mismatch> mismatch = compare(got);
        if (!mismatch) {
            return execution.if_right.value_or(Result{.cost = execution.result.cost});
        }
        std::string messages;
        if (const std::optional<ProcessResult>& process = execution.process) {
            const bool has_runner = !rules_.machine.runner.empty();
            if (has_runner && was_not_started(*process) && process->output.empty()) {
                return {Verdict::CompileError, "the compiler's output cannot be run\n" + excerpt(process->errors)};
            }
            if (is_hidden_crash(compiled, execution, got)) {
                return abnormal_end(with_signal_decoded(*process), "the program", rules_.machine.limits);
            }
            messages = has_runner || looks_like_tool_failure(*process) ? excerpt(process->errors) : "";
        }
        return {Verdict::WrongAnswer, mismatch->detail + explanation(compiled, output, got) + messages};
    }

    /// A shell or a sandbox gives a crash a status, such as 139, which a program may also return by itself.
    bool is_hidden_crash(const CompiledCase& compiled, const Execution& execution, std::string_view got) const {
        const bool can_hide = tested_.confinement.is_active() || !rules_.machine.runner.empty();
        const std::vector<std::string_view> wanted = significant_lines(answer_.text);
        const bool is_status_expected = !wanted.empty() && wanted.back() == std::to_string(execution.status);
        if (!can_hide || !may_be_crash(*execution.process) || is_status_expected) {
            return false;
        }
        if (const std::optional<bool> exits = exits_with(compiled, execution.status, execution.seconds)) {
            return !*exits;
        }
        return has_lli_crash_report(*execution.process) || !differs_in_status_alone(got);
    }

    std::string explanation(const CompiledCase& compiled, std::string_view output, std::string_view got) const {
        if (differs_in_status_alone(got)) {
            return "that line is the exit status\n";
        }
        if (!rules_.locates_faults) {
            return "";
        }
        // If a course has taken prompts out of the output, a place in it is no longer a place in what was printed.
        const std::string statement = statement_that_prints(test_, answer_.text, output);
        return output != *printed_ ? statement : statement + instruction_that_printed(compiled, answer_.text, output);
    }

    bool differs_in_status_alone(std::string_view got) const {
        const std::vector<std::string_view> wanted = significant_lines(answer_.text);
        const std::vector<std::string_view> given = significant_lines(got);
        return test_.records_status() && wanted.size() == given.size() &&
               std::equal(given.begin(), given.end() - 1, wanted.begin());
    }

    const Case& test_;
    const Answer& answer_;
    const TestedCompiler& tested_;
    const Rules& rules_;
    Workspace workspace_;
    std::optional<std::string> printed_;
    bool has_run_process_ = false; ///< whether the last step was the run of the compiled program
};

/// If the language does not define what a program does, no failure of its run shows that the compiler is wrong.
void excuse_undefined_run(Result& result, const AnswerKey& key, std::size_t index) {
    if (!result.has_failed() || !result.has_compiled || result.verdict == Verdict::CompileError ||
        result.verdict == Verdict::ToolFailure) {
        return;
    }
    // The detail already ends with the caution, if there is one.
    const bool has_caution = !key.answer(index).caution.empty();
    const std::string reason = has_caution ? "" : key.missing_input(index);
    if (has_caution || !reason.empty()) {
        result.detail =
            fmt::format("a correct compiler could fail this case too, so the verdict ({}) is not scored:\n{}{}",
                        result.verdict_name(), result.detail, reason);
        result.verdict = Verdict::BadCase;
    }
}

} // namespace

Result try_case(const Case& test, const Answer& answer, const TestedCompiler& tested, const Rules& rules,
                const KeepOptions& keeping) {
    const auto start = std::chrono::steady_clock::now();
    Result result;
    if (answer.kind == Answer::Kind::Unknown) {
        result = {Verdict::BadCase, answer.text};
    } else if (answer.kind == Answer::Kind::Skipped) {
        result = {Verdict::Skipped, answer.text + '\n'};
    } else {
        std::optional<Trial> trial(std::in_place, test, answer, tested, rules);
        result = trial->run();
        if (trial->needs_second_attempt(result)) {
            result = trial.emplace(test, answer, tested, rules).run();
        }
        if (!keeping.folder.empty() && clear_place(keeping.folder, test.file) && result.has_failed()) {
            trial->keep(result, keeping);
        }
    }
    result.name = test.name;
    result.weight = test.weight;
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::vector<Result> try_all(const AnswerKey& key, const TestedCompiler& tested, const KeepOptions& keeping,
                            std::size_t threads, const std::function<void(const Result&)>& on_result) {
    std::vector<Result> results(key.cases().size());
    const std::vector<fs::path> places = places_to_keep(keeping.folder, key.cases());
    std::mutex reporting;
    in_parallel(results.size(), threads, [&](std::size_t index) {
        const KeepOptions own{keeping.folder.empty() ? "" : places[index], keeping.script};
        Result& result = results[index] = try_case(key.cases()[index], key.answer(index), tested, key.rules(), own);
        excuse_undefined_run(result, key, index);
        if (!key.rules().machine.measures_cost) {
            result.cost = 0;
        }
        result.reference_cost = result.cost > 0 ? key.reference_cost(index) : 0;
        result.folds_away = result.reference_cost > 0 && key.folds_away(index);
        const std::lock_guard lock(reporting);
        on_result(result);
    });
    if (std::error_code ignored; fs::is_directory(fs::symlink_status(keeping.folder, ignored))) {
        fs::remove(keeping.folder, ignored); // which succeeds only if it is empty
    }
    return results;
}

} // namespace quadc::judge
