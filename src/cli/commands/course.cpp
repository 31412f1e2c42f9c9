// quadc course NAME: does what a course's harness expects of a student's compiler.
#include "cli/course_options.h"
#include "cli/overwrite.h"
#include "courses/table.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::cli {
namespace {

int answer_for_course(const Arguments& arguments) {
    const courses::Course& course = courses::course_named(arguments.first_operand("a course"));
    if (arguments.operands.size() > 2) {
        throw UsageError("course takes the course's name and at most one file");
    }
    OverwriteGuard guard(arguments);
    courses::Call call{
        .task = read_task(arguments, &course),
        .parser = arguments.value("parser") == "handwritten" ? compiler::ParserKind::Handwritten
                                                             : compiler::ParserKind::Generated,
        .check_output = [&](const std::filesystem::path& file, std::string_view suffix) { guard.check(file, suffix); }};
    if (arguments.operands.size() == 2) {
        call.input = arguments.operands[1];
    }
    if (arguments.has("output")) {
        call.output = arguments.value("output");
    }
    if (arguments.has("optimise")) {
        call.level = static_cast<int>(arguments.number("optimise", 0));
    }
    guard.add_input(call.input.value_or(course.description().source_file));
    return course.perform(call);
}

} // namespace

Command course_command() {
    Command command{"course",
                    "NAME [FILE]",
                    "Answer a course's assignment for one program, as a student's compiler should.",
                    with_course_settings({
                        {"stage", "STAGE", "the assignment to answer", course_stages(), true},
                        {"output,o", "PLACE", "the folder or the file for the answer, as the course has it"},
                        force_option(),
                        {"optimise,O", "LEVEL", "for the stages that make code", {"0", "1", "2"}},
                        {"parser", "KIND", "which parser reads the program", {"generated", "handwritten"}},
                    }),
                    {},
                    answer_for_course};
    for (const auto& course : courses::all_courses()) {
        for (const std::string_view example : course->description().examples) {
            if (std::ranges::count(command.examples, example) == 0) {
                command.examples.push_back(example);
            }
        }
        for (const courses::Stage& stage : course->description().stages) {
            if (!stage.flag.empty()) {
                command.synonyms.emplace(stage.flag, fmt::format("--stage={}", stage.name));
            }
        }
    }
    return command;
}

} // namespace quadc::cli
