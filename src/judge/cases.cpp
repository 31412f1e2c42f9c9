// The two layouts of a folder of tests.
#include "judge/cases.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "support/limits.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

bool is_judged(const lang::Dialect* dialect) {
    return dialect != nullptr && dialect->grammar != "nullcat";
}

bool is_program_file(const fs::path& file) {
    // Of text files only the course's own is a program; the rest are input and results.
    return file.extension() == ".txt" ? file.filename() == "testfile.txt"
                                      : is_judged(syntax::dialect_for_suffix(file.extension().string()));
}

std::vector<fs::path> program_files(const fs::path& folder) {
    if (!fs::is_directory(folder)) {
        return {folder};
    }
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && is_program_file(entry->path())) {
            files.push_back(entry->path());
        }
    }
    return files;
}

} // namespace

fs::path Case::input_file() const {
    return has_own_folder() ? file.parent_path() / "in.txt" : fs::path(file).replace_extension("in");
}

bool Case::records_status() const {
    return !has_own_folder() && dialect->course_year == 0 && dialect->grammar != "minic";
}

const lang::Dialect* guess_dialect(const fs::path& file) {
    const lang::Dialect* usual = syntax::dialect_for_suffix(file.extension().string());
    fs::path named = fs::absolute(file).lexically_normal();
    for (int level = 0; level < 3 && usual != nullptr; ++level, named = named.parent_path()) {
        const std::string name = named.filename();
        const lang::Dialect* hinted = syntax::find_dialect(name.substr(0, name.find_first_of("-_.")));
        const bool suits_suffix =
            hinted != nullptr && hinted->library != lang::Library::Runtime &&
            (hinted->grammar == usual->grammar || (hinted->grammar == "minidecaf" && file.extension() == ".c"));
        if (suits_suffix) {
            return hinted;
        }
    }
    return usual;
}

Case load_case(const fs::path& file, const lang::Dialect* dialect) {
    Case test{file.stem(), file, dialect != nullptr ? dialect : guess_dialect(file)};
    test.text = read_file(file, limits::source_bytes + 1);
    if (!is_judged(test.dialect)) {
        throw UsageError(
            fmt::format("{} is not SysY, MiniDecaf or MiniC; if it is, say so with --lang", file.string()));
    }
    test.input = fs::is_regular_file(test.input_file()) ? read_input(test.input_file()) : "";
    return test;
}

std::vector<Case> find_cases(const fs::path& folder, const lang::Dialect* dialect) {
    std::vector<Case> cases;
    for (const fs::path& file : program_files(folder)) {
        Case& test = cases.emplace_back(load_case(file, dialect));
        const fs::path below = file == folder ? file.filename() : file.lexically_relative(folder);
        test.name = test.has_own_folder() && below.has_parent_path() ? below.parent_path()
                                                                     : fs::path(below).replace_extension();
    }
    if (cases.empty()) {
        throw UsageError(fmt::format("{} holds no test: neither a NAME.sy, .c or .min, nor a folder with testfile.txt",
                                     folder.string()));
    }
    std::ranges::sort(cases, {}, [](const Case& test) { return std::tie(test.name, test.file); });
    return cases;
}

} // namespace quadc::judge
