// Finds the test cases in a folder: NAME.sy beside NAME.in and NAME.out, or the files of a course's own layout.
#pragma once

#include "courses/course.h"
#include "lang/dialect.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace quadc::judge {

struct Case {
    std::string name; ///< its path below the folder of tests, without a suffix
    std::filesystem::path file;
    const lang::Dialect* dialect = nullptr;
    const courses::Course* layout = nullptr; ///< the course whose layout it has, if any
    std::string text{};                      ///< the program's source, byte for byte
    std::string input{};
    std::optional<std::string> output{}; ///< if the case is one of several runs that a file lists
    double weight = 1;
    bool must_be_rejected = false; ///< it lies in a folder named failcases or reject

    courses::TestFiles files() const;
    bool has_own_folder() const { return files().name == file.parent_path(); }

    /// Whether the exit status is the last line of the expected output.
    bool records_status() const;
};

/// Reads a program and its input. If `dialect` or `course` is null, it is chosen from the file's name.
Case load_case(const std::filesystem::path& file, const lang::Dialect* dialect,
               const courses::Course* course = nullptr);

/// Finds the cases in a folder and its subfolders, sorted by name. `folder` may also be one program. With a course,
/// only the programs that its stage reads count. Throws UsageError if there is none.
std::vector<Case> find_cases(const std::filesystem::path& folder, const lang::Dialect* dialect,
                             const courses::Course* course, const courses::Stage* stage);

} // namespace quadc::judge
