// quadc course YEAR: does what Beihang's judge expects of a student's compiler.
#include "courses/buaa/course.h"
#include "cli/overwrite.h"
#include "support/failure.h"
#include "support/files.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::cli {
namespace {

namespace buaa = courses::buaa;

const lang::Dialect& edition_of_year(const std::string& year) {
    std::vector<int> years;
    for (const lang::Dialect& dialect : syntax::dialects()) {
        if (dialect.course_year != 0 && (year == std::to_string(dialect.course_year) || year == dialect.name)) {
            return dialect;
        }
        years.push_back(dialect.course_year);
    }
    std::erase(years, 0);
    throw UsageError(fmt::format("the course has no edition '{}'; quadc knows {}", year, fmt::join(years, ", ")));
}

std::vector<buaa::CourseStage> stages_named(const std::vector<std::string_view>& names) {
    std::vector<buaa::CourseStage> stages(names.size());
    std::ranges::transform(names, stages.begin(), buaa::course_stage);
    return stages;
}

void remove_old_answer(const std::filesystem::path& file) {
    if (std::error_code failure; !std::filesystem::remove(file, failure) && failure) {
        throw UsageError(fmt::format("cannot remove the old {}: {}", file.string(), failure.message()));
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
    const std::vector<buaa::CourseStage> stages =
        stages_named(chosen.empty() ? buaa::course_stage_names() : std::vector<std::string_view>{chosen});

    // Any of these that gets no answer is removed, because an earlier run's would be taken for this run's.
    std::set<std::string_view> unanswered{buaa::course_error_file};
    for (const buaa::CourseStage stage : stages) {
        if (buaa::has_own_file(edition, stage)) {
            unanswered.insert(buaa::course_file_name(stage));
        }
    }
    OverwriteGuard guard(arguments);
    guard.add_input(input);
    for (const std::string_view name : unanswered) {
        // A link may lead from mips.txt to the same code under its usual suffix.
        guard.check(folder / name, name.starts_with("mips") || name.starts_with("llvm") ? ".s" : "");
    }
    const Source source = Source::load(input);
    const auto write_answer = [&](const buaa::CourseFile& answer) {
        make_folder(folder);
        write_file(folder / answer.name, answer.text);
        unanswered.erase(answer.name);
    };

    // A later stage finds all the errors that an earlier one does, so the last one's diagnostics are complete.
    Diagnostics diagnostics;
    std::optional<buaa::CourseFile> file;
    for (const buaa::CourseStage stage : stages) {
        diagnostics = {};
        file = buaa::course_file(source, edition, stage, diagnostics, options);
        if (!file) {
            diagnostics.advise("the course has no code for such an error, so this stage has no answer");
            report(diagnostics, source);
            return exit_status::bad_input;
        }
        if (file->name != buaa::course_error_file) {
            write_answer(*file);
        }
    }
    if (diagnostics.has_errors()) {
        write_answer(*file);
    }
    make_folder(folder);
    for (const std::string_view name : unanswered) {
        remove_old_answer(folder / name);
    }
    report(diagnostics, source);
    return exit_status::success;
}

} // namespace

Command course_command() {
    return {
        "course",
        "YEAR [FILE]",
        "Write the BUAA course's files for testfile.txt, or for FILE.",
        {
            {"stage", "STAGE", "the one assignment to answer; by default all that apply", buaa::course_stage_names()},
            {"output,o", "DIR", "the folder for the answers, if not this one"},
            force_option(),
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
