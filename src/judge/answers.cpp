// quadc computes an answer by interpreting the program with the checks of `run --check`.
#include "judge/answers.h"

#include "compiler/compile.h"
#include "judge/excerpt.h"
#include "machines/bisect.h"
#include "machines/run.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

std::optional<Answer> stored_answer(const Case& test, const Rules& rules) {
    std::optional<Answer> stored = test.layout != nullptr ? test.layout->stored_answer(test.file, rules.task)
                                                          : courses::plain_answer(test.file, rules.task);
    const bool is_run = test.output && (!stored || stored->kind == Answer::Kind::Output);
    return is_run ? Answer{Answer::Kind::Output, *test.output} : stored;
}

/// The program's quadruples, with the meaning that the course's stage gives them.
std::optional<ir::Module> read_for_stage(const Source& source, const compiler::Options& options, const Rules& rules,
                                         Diagnostics& diagnostics) {
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (module && rules.course != nullptr) {
        rules.course->adapt(*module, rules.task);
    }
    return module;
}

Answer no_answer(std::string_view why, std::string_view diagnostics) {
    return {Answer::Kind::Unknown, fmt::format("there is no expected file, and {}\n{}", why, excerpt(diagnostics))};
}

std::string where_input_goes(const Case& test) {
    return fmt::format("the case has no input; if it needs some, put it in {}\n",
                       printable(test.files().input.string()));
}

Answer interpreted(const Case& test, const Source& source, const Rules& rules, bool checks) {
    const Machine& machine = rules.machine;
    compiler::Options options{std::string(test.dialect->name), std::string(compiler::quads_target)};
    options.check = checks;
    Diagnostics diagnostics;
    std::optional<ir::Module> module = read_for_stage(source, options, rules, diagnostics);
    if (!module) {
        return no_answer(fmt::format("the program is not valid {}", options.language), render(diagnostics, source));
    }
    const machines::SimulateOptions limits{.max_steps = machine.most_steps(),
                                           .max_output = machine.limits.output_bytes};
    const bool lacks_input = test.input.empty() && machines::reads_input(*module);
    machines::Outcome done = machines::run_quietly(std::move(*module), source, options, test.input, {limits});
    if (done.has_exited) {
        return {Answer::Kind::Output, transcript(test, std::move(done.output), done.status)};
    }
    if (!checks || done.steps >= limits.max_steps) {
        return no_answer("the program does not end properly", done.errors);
    }
    Answer unchecked = interpreted(test, source, rules, false);
    unchecked.caution = "the expected result is quadc's, but the program relies on what the language leaves open:\n" +
                        excerpt(done.errors);
    unchecked.caution += lacks_input ? where_input_goes(test) : "";
    return unchecked;
}

/// The answer for a program that is not valid, with quadc's reason.
Answer rejection(const Case& test, const Source& source) {
    Diagnostics diagnostics;
    const compiler::Options options{std::string(test.dialect->name), std::string(compiler::quads_target)};
    if (const std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics)) {
        machines::check_complete(*module, diagnostics);
    }
    if (!diagnostics.has_errors()) {
        return {.kind = Answer::Kind::Rejection,
                .caution = fmt::format("its folder says so, but quadc accepts it as {}\n", options.language)};
    }
    return {Answer::Kind::Rejection, render(diagnostics, source)};
}

/// Compiles the case with quadc at that level of optimisation, and runs the code.
Result run_reference_code(const Case& test, const Rules& rules, const Machine& machine, int level) {
    const Source source(test.file, test.text);
    Diagnostics diagnostics;
    const compiler::Options options{std::string(test.dialect->name), machine.target, level, machine.weights};
    std::optional<ir::Module> module = read_for_stage(source, options, rules, diagnostics);
    if (!module) {
        return {Verdict::CompileError};
    }
    const TestedCompiler quadc;
    Workspace workspace(quadc, machine.limits);
    const fs::path file = workspace.path() / fmt::format("code{}", compiler::suffix_of(machine.target));
    write_file(file, compiler::generate(compiler::optimise(std::move(*module), options), source, options).text);
    return execute(file, test.input, machine, test.dialect->library, workspace).result;
}

