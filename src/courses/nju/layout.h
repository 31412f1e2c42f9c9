// Reads the course's tests as they are published. docs/nju.md lists the files that may stand beside a NAME.cmm.
#pragma once

#include "courses/course.h"
#include "courses/nju/requirements.h"

namespace quadc::courses::nju {

/// Every file that may hold a test's expected result, with the program's output first.
std::vector<std::filesystem::path> expected_files(const std::filesystem::path& program);

/// Why a test of that lab is not for a group without those requirements; nothing if it is.
std::optional<std::string> reason_to_skip(const std::filesystem::path& program, int lab, Without without);

/// For lab 1 or 2: the expected tree, or a marking scheme, if the test has either. Throws InputError for a bad file.
std::optional<Answer> stored_tree_or_errors(const std::filesystem::path& program, int lab);

/// For labs 3 to 5: the runs that NAME.json lists. Throws InputError for a bad file.
std::vector<Run> runs_in_json(const std::filesystem::path& program);

} // namespace quadc::courses::nju
