// A command offers the options of all courses, and then refuses those that the chosen course lacks.
#include "cli/course_options.h"

#include "courses/table.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::cli {

std::vector<std::string_view> course_names() {
    return names_of(courses::all_courses(),
                    [](const auto& course) -> std::string_view { return course->description().name; });
}

std::vector<std::string_view> course_stages() {
    std::vector<std::string_view> names;
    for (const auto& course : courses::all_courses()) {
        for (const courses::Stage& stage : course->description().stages) {
            if (std::ranges::count(names, stage.name) == 0) {
                names.push_back(stage.name);
            }
        }
    }
    return names;
}

std::vector<Option> with_course_settings(std::vector<Option> options) {
    for (const auto& course : courses::all_courses()) {
        for (const courses::Setting& setting : course->description().settings) {
            if (std::ranges::count(options, setting.name, &Option::name) == 0) {
                options.push_back({setting.name, setting.value, setting.help});
            }
        }
    }
    return options;
}

courses::Task read_task(const Arguments& arguments, const courses::Course* course) {
    courses::Task task;
    for (const Option& option : with_course_settings({})) {
        if (!arguments.has(option.name)) {
            continue;
        }
        if (course == nullptr) {
            throw UsageError(fmt::format("--{} needs --course", option.name));
        }
        if (std::ranges::count(course->description().settings, option.name, &courses::Setting::name) == 0) {
            throw UsageError(fmt::format("the course {} has no --{}", course->description().name, option.name));
        }
        task.settings.emplace(option.name, arguments.value(option.name));
    }
    if (course != nullptr) {
        task.stage = arguments.has("stage") ? &course->stage(arguments.value("stage")) : nullptr;
        course->check(task);
    }
    return task;
}

} // namespace quadc::cli
