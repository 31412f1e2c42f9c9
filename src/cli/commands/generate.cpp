// quadc generate: writes random test programs with their input and expected results.
#include "judge/generate/generate.h"
#include "cli/overwrite.h"
#include "courses/buaa/course.h"
#include "judge/generate/errors.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace quadc::cli {
namespace {

namespace generate = judge::generate;

generate::Features named_features(const Arguments& arguments, std::string_view option) {
    const auto& names = generate::feature_names;
    generate::Features features;
    for (const std::string& list : arguments.values(option)) {
        for (const std::string_view name : split(list, ',')) {
            const auto* found = std::find(names.begin(), names.end(), name);
            if (found == names.end()) {
                throw UsageError(fmt::format("--{} takes {}, not '{}'{}", option, fmt::join(names, ", "), name,
                                             did_you_mean(name, names)));
            }
            features = features + generate::Features{static_cast<generate::Feature>(found - names.begin())};
        }
    }
    return features;
}

generate::Features features_above_grade(const std::string& grade) {
    using enum generate::Feature;
    return grade == "C"   ? generate::Features{Arrays, ShortCircuit}
           : grade == "B" ? generate::Features{ShortCircuit}
                          : generate::Features{};
}

generate::Request generation_request(const Arguments& arguments) {
    constexpr int largest_size = 100'000;
    generate::Request request{generate::find_edition(arguments.value("lang", "sysy"))};
    const generate::Edition& edition = *request.edition;
    const int usual_size = edition.family == generate::Family::MiniC ? 50 : request.size;
    request.seed = arguments.number("seed", request.seed);
    request.size = static_cast<int>(arguments.number("size", usual_size, largest_size));
    request.with = named_features(arguments, "with");
    request.without = named_features(arguments, "without") + features_above_grade(arguments.value("grade"));
    if (!(edition.features - request.without).includes(request.with)) {
        throw UsageError(fmt::format("--with names a feature that {} lacks, or that is also left out", edition.name));
    }
    if (request.without.has(generate::Feature::Output) && !edition.records_status()) {
        throw UsageError(fmt::format("a program in {} has no result but its output", edition.name));
    }
    if (arguments.has("errors") || arguments.has("error-codes")) {
        request.errors = arguments.value("error-codes", generate::all_error_codes);
        std::erase(request.errors, ',');
        if (request.errors.empty() ||
            request.errors.find_first_not_of(generate::all_error_codes) != std::string::npos) {
            throw UsageError("--error-codes takes letters from a to m, as in 'aijk'");
        }
    }
    const bool is_for_course = !request.errors.empty() || arguments.value("layout") == "course";
    if (is_for_course && edition.family != generate::Family::Buaa) {
        throw UsageError("--errors and --layout course need --lang buaa2023, buaa2024 or buaa2025");
    }
    return request;
}

using TestFiles = std::map<std::filesystem::path, std::string>;

TestFiles course_case_files(const std::filesystem::path& folder, const generate::TestProgram& program,
                            const lang::Dialect& edition) {
    using enum courses::buaa::CourseStage;
    TestFiles files{{folder / "testfile.txt", program.source}};
    if (!program.errors.empty()) {
        files[folder / "error.txt"] = program.errors;
        return files;
    }
    files[folder / "in.txt"] = program.input;
    files[folder / "output.txt"] = program.expected;
    const Source source(folder / "testfile.txt", program.source);
    for (const courses::buaa::CourseStage stage : {Lexer, Parser, Symbols}) {
        Diagnostics diagnostics;
        const std::optional<courses::buaa::CourseFile> file =
            courses::buaa::course_file(source, edition, stage, diagnostics);
        if (!file || diagnostics.has_errors()) {
            throw InternalError("the generator wrote a program with errors:\n" + render(diagnostics, source));
        }
        if (has_own_file(edition, stage)) {
            files[folder / file->name] = file->text;
        }
    }
    return files;
}

/// The folder of a test in the course's layout, or else the path of its files without their suffixes.
std::string test_path(const std::filesystem::path& folder, const generate::Request& request) {
    return folder /
           fmt::format("{}-{}{:05}", request.edition->name, request.errors.empty() ? "" : "errors-", request.seed);
}

TestFiles test_files(const std::string& path, const generate::Request& request, const Arguments& arguments) {
    const generate::TestProgram program = generate::generate_program(request);
    if (!request.errors.empty() || arguments.value("layout") == "course") {
        return course_case_files(path, program, *syntax::find_dialect(request.edition->name));
    }
    return {{path + std::string(request.edition->suffix), program.source},
            {path + ".in", program.input},
            {path + ".out", program.expected}};
}

/// All the tests are checked before any is written. One that exists is generated twice, so as not to hold them all.
void check_existing_tests(const std::filesystem::path& folder, generate::Request request, std::uint64_t count,
                          const Arguments& arguments) {
    const OverwriteGuard guard(arguments);
    const std::array<std::string_view, 4> suffixes{"", request.edition->suffix, ".in", ".out"};
    for (; count > 0; --count, ++request.seed) {
        const std::string path = test_path(folder, request);
        const auto exists = [&](std::string_view suffix) {
            return std::filesystem::exists(path + std::string(suffix));
        };
        if (std::ranges::any_of(suffixes, exists)) {
            for (const auto& [file, contents] : test_files(path, request, arguments)) {
                guard.check_test(file, contents);
            }
        }
    }
}

int generate_programs(const Arguments& arguments) {
    if (!arguments.operands.empty()) {
        throw UsageError(
            fmt::format("generate takes no file; to write into a folder, say -o {}", arguments.operands[0]));
    }
    generate::Request request = generation_request(arguments);
    const std::uint64_t count = arguments.number("count", 1, 10'000'000);
    const std::filesystem::path folder = arguments.value("output", "-");
    if (folder == "-") {
        if (count != 1) {
            throw UsageError("several programs need a folder: add -o DIR");
        }
        write_file(folder, generate::generate_program(request).source);
        return exit_status::success;
    }
    check_existing_tests(folder, request, count, arguments);
    make_folder(folder);
    for (std::uint64_t made = 0; made < count; ++made, ++request.seed) {
        for (const auto& [file, contents] : test_files(test_path(folder, request), request, arguments)) {
            make_folder(file.parent_path());
            write_file(file, contents);
        }
    }
    return exit_status::success;
}

} // namespace

