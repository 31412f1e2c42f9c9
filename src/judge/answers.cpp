// Expected files, and quadc as the oracle.
#include "judge/answers.h"

#include "compiler/output.h"
#include "judge/compare.h"
#include "machines/run.h"
#include "support/input.h"

#include <fmt/format.h>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;
using courses::buaa::CourseStage;

bool is_run(const Rules& rules) {
    return !rules.stage || *rules.stage > CourseStage::Symbols;
}

std::optional<std::string> read_if_present(const fs::path& file) {
    return fs::is_regular_file(file) ? std::optional(read_text(file)) : std::nullopt;
}

/// The lines of an error.txt that a compiler has found by the end of that stage.
std::string errors_by_stage(std::string_view errors, std::optional<CourseStage> stage) {
    const std::string_view codes = stage == CourseStage::Lexer    ? "a"
                                   : stage == CourseStage::Parser ? "aijk"
                                                                  : "abcdefghijklm";
    std::string found;
    for (const std::string_view line : significant_lines(errors)) {
        if (!line.empty() && codes.find(line.back()) != std::string_view::npos) {
            found += fmt::format("{}\n", line);
        }
    }
    return found;
}

/// The course's own test library calls the expected file of every stage ans.txt.
bool holds_errors(std::string_view text) {
    const std::vector<std::string_view> lines = significant_lines(text);
    return !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
        const std::size_t space = line.find_first_not_of("0123456789");
        return space > 0 && space + 2 == line.size() && line[space] == ' ' && line.back() >= 'a' && line.back() <= 'm';
    });
}

std::optional<Answer> filed_answer(const Case& test, const Rules& rules) {
    if (!test.has_own_folder()) {
        const auto output = is_run(rules) ? read_if_present(expected_files(test).front()) : std::nullopt;
        return output ? std::optional(Answer{Answer::Kind::Output, *output}) : std::nullopt;
    }
    const fs::path folder = test.file.parent_path();
    const std::string errors = errors_by_stage(
        with_line_feeds(read_if_present(folder / courses::buaa::course_error_file).value_or("")), rules.stage);
    if (!errors.empty()) {
        return Answer{rules.stage ? Answer::Kind::Errors : Answer::Kind::Skipped, errors};
    }
    const Answer::Kind kind = is_run(rules) ? Answer::Kind::Output : Answer::Kind::CourseFile;
    if (const auto text =
            read_if_present(folder / (is_run(rules) ? "output.txt" : courses::buaa::course_file_name(*rules.stage)))) {
        return Answer{kind, *text};
    }
    if (const auto text = read_if_present(folder / "ans.txt")) {
        const std::string lines = with_line_feeds(*text);
        return rules.stage && holds_errors(lines) ? Answer{Answer::Kind::Errors, lines} : Answer{kind, *text};
    }
    return std::nullopt;
}

Answer no_answer(std::string_view why, std::string_view diagnostics) {
    return {Answer::Kind::Unknown, fmt::format("there is no expected file, and {}\n{}", why, excerpt(diagnostics))};
}

Answer interpreted(const Case& test, const Source& source, const Machine& machine, bool checks) {
    compiler::Options options{std::string(test.dialect->name), std::string(compiler::quads_target)};
    options.check = checks;
    Diagnostics diagnostics;
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (!module) {
        return no_answer(fmt::format("the program is not valid {}", options.language), render(diagnostics, source));
    }
    const machines::SimulateOptions limits{.max_steps = machine.most_steps(),
                                           .max_output = machine.limits.output_bytes};
    machines::Outcome done = machines::run_quietly(std::move(*module), source, options, test.input, {limits});
    if (done.has_exited) {
        return {Answer::Kind::Output, transcript(test, std::move(done.output), done.status)};
    }
    if (!checks || done.steps >= limits.max_steps) {
        return no_answer("the program does not end properly", done.errors);
    }
    Answer unchecked = interpreted(test, source, machine, false);
    unchecked.caution = "the expected result is quadc's, but the program relies on what the language leaves open:\n" +
                        excerpt(done.errors);
    return unchecked;
}

std::uint64_t measure_own_cost(const Case& test, const Machine& machine) {
    const Source source(test.file, test.text);
    Diagnostics diagnostics;
    const auto code =
        compiler::compile_to_text(source, {std::string(test.dialect->name), machine.target, 2}, diagnostics);
    if (!code) {
        return 0;
    }
    const TestedCompiler quadc;
    const Workspace workspace(quadc, machine.limits);
    const fs::path file = workspace.path() / fmt::format("code{}", compiler::suffix_of(machine.target));
    write_file(file, *code);
    const Result result = execute(file, test.input, machine, workspace).result;
    return result.has_failed() ? 0 : result.cost;
}

} // namespace

std::string transcript(const Case& test, std::string output, int status) {
    if (!test.records_status()) {
        return output;
    }
    return fmt::format("{}{}{}\n", output, output.empty() || output.back() == '\n' ? "" : "\n", status);
}

Answer own_answer(const Case& test, const Rules& rules) {
    const Source source(test.file, test.text);
    if (rules.stage) {
        const CourseStage stage = std::min(*rules.stage, CourseStage::Symbols);
        Diagnostics diagnostics;
        std::optional<courses::buaa::CourseFile> file =
            courses::buaa::course_file(source, *test.dialect, stage, diagnostics);
        if (!file) {
            return no_answer("the program has an error that the course has no code for", render(diagnostics, source));
        }
        if (diagnostics.has_errors() || !is_run(rules)) {
            return {file->name == courses::buaa::course_error_file ? Answer::Kind::Errors : Answer::Kind::CourseFile,
                    std::move(file->text)};
        }
    }
    return interpreted(test, source, rules.machine, true);
}

const Answer& AnswerKey::answer(std::size_t index) const {
    Entry& entry = entries_[index];
    std::call_once(entry.answered, [&] {
        std::optional<Answer> filed = filed_answer(cases_[index], rules_);
        entry.answer = filed ? std::move(*filed) : own_answer(cases_[index], rules_);
    });
    return entry.answer;
}

std::uint64_t AnswerKey::own_cost(std::size_t index) const {
    Entry& entry = entries_[index];
    std::call_once(entry.measured, [&] { entry.own_cost = measure_own_cost(cases_[index], rules_.machine); });
    return entry.own_cost;
}

std::vector<fs::path> expected_files(const Case& test) {
    if (!test.has_own_folder()) {
        return {fs::path(test.file).replace_extension("out")};
    }
    using courses::buaa::CourseStage;
    const fs::path folder = test.file.parent_path();
    std::vector<fs::path> files{folder / "output.txt", folder / courses::buaa::course_error_file};
    for (const CourseStage stage : {CourseStage::Lexer, CourseStage::Parser, CourseStage::Symbols}) {
        files.push_back(folder / courses::buaa::course_file_name(stage));
    }
    files.push_back(folder / "ans.txt");
    return files;
}

std::vector<fs::path> case_files(const Case& test) {
    std::vector<fs::path> files = expected_files(test);
    files.insert(files.end(), {test.file, test.input_file()});
    return files;
}

} // namespace quadc::judge
