// A file is a program if its suffix or its whole name says so. The layout then names the files that go with it.
#include "judge/cases.h"

#include "courses/table.h"
#include "judge/keep.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "support/limits.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

bool is_judged(const lang::Dialect* dialect) {
    return dialect != nullptr && dialect->grammar != "nullcat";
}

bool is_any_program(const fs::path& file) {
    // A text file is a program only under the name that a course gives it; the others are input and results.
    return file.extension() == ".txt" ? courses::course_of_test(file, "") != nullptr
                                      : is_judged(syntax::dialect_for_suffix(file.extension().string()));
}

std::string_view suffixes_read(const courses::Course& course, const courses::Stage& stage) {
    return stage.suffixes.empty() ? course.description().suffixes : stage.suffixes;
}

std::vector<fs::path> program_files(const fs::path& folder, const courses::Course* course,
                                    const courses::Stage* stage) {
    const auto is_program_file = [&](const fs::path& file) {
        return course == nullptr
                   ? is_any_program(file)
                   : file.filename() == course->description().source_file ||
                         (file.has_extension() && is_listed(suffixes_read(*course, *stage), file.extension().string()));
    };
    if (!fs::is_directory(folder)) {
        return {folder};
    }
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.') ||
            (entry->is_directory() && fs::exists(entry->path() / kept_folder_mark))) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && is_program_file(entry->path())) {
            files.push_back(entry->path());
        }
    }
    return files;
}

/// Only the three nearest folders count, so a folder named "reject" far above the tests has no effect.
bool is_among_rejections(const fs::path& file) {
    fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    for (int level = 0; level < 3; ++level, folder = folder.parent_path()) {
        if (folder.filename() == "failcases" || folder.filename() == "reject") {
            return true;
        }
    }
    return false;
}

/// Replaces the last case by one for each run that its files list, if they list any.
void split_into_runs(std::vector<Case>& cases) {
    const Case whole = cases.back();
    const std::vector<courses::Run> runs = whole.layout->stored_runs(whole.file);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        Case& test = index == 0 ? cases.back() : cases.emplace_back(whole);
        test.name += runs.size() > 1 ? fmt::format("#{}", index + 1) : "";
        test.input = runs[index].input;
        test.output = runs[index].output;
    }
}

/// The language with which the name of the file or of a nearby folder begins, as in "buaa2024-00007.sy". If there is
/// none, the suffix decides. Returns null if the suffix is unknown.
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

} // namespace

courses::TestFiles Case::files() const {
    return layout != nullptr ? layout->test_files(file) : courses::plain_test_files(file);
}

bool Case::records_status() const {
    return layout != nullptr ? layout->description().records_status : dialect->grammar != "minic";
}

Case load_case(const fs::path& file, const lang::Dialect* dialect, const courses::Course* course) {
    Case test{file.stem(), file, dialect != nullptr ? dialect : guess_dialect(file)};
    test.text = read_file(file, limits::source_bytes + 1);
    if (!is_judged(test.dialect)) {
        throw UsageError(
            fmt::format("{} is in no language that can be judged; if it is, say which with --lang", file.string()));
    }
    test.layout = course != nullptr ? course : courses::course_of_test(file, test.dialect->name);
    test.must_be_rejected = is_among_rejections(file);
    const fs::path input = test.files().input;
    test.input = fs::is_regular_file(input) ? read_input(input) : "";
    return test;
}

std::vector<Case> find_cases(const fs::path& folder, const lang::Dialect* dialect, const courses::Course* course,
                             const courses::Stage* stage) {
    std::vector<Case> cases;
    for (const fs::path& file : program_files(folder, course, stage)) {
        Case& test = cases.emplace_back(load_case(file, dialect, course));
        const fs::path below = file == folder ? file.filename() : file.lexically_relative(folder);
        if (!test.has_own_folder()) {
            test.name = fs::path(below).replace_extension();
        } else if (below.has_parent_path()) {
            test.name = below.parent_path();
        } else {
            test.name = fs::absolute(file).lexically_normal().parent_path().filename();
        }
        if (test.layout != nullptr && (stage == nullptr || !stage->target.empty())) {
            split_into_runs(cases);
        }
    }
    if (cases.empty()) {
        throw UsageError(fmt::format("{} holds no test: no program that ends in {}, and none in a course's layout",
                                     folder.string(),
                                     course != nullptr ? suffixes_read(*course, *stage) : "a language's suffix"));
    }
    std::ranges::sort(cases, {}, [](const Case& test) { return std::tie(test.name, test.file); });
    return cases;
}

} // namespace quadc::judge