Command generate_command() {
    const std::vector<std::string_view> languages = names_of(generate::all_editions(), &generate::Edition::name);
    return {"generate",
            "",
            "Write random, well-defined test programs with their input and expected results.",
            {{"lang", "LANGUAGE", "the language (default sysy)", languages},
             {"seed", "N", "the first program's seed (default 1); the next has N + 1"},
             {"count", "K", "how many programs (default 1)"},
             {"output,o", "DIR", "where they go; without it, one program's source goes to standard output"},
             force_option(),
             {"layout", "LAYOUT", "NAME.sy, NAME.in and NAME.out (default), or BUAA's folders", {"flat", "course"}},
             {"size", "N", "about how many statements (default 150; 50 for MiniC)"},
             {"grade", "GRADE", "C has no arrays, && or ||; B adds arrays; A has all", {"A", "B", "C"}},
             {"without", "FEATURES",
              "leave out some of arrays, matrices, functions, recursion, short-circuit, "
              "shadowing, float, char, static, pointers, goto, input and output"},
             {"with", "FEATURES", "float, to allow it in every program; beyond-c, for SysY that is C++ but not C"},
             {"errors", "", "plant BUAA's errors, and write folders with error.txt"},
             {"error-codes", "LETTERS", "as --errors, with only these codes"}},
            {"quadc generate --lang sysy2022 --seed 1 --count 100 -o tests",
             "quadc generate --lang buaa2025 --grade B --layout course --count 20 -o tests",
             "quadc generate --lang buaa2024 --errors --count 20 -o tests"},
            generate_programs};
}

} // namespace quadc::cli
