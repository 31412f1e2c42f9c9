// Finds the test cases in a folder: NAME.sy beside NAME.in and NAME.out, or BUAA's folders with a testfile.txt.
#pragma once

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
    std::string text{}; ///< of the program, byte for byte
    std::string input{};
    double weight = 1;

    bool has_own_folder() const { return file.filename() == "testfile.txt"; }
    std::filesystem::path input_file() const;

    /// Whether the exit status is the last line of the expected output.
    bool records_status() const;
};

/// The language of a program that the user has not named: one with which the name of the file or of a folder near it
/// begins, as those that `quadc generate` writes do, or else that of its suffix. Null if nothing tells.
const lang::Dialect* guess_dialect(const std::filesystem::path& file);

/// A program with the input that lies beside it. A null `dialect` is guessed.
Case load_case(const std::filesystem::path& file, const lang::Dialect* dialect);

/// All the cases in a folder and below it, or the one in a file, by name. Throws UsageError if there is none.
std::vector<Case> find_cases(const std::filesystem::path& folder, const lang::Dialect* dialect);

} // namespace quadc::judge
