// The years differ only in their language and their weights.
#include "courses/buaa/harness.h"

#include "courses/buaa/course.h"
#include "courses/buaa/marking.h"
#include "courses/expected.h"
#include "support/difference.h"
#include "support/failure.h"
#include "support/files.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace quadc::courses::buaa {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view program_file = "testfile.txt";
constexpr std::string_view input_file = "in.txt";
constexpr std::string_view output_file = "output.txt";

/// The course's own test library gives this name to the expected file of every stage.
constexpr std::string_view library_answer_file = "ans.txt";

Description describe_edition(const lang::Dialect& edition) {
    std::vector<Stage> stages;
    for (const std::string_view name : course_stage_names()) {
        const CourseStage stage = course_stage(name);
        stages.push_back({.name = name,
                          .file = course_file_name(stage),
                          .target = stage > CourseStage::Symbols ? name : "",
                          .machine = stage == CourseStage::Mips ? "mars" : ""});
    }
    return {.name = std::to_string(edition.course_year),
            .language = edition.name,
            .suffixes = ".sy .c",
            .stages = std::move(stages),
            .usual_stage = "mips",
            .source_file = program_file,
            .error_file = course_error_file,
            .other_files = {input_file, output_file, library_answer_file},
            .weights = edition.course_year,
            .examples = {"quadc course 2026", "quadc course 2024 --stage parser",
                         "quadc course 2025 race.txt --stage mips -O2 -o answers"}};
}

/// The lines of an error.txt that a compiler has found by the end of that stage.
std::string errors_by_stage(std::string_view errors, const Stage* stage) {
    const CourseStage last = stage != nullptr ? course_stage(stage->name) : CourseStage::Mips;
    const std::string_view codes = last == CourseStage::Lexer    ? "a"
                                   : last == CourseStage::Parser ? "aijk"
                                                                 : "abcdefghijklmn";
    std::string found;
    for (const std::string_view line : significant_lines(errors)) {
        if (!line.empty() && codes.find(line.back()) != std::string_view::npos) {
            found += fmt::format("{}\n", line);
        }
    }
    return found;
}

/// The answer for a test that lists these errors, some of which may belong to a later stage.
Answer answer_for_errors(std::string errors, const Stage* stage) {
    if (stage == nullptr) {
        return {Answer::Kind::Skipped, "it expects an error.txt, which only --course judges"};
    }
    if (errors_by_stage(errors, stage).empty()) { // a complete compiler would rightly not write this stage's file
        return {Answer::Kind::Skipped, "all its errors belong to a later stage"};
    }
    return {Answer::Kind::Errors, std::move(errors), course_error_file};
}

/// A compiler's error.txt without the errors that the test lists for later stages, which it may report or not.
std::string without_later_errors(std::string_view got, std::string_view listed, const Stage* stage) {
    const std::vector<std::string_view> lines = significant_lines(listed);
    const std::set<std::string_view> known(lines.begin(), lines.end());
    std::string rest;
    for (const std::string_view line : significant_lines(got)) {
        if (!known.contains(line) || !errors_by_stage(line, stage).empty()) {
            rest += fmt::format("{}\n", line);
        }
    }
    return rest;
}

bool holds_errors(std::string_view text) {
    const std::vector<std::string_view> lines = significant_lines(text);
    return !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
        const std::size_t space = line.find_first_not_of("0123456789");
        return space > 0 && space + 2 == line.size() && line[space] == ' ' && line.back() >= 'a' && line.back() <= 'n';
    });
}

std::optional<Mismatch> compare_errors(std::string_view expected, std::string_view got, const Source& program) {
    std::optional<Mismatch> mismatch = first_difference(expected, got);
    if (mismatch) {
        mismatch->detail += place_of_wrong_error(expected, got, program);
        mismatch->credit = credit_for_errors(expected, got);
    }
    return mismatch;
}

/// Each file of a run, and its text. A file without one is removed, since an earlier run's would be taken for it.
using AnswerFiles = std::map<std::string_view, std::optional<std::string>>;

void write_answers(const fs::path& folder, const AnswerFiles& files) {
    make_folder(folder);
    for (const auto& [name, text] : files) {
        if (text) {
            write_file(folder / name, *text);
        } else if (std::error_code failure; !fs::remove(folder / name, failure) && failure) {
            throw UsageError(fmt::format("cannot remove the old {}: {}", (folder / name).string(), failure.message()));
        }
    }
}

class Edition : public Course {
public:
    explicit Edition(const lang::Dialect& dialect) : Course(describe_edition(dialect)), dialect_(dialect) {}

