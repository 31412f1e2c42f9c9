// The options with which `quadc course` and `quadc judge` choose a task within a course.
#pragma once

#include "cli/command.h"
#include "courses/course.h"

namespace quadc::cli {

/// The choices of `--course` and `--stage`.
std::vector<std::string_view> course_names();
std::vector<std::string_view> course_stages();

/// `options`, followed by the settings of every course.
std::vector<Option> with_course_settings(std::vector<Option> options);

/// Reads `--stage` and the settings. `course` may be null. Throws UsageError for one that the course does not have.
courses::Task read_task(const Arguments& arguments, const courses::Course* course);

} // namespace quadc::cli
