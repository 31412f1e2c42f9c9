// Judges one case in four steps: prepare the folder, compile, run and compare.
#include "judge/trial.h"

#include "compiler/compile.h"
#include "courses/expected.h"
#include "judge/compare.h"
#include "support/failure.h"
#include "support/text.h"
#include "support/threads.h"

#include <fmt/format.h>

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

    Result conduct() const {
        const ProcessResult compiled = compile();
        if (compiled.ending != Ending::Exited) {
            return abnormal_end(compiled, "the compiler", rules_.machine.limits);
        }
        // No course says with which status a compiler should report errors.
        const bool may_refuse = answer_.kind == Answer::Kind::Errors;
        if (product_name() == courses::standard_output) {
            return compiled.status == 0 || may_refuse ? judge_text(compiled.output, "standard output")
                                                      : no_product(compiled);
        }
        const fs::path product = workspace_.path() / product_name();
        if (may_refuse && answer_.text.empty() && compiled.status == 0 && !fs::exists(product)) {
            return {.credit = 1}; // no list of errors is as good as an empty one
        }
        if (!was_written(product) || (compiled.status != 0 && !may_refuse)) {
            return no_product(compiled);
        }
        return answer_.kind == Answer::Kind::Output ? judge_run(product)
                                                    : judge_text(read_file(product), product_name().string());
    }

private:
    fs::path source_name() const {
        const std::string_view fixed = rules_.course != nullptr ? rules_.course->description().source_file : "";
        return fixed.empty() ? test_.file.filename() : fixed;
    }

    /// Where the compiler leaves the answer that is expected of it.
    fs::path product_name() const { return answer_.file.empty() ? output_name() : answer_.file; }

    fs::path output_name() const {
        if (rules_.course != nullptr) {
            return rules_.task.stage->file;
        }
        const std::string& target = rules_.machine.target;
        const fs::path name = source_name().replace_extension(target.empty() ? "" : compiler::suffix_of(target));
        return name == source_name() ? "compiled-" + name.string() : name.string();
    }

    ProcessResult compile() const {
        std::vector<fs::path> hidden{source_name(), output_name()};
        for (const fs::path& file : test_.files().expected) {
            hidden.push_back(file.filename());
        }
        workspace_.copy_home(fmt::format("{}\n{}\n{}", tested_.command, tested_.wrapper, rules_.machine.runner),
                             hidden);
        write_file(workspace_.path() / source_name(), test_.text);
        return seen_through_shell(workspace_.run(tested_.command, {{"{input}", workspace_.path() / source_name()},
                                                                   {"{output}", workspace_.path() / output_name()},
                                                                   {"{lang}", std::string(test_.dialect->name)}}));
    }

    /// The folder's name differs on each run, and tells a reader nothing.
    std::string without_folder(const std::string& text) const {
        const std::string folder = workspace_.path().string() + '/';
        std::string rest;
        std::size_t from = 0;
        for (std::size_t at = 0; (at = text.find(folder, from)) != std::string::npos; from = at + folder.size()) {
            rest.append(text, from, at - from);
        }
        return rest.append(text, from);
    }

    Result no_product(const ProcessResult& compiled) const {
        const std::string said = excerpt(without_folder(compiled.errors + compiled.output));
        const bool was_not_started = compiled.status == 126 || compiled.status == 127; // as the shell says it
        if (was_not_started && !tested_.is_submission) {
            throw UsageError(fmt::format("cannot run the compiler: {}", trimmed(said)));
        }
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
        return {verdict, fmt::format("the compiler did not write {}\n{}", printable(product_name().string()), said)};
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

    Result judge_run(const fs::path& code) const {
        Execution execution = execute(code, test_.input, rules_.machine, workspace_);
        Result result = std::move(execution.result);
        result.has_compiled = true;
        if (!result.has_failed()) {
            if (rules_.course != nullptr) {
                execution.output = rules_.course->program_output(std::move(execution.output), rules_.task);
            }
            const std::string got = transcript(test_, std::move(execution.output), execution.status);
            if (const std::optional<courses::Mismatch> mismatch = compare(got)) {
                result.verdict = Verdict::WrongAnswer;
                result.detail =
                    mismatch->detail + (differs_in_status_alone(got) ? "that line is the exit status\n" : "");
            }
        }
        if (result.has_failed()) {
            result.detail = without_folder(result.detail) + answer_.caution;
            result.cost = 0;
        }
        result.credit = result.has_failed() ? 0 : 1;
        return result;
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
};

} // namespace

Result try_case(const Case& test, const Answer& answer, const TestedCompiler& tested, const Rules& rules) {
    const auto start = std::chrono::steady_clock::now();
    Result result;
    if (answer.kind == Answer::Kind::Unknown) {
        result = {Verdict::BadCase, answer.text};
    } else if (answer.kind == Answer::Kind::Skipped) {
        result = {Verdict::Skipped, answer.text + '\n'};
    } else {
        result = Trial(test, answer, tested, rules).conduct();
    }
    result.name = test.name;
    result.weight = test.weight;
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::vector<Result> try_all(const AnswerKey& key, const TestedCompiler& tested, std::size_t threads,
                            const std::function<void(const Result&)>& on_result) {
    std::vector<Result> results(key.cases().size());
    std::mutex reporting;
    in_parallel(results.size(), threads, [&](std::size_t index) {
        Result& result = results[index] = try_case(key.cases()[index], key.answer(index), tested, key.rules());
        if (!key.rules().machine.measures_cost) {
            result.cost = 0;
        }
        result.own_cost = result.cost > 0 ? key.own_cost(index) : 0;
        const std::lock_guard lock(reporting);
        on_result(result);
    });
    return results;
}

} // namespace quadc::judge
