// The courses that quadc knows.
#pragma once

#include "courses/course.h"

#include <memory>

namespace quadc::courses {

std::span<const std::unique_ptr<Course>> all_courses();

/// The course with that name, or with a language of that name. Throws UsageError if there is none.
const Course& course_named(std::string_view name);

/// The course whose layout a test has when the user names no course: the one whose harness gives programs that name,
/// or else the one with that language. Null if there is none.
const Course* course_of_test(const std::filesystem::path& program, std::string_view language);

/// Whether some course's harness gives that name to a program, an input or an answer.
bool is_harness_file(std::string_view name);

} // namespace quadc::courses
