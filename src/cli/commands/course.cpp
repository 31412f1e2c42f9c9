// quadc course YEAR: does what Beihang's judge expects of a student's compiler.
#include "courses/buaa/course.h"
#include "cli/command.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::cli {
namespace {

const lang::Dialect& edition_of_year(const std::string& year) {
    std::vector<int> years;
    for (const lang::Dialect& dialect : lang::dialects()) {
        if (dialect.course_year != 0 && (year == std::to_string(dialect.course_year) || year == dialect.name)) {
            return dialect;
        }
        years.push_back(dialect.course_year);
    }
    std::erase(years, 0);
    throw UsageError(fmt::format("the course has no edition '{}'; quadc knows {}", year, fmt::join(years, ", ")));
}

std::vector<courses::buaa::CourseStage> stages_named(const std::vector<std::string_view>& names) {
    std::vector<courses::buaa::CourseStage> stages(names.size());
    std::ranges::transform(names, stages.begin(), courses::buaa::course_stage);
    return stages;
}

/// An answer of an earlier run would be taken for one of this run.
void remove_old_answers(const std::filesystem::path& folder, const std::filesystem::path& input) {
    std::vector<std::filesystem::path> answers{folder / courses::buaa::course_error_file};
    for (const courses::buaa::CourseStage stage : stages_named(courses::buaa::course_stage_names())) {
        answers.push_back(folder / courses::buaa::course_file_name(stage));
    }
    std::error_code failure;
    for (const std::filesystem::path& answer : answers) {
        if (std::filesystem::equivalent(answer, input, failure)) {
            throw UsageError(fmt::format("an answer would replace the source {}; rename it", input.string()));
        }
    }
    for (const std::filesystem::path& answer : answers) {
        if (std::filesystem::remove(answer, failure); failure) {
            throw UsageError(fmt::format("cannot remove the old {}: {}", answer.string(), failure.message()));
        }
    }
}

int write_course_files(const Arguments& arguments) {
    const lang::Dialect& edition = edition_of_year(arguments.first_operand("the course's year"));
    if (arguments.operands.size() > 2) {
        throw UsageError("course takes a year and at most one file");
    }
    const std::filesystem::path input = arguments.operands.size() == 2 ? arguments.operands[1] : "testfile.txt";
    const std::filesystem::path folder = arguments.value("output", ".");
    const std::string chosen = arguments.value("stage");
    compiler::Options options;
    options.level = static_cast<int>(arguments.number("optimise", 0));
    if (arguments.value("parser") == "handwritten") {
        options.parser = compiler::ParserKind::Handwritten;
    }
    remove_old_answers(folder, input);
    const Source source = Source::load(input);
    make_folder(folder);

    // A later stage finds all the errors that an earlier one does, so the last to run has the whole story.
    Diagnostics diagnostics;
    std::optional<courses::buaa::CourseFile> file;
    for (const courses::buaa::CourseStage stage :
         stages_named(chosen.empty() ? courses::buaa::course_stage_names() : std::vector<std::string_view>{chosen})) {
        diagnostics = {};
        file = courses::buaa::course_file(source, edition, stage, diagnostics, options);
        if (!file) {
            diagnostics.advise("the course has no code for such an error, so this stage has no answer");
            break;
        }
        if (file->name != courses::buaa::course_error_file) {
            write_file(folder / file->name, file->text);
        }
    }
    if (file && diagnostics.has_errors()) {
        write_file(folder / file->name, file->text);
    }
    report(diagnostics, source);
    return file ? exit_status::success : exit_status::bad_input;
}

} // namespace

Command course_command() {
    return {
        "course",
        "YEAR [FILE]",
        "Write the BUAA course's files for testfile.txt, or for FILE.",
        {
            {"stage", "STAGE", "the one assignment to answer; by default all that apply",
             courses::buaa::course_stage_names()},
            {"output,o", "DIR", "the folder for the answers, if not this one; old answers there are removed"},
            {"optimise,O", "LEVEL", "for llvm_ir.txt and mips.txt", {"0", "1", "2"}},
            {"parser", "KIND", "which parser reads the program", {"generated", "handwritten"}},
        },
        {
            "quadc course 2025",
            "quadc course 2024 --stage parser",
            "quadc course 2025 race.txt --stage mips -O2 -o answers",
        },
        write_course_files,
    };
}

} // namespace quadc::cli