    int perform(const Call& call) const override {
        const fs::path folder = call.output.value_or(".");
        const std::span<const Stage> stages =
            call.task.stage != nullptr ? std::span(call.task.stage, 1) : std::span(description().stages);
        AnswerFiles files{{course_error_file, std::nullopt}};
        call.check_output(folder / course_error_file, "");
        for (const Stage& stage : stages) {
            if (has_own_file(dialect_, course_stage(stage.name))) {
                files[stage.file] = std::nullopt;
                // A link may lead from mips.txt to the same code under its usual suffix.
                call.check_output(folder / stage.file, stage.target.empty() ? "" : ".s");
            }
        }
        const Source source = Source::load(call.input.value_or(program_file));
        compiler::Options options;
        options.level = call.level.value_or(0);
        options.parser = call.parser;

        // A later stage finds all the errors that an earlier one does, so the last one's diagnostics are complete.
        Diagnostics diagnostics;
        for (const Stage& stage : stages) {
            diagnostics = {};
            std::optional<CourseFile> file =
                course_file(source, dialect_, course_stage(stage.name), diagnostics, options);
            if (!file) {
                diagnostics.advise(
                    fmt::format("the course has no code for such an error, so the {} stage has no answer{}", stage.name,
                                &stage == stages.data() ? "" : "; choose an earlier one with --stage"));
                report(diagnostics, source);
                return exit_status::bad_input;
            }
            if (file->name != course_error_file || diagnostics.has_errors()) {
                files[file->name] = std::move(file->text);
            }
        }
        write_answers(folder, files);
        report(diagnostics, source);
        return exit_status::success;
    }

    TestFiles test_files(const fs::path& program) const override {
        if (program.filename() != program_file) {
            return plain_test_files(program);
        }
        const fs::path folder = program.parent_path();
        TestFiles files{folder, folder / input_file, {folder / output_file, folder / course_error_file}};
        for (const Stage& stage : description().stages) {
            if (stage.target.empty()) {
                files.expected.push_back(folder / stage.file);
            }
        }
        files.expected.push_back(folder / library_answer_file);
        return files;
    }

    std::optional<Answer> stored_answer(const fs::path& program, const Task& task) const override {
        if (program.filename() != program_file) {
            return plain_answer(program, task);
        }
        const fs::path folder = program.parent_path();
        const std::string errors =
            errors_by_stage(without_editor_marks(read_expected(folder / course_error_file).value_or("")), nullptr);
        const bool has_stage_file = !task.runs_code() && fs::exists(folder / task.stage->file);
        if (!errors.empty() && !(has_stage_file && errors_by_stage(errors, task.stage).empty())) {
            return answer_for_errors(errors, task.stage);
        }
        const Answer::Kind kind = task.runs_code() ? Answer::Kind::Output : Answer::Kind::Text;
        if (const auto text = read_expected(folder / (task.runs_code() ? output_file : task.stage->file))) {
            return Answer{kind, *text};
        }
        if (const auto text = read_expected(folder / library_answer_file)) {
            const std::string lines = without_editor_marks(*text);
            return task.stage != nullptr && holds_errors(lines) ? answer_for_errors(lines, task.stage)
                                                                : Answer{kind, *text};
        }
        return std::nullopt;
    }

    std::optional<Answer> reference_answer(const Source& program, const Task& task,
                                           Diagnostics& diagnostics) const override {
        const CourseStage stage = std::min(course_stage(task.stage->name), CourseStage::Symbols);
        std::optional<CourseFile> file = course_file(program, dialect_, stage, diagnostics);
        if (!file) {
            return Answer{Answer::Kind::Unknown, "the program has an error that the course has no code for"};
        }
        if (task.runs_code() && !diagnostics.has_errors()) {
            return std::nullopt;
        }
        return Answer{file->name == course_error_file ? Answer::Kind::Errors : Answer::Kind::Text,
                      std::move(file->text), file->name};
    }

    std::optional<Mismatch> compare(const Answer& expected, std::string_view got, const Source& program,
                                    const Task& task) const override {
        if (expected.kind == Answer::Kind::Errors) {
            return compare_errors(errors_by_stage(expected.text, task.stage),
                                  without_later_errors(got, expected.text, task.stage), program);
        }
        std::optional<Mismatch> mismatch = first_difference(expected.text, got);
        if (mismatch && course_stage(task.stage->name) <= CourseStage::Parser) {
            mismatch->detail += place_of_wrong_token(expected.text, got, program, dialect_);
        }
        return mismatch;
    }

private:
    const lang::Dialect& dialect_;
};

} // namespace

std::vector<std::unique_ptr<Course>> editions() {
    std::vector<std::unique_ptr<Course>> courses;
    for (const lang::Dialect& dialect : syntax::dialects()) {
        if (dialect.course_year != 0) {
            courses.push_back(std::make_unique<Edition>(dialect));
        }
    }
    return courses;
}

} // namespace quadc::courses::buaa
