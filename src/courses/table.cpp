// One row for each course.
#include "courses/table.h"

#include "courses/buaa/harness.h"
#include "courses/nju/harness.h"
#include "courses/pku/harness.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses {
namespace {

std::vector<std::unique_ptr<Course>> make_courses() {
    std::vector<std::unique_ptr<Course>> rows = buaa::editions();
    rows.push_back(pku::course());
    rows.push_back(nju::course());
    return rows;
}

const Course* find_course(const std::function<bool(const Description&)>& is_wanted) {
    for (const std::unique_ptr<Course>& course : all_courses()) {
        if (is_wanted(course->description())) {
            return course.get();
        }
    }
    return nullptr;
}

} // namespace

std::span<const std::unique_ptr<Course>> all_courses() {
    static const std::vector<std::unique_ptr<Course>> courses = make_courses();
    return courses;
}

const Course& course_named(std::string_view name) {
    const Course* course =
        find_course([&](const Description& row) { return name == row.name || name == row.language; });
    if (course == nullptr) {
        const auto name_of = [](const std::unique_ptr<Course>& each) { return each->description().name; };
        throw UsageError(
            fmt::format("there is no course '{}'; quadc knows {}", name, joined(all_courses(), ", ", name_of)));
    }
    return *course;
}

const Course* course_of_test(const std::filesystem::path& program, std::string_view language) {
    const std::string name = program.filename();
    const Course* by_language = find_course([&](const Description& row) { return row.language == language; });
    if (by_language != nullptr && by_language->description().source_file == name) {
        return by_language;
    }
    const Course* by_name = find_course([&](const Description& row) { return row.source_file == name; });
    return by_name != nullptr && !name.empty() ? by_name : by_language;
}

bool is_harness_file(std::string_view name) {
    const auto uses_name = [&](const Description& row) {
        return row.source_file == name || row.error_file == name || std::ranges::count(row.other_files, name) > 0 ||
               std::ranges::count(row.stages, name, &Stage::file) > 0;
    };
    return !name.empty() && name != standard_output && find_course(uses_name) != nullptr;
}

} // namespace quadc::courses