/// Whether the program, at -O2, reads no input and has no branch, so that everything it does is known in advance.
bool is_computed_while_compiling(const Case& test, const Rules& rules) {
    const Source source(test.file, test.text);
    Diagnostics diagnostics;
    const compiler::Options options{std::string(test.dialect->name), rules.machine.target, 2, rules.machine.weights};
    std::optional<ir::Module> module = read_for_stage(source, options, rules, diagnostics);
    if (!module || machines::reads_input(*module)) {
        return false;
    }
    const ir::Module optimised = compiler::optimise(std::move(*module), options);
    return std::ranges::all_of(optimised.functions,
                               [](const ir::Function& function) { return function.blocks.size() <= 1; });
}

std::string explain_missing_input(const Case& test, const Rules& rules) {
    if (!test.input.empty()) {
        return "";
    }
    const Source source(test.file, test.text);
    compiler::Options options{std::string(test.dialect->name), std::string(compiler::quads_target)};
    options.check = true;
    Diagnostics diagnostics;
    std::optional<ir::Module> module = read_for_stage(source, options, rules, diagnostics);
    if (!module || !machines::reads_input(*module)) {
        return "";
    }
    // Programs read their input early, so a short run is enough.
    const machines::SimulateOptions limits{.max_steps = 10'000'000, .max_output = rules.machine.limits.output_bytes};
    const machines::Outcome done = machines::run_quietly(std::move(*module), source, options, "", {limits});
    return done.lacks_input ? excerpt(done.errors) + where_input_goes(test) : "";
}

} // namespace

std::string transcript(const Case& test, std::string output, int status) {
    if (!test.records_status()) {
        return output;
    }
    return fmt::format("{}{}{}\n", output, output.empty() || output.back() == '\n' ? "" : "\n", status);
}

Answer reference_answer(const Case& test, const Rules& rules) {
    const Source source(test.file, test.text);
    if (rules.course != nullptr) {
        Diagnostics diagnostics;
        std::optional<Answer> answer = rules.course->reference_answer(source, rules.task, diagnostics);
        if (answer && (answer->kind != Answer::Kind::Unknown || !test.must_be_rejected)) {
            return answer->kind == Answer::Kind::Unknown ? no_answer(answer->text, render(diagnostics, source))
                                                         : std::move(*answer);
        }
    }
    return test.must_be_rejected ? rejection(test, source) : interpreted(test, source, rules, true);
}

const Answer& AnswerKey::answer(std::size_t index) const {
    Entry& entry = entries_[index];
    std::call_once(entry.answered, [&] {
        std::optional<Answer> stored = stored_answer(cases_[index], rules_);
        entry.answer = stored ? std::move(*stored) : reference_answer(cases_[index], rules_);
    });
    return entry.answer;
}

const std::string& AnswerKey::missing_input(std::size_t index) const {
    Entry& entry = entries_[index];
    std::call_once(entry.input_checked, [&] { entry.missing_input = explain_missing_input(cases_[index], rules_); });
    return entry.missing_input;
}

double AnswerKey::reference_cost(std::size_t index) const {
    Entry& entry = entries_[index];
    std::call_once(entry.measured, [&] {
        const Result result = run_reference_code(cases_[index], rules_, rules_.machine, 2);
        entry.reference_cost = result.has_failed() ? 0 : result.cost;
    });
    return entry.reference_cost;
}

bool AnswerKey::folds_away(std::size_t index) const {
    // The test does not look at the judged compiler's cost, so every student is measured on the same cases.
    constexpr double most_usual_gain = 25;
    // If no work is left, the cost at -O2 is that of starting and printing, which hides most of the gain.
    constexpr double most_gain_without_work = 2;
    Entry& entry = entries_[index];
    std::call_once(entry.compared, [&] {
        const double most_gain =
            is_computed_while_compiling(cases_[index], rules_) ? most_gain_without_work : most_usual_gain;
        const auto most_cost = static_cast<std::uint64_t>(most_gain * reference_cost(index));
        Machine machine = rules_.machine;
        machine.step_limit = (machine.counts_cycles ? 2 : 1) * most_cost + 1; // a cycle can issue two instructions
        const Result result = run_reference_code(cases_[index], rules_, machine, 0);
        const bool is_counted = !machine.is_native();
        entry.folds_away =
            (is_counted && result.verdict == Verdict::TimeOut) || static_cast<std::uint64_t>(result.cost) > most_cost;
    });
    return entry.folds_away;
}

std::vector<fs::path> case_files(const Case& test) {
    courses::TestFiles files = test.files();
    files.expected.insert(files.expected.end(), {test.file, files.input});
    return files.expected;
}

} // namespace quadc::judge
