// quadc generate: writes random test programs with their input and expected results.
#include "judge/generate/generate.h"
#include "cli/overwrite.h"
#include "courses/buaa/course.h"
#include "courses/nju/marking.h"
#include "judge/generate/errors.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace quadc::cli {
namespace {

namespace generate = judge::generate;

/// The features in `--with` or `--without`, where a course's optional requirement may be given by its number.
generate::Features named_features(const Arguments& arguments, std::string_view option,
                                  const generate::Edition& edition) {
    std::vector<std::string_view> names(generate::feature_names.begin(), generate::feature_names.end());
    std::ranges::copy(names_of(edition.requirements, &generate::Requirement::number), std::back_inserter(names));
    generate::Features features;
    for (const std::string& list : arguments.values(option)) {
        for (const std::string_view name : split(list, ',')) {
            const std::size_t index = std::ranges::find(names, name) - names.begin();
            if (index == names.size()) {
                throw UsageError(fmt::format("--{} takes {}, not '{}'{}", option, fmt::join(names, ", "), name,
                                             did_you_mean(name, names)));
            }
            const std::size_t plain = generate::feature_names.size();
            features = features + (index < plain ? generate::Features{static_cast<generate::Feature>(index)}
                                                 : edition.requirements[index - plain].features);
        }
    }
    return features;
}

generate::Features features_above_grade(const std::string& grade, const generate::Edition& edition) {
    using enum generate::Feature;
    const generate::Features of_2026 =
        edition.features.has(Switch) ? generate::Features{Char, Switch} : generate::Features{};
    return grade == "C"   ? generate::Features{Arrays, ShortCircuit} + of_2026
           : grade == "B" ? generate::Features{ShortCircuit}
                          : generate::Features{};
}

/// Tsinghua builds its language in steps, and Peking in levels.
generate::Features features_above_step(const Arguments& arguments, const generate::Edition& edition) {
    const std::string_view option = edition.family == generate::Family::MiniDecaf ? "step" : "level";
    for (const std::string_view given : {"step", "level"}) {
        if (arguments.has(given) && (given != option || edition.steps.empty())) {
            throw UsageError("--step needs --lang minidecaf or minidecaf2020, and --level needs --lang pku");
        }
    }
    if (!arguments.has(option)) {
        return {};
    }
    const std::optional<std::size_t> step = number_in<std::size_t>(arguments.value(option));
    if (!step || *step < 1 || *step > edition.steps.size()) {
        throw UsageError(fmt::format("--{} takes a number from 1 to {}", option, edition.steps.size()));
    }
    return edition.features_after(*step);
}

/// BUAA's codes are letters, which need no commas between them.
std::vector<std::string> codes_in(const std::string& list, generate::Family family) {
    if (family != generate::Family::Buaa) {
        return transformed(split(list, ','), [](std::string_view code) { return std::string(code); });
    }
    return transformed(filtered(list, [](char letter) { return letter != ','; }),
                       [](char letter) { return std::string{letter}; });
}

std::vector<std::string> codes_to_plant(const Arguments& arguments, const generate::Request& request) {
    const generate::Family family = request.edition->family;
    std::vector<std::string> codes = generate::error_codes(family, request.features());
    const bool lists_errors = arguments.has("errors") || arguments.has("error-codes");
    if (arguments.has("must-reject")) {
        if (lists_errors || arguments.has("stage") || arguments.value("layout") == "course") {
            throw UsageError("--must-reject does not go with --errors, --stage or --layout course");
        }
        return codes;
    }
    if (!lists_errors) {
        return {};
    }
    if (codes.front().empty()) {
        throw UsageError("--errors needs a language whose course has error codes, such as buaa2025 or cmm; for the "
                         "others, use --must-reject");
    }
    if (family == generate::Family::Cmm) { // after a syntax error, no other kind is reported
        const bool is_for_parser = arguments.value("stage") == "parser";
        std::erase_if(codes, [&](const std::string& code) { return is_digit(code[0]) == is_for_parser; });
    }
    if (!arguments.has("error-codes")) {
        return codes;
    }
    std::vector<std::string> chosen = codes_in(arguments.value("error-codes"), family);
    const auto is_known = [&](const std::string& code) { return std::ranges::count(codes, code) > 0; };
    if (chosen.empty() || !std::ranges::all_of(chosen, is_known)) {
        throw UsageError(fmt::format("with these options, --error-codes takes some of {}", fmt::join(codes, ",")));
    }
    return chosen;
}

generate::Request generation_request(const Arguments& arguments) {
    constexpr int largest_size = 100'000;
    generate::Request request{generate::find_edition(arguments.value("lang", "sysy"))};
    const generate::Edition& edition = *request.edition;
    request.seed = arguments.number("seed", request.seed);
    request.size = static_cast<int>(arguments.number("size", edition.usual_size, largest_size));
    request.with = named_features(arguments, "with", edition);
    request.without = named_features(arguments, "without", edition) + features_above_step(arguments, edition) +
                      features_above_grade(arguments.value("grade"), edition);
    if (!request.features().includes(request.with)) {
        throw UsageError(fmt::format("--with names a feature that {} lacks, or that is also left out", edition.name));
    }
    if (request.without.has(generate::Feature::Output) && !edition.records_status()) {
        throw UsageError(fmt::format("a program in {} has no result but its output", edition.name));
    }
    if (arguments.value("layout") == "course" && edition.family != generate::Family::Buaa) {
        throw UsageError("--layout course needs one of BUAA's editions, such as --lang buaa2025");
    }
    if (arguments.has("stage") && edition.family != generate::Family::Cmm) {
        throw UsageError("--stage needs --lang cmm; for BUAA's stages, use --layout course");
    }
    request.errors = codes_to_plant(arguments, request);
    request.most_errors = arguments.has("must-reject") ? 1 : request.most_errors;
    request.is_for_front_end =
        arguments.has("stage") || (edition.family == generate::Family::Cmm && !request.errors.empty());
    if (arguments.value("stage") == "parser") { // the course does not say whether its first lab takes declarations
        request.without = request.without + generate::Features{generate::Feature::Prototypes};
    }
    return request;
}

using TestFiles = std::map<std::filesystem::path, std::string>;

TestFiles course_case_files(const std::filesystem::path& folder, const generate::TestProgram& program,
                            const lang::Dialect& edition) {
    using enum courses::buaa::CourseStage;
    TestFiles files{{folder / "testfile.txt", program.source}};
    if (!program.errors.empty()) {
        files[folder / "error.txt"] = joined(program.errors, "", [](const generate::PlantedError& error) {
            return fmt::format("{} {}\n", error.line, error.code);
        });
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

/// The marking scheme for Nanjing's first two labs. A lexical error often brings a syntax error with it.
std::string marking_scheme(const std::vector<generate::PlantedError>& errors) {
    return joined(errors, "", [](const generate::PlantedError& error) {
        std::string rules = courses::nju::marking_rule(true, {{error.code, error.line}});
        if (error.code == "A") {
            rules += courses::nju::marking_rule(false, {{"B", error.line}});
        }
        return rules;
    });
}

/// The folder of a test in the course's layout, or else the path of its files without their suffixes.
std::string test_path(const std::filesystem::path& folder, const generate::Request& request,
                      const Arguments& arguments) {
    std::string name(request.edition->name);
    for (const std::string_view option : {"step", "level"}) {
        name += arguments.has(option) ? fmt::format("-{}{}", option, arguments.value(option)) : "";
    }
    if (arguments.has("must-reject")) {
        return folder / "failcases" / fmt::format("{}-{:05}", name, request.seed);
    }
    name += arguments.has("stage") ? '-' + arguments.value("stage") : "";
    return folder / fmt::format("{}-{}{:05}", name, request.errors.empty() ? "" : "errors-", request.seed);
}

TestFiles test_files(const std::string& path, const generate::Request& request, const Arguments& arguments) {
    const generate::TestProgram program = generate::generate_program(request);
    TestFiles files{{path + std::string(request.edition->suffix), program.source}};
    if (arguments.has("must-reject")) {
        return files;
    }
    if (request.is_for_front_end) {
        files[path + ".errors"] = marking_scheme(program.errors);
    } else if (!request.errors.empty() || arguments.value("layout") == "course") {
        return course_case_files(path, program, *syntax::find_dialect(request.edition->name));
    } else {
        files.insert({{path + ".in", program.input}, {path + ".out", program.expected}});
    }
    return files;
}

/// All the tests are checked before any is written. One that exists is generated twice, so as not to hold them all.
void check_existing_tests(const std::filesystem::path& folder, generate::Request request, std::uint64_t count,
                          const Arguments& arguments) {
    const OverwriteGuard guard(arguments);
    const std::array<std::string_view, 5> suffixes{"", request.edition->suffix, ".in", ".out", ".errors"};
    for (; count > 0; --count, ++request.seed) {
        const std::string path = test_path(folder, request, arguments);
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
        for (const auto& [file, contents] : test_files(test_path(folder, request, arguments), request, arguments)) {
            make_folder(file.parent_path());
            write_file(file, contents);
        }
    }
    return exit_status::success;
}

} // namespace

Command generate_command() {
    const std::vector<std::string_view> languages = names_of(generate::all_editions(), &generate::Edition::name);
    return {
        "generate",
        "",
        "Write random, well-defined test programs with their input and expected results.",
        {{"lang", "LANGUAGE", "the language (default sysy)", languages},
         {"seed", "N", "the first program's seed (default 1); the next has N + 1"},
         {"count", "K", "how many programs (default 1)"},
         {"output,o", "DIR", "where they go; without it, one program's source goes to standard output"},
         force_option(),
         {"layout", "LAYOUT", "NAME.sy, NAME.in and NAME.out (default), or BUAA's folders", {"flat", "course"}},
         {"size", "N", "about how many statements (default 150; 50 for MiniC, 30 for TINY)"},
         {"grade", "GRADE", "C has no arrays, && or ||; B adds arrays; A has all", {"A", "B", "C"}},
         {"step", "N", "for MiniDecaf, use only what the course has up to this step, from 1 to 12"},
         {"level", "N", "for pku, use only what the course has up to this level, from 1 to 9"},
         {"stage", "STAGE", "for cmm, write programs for lab 1 or 2, which are not to be run", {"parser", "semantic"}},
         {"without", "FEATURES",
          "leave out some of arrays, matrices, functions, recursion, short-circuit, shadowing, float, char, "
          "static, pointers, goto, switch, structs, char-arithmetic, long-strings, input, output, comments, "
          "odd-layout and odd-names; for cmm, also optional requirements such as 2.2"},
         {"with", "FEATURES",
          "float, to allow it in every program; beyond-c, for SysY that is not C; for MiniDecaf, input, output "
          "and comments"},
         {"errors", "", "plant the course's errors, and list them as it does; for BUAA and cmm"},
         {"error-codes", "CODES", "as --errors, with only these codes"},
         {"must-reject", "", "write programs with one error each into DIR/failcases"}},
        {"quadc generate --lang sysy2022 --seed 1 --count 100 -o tests",
         "quadc generate --lang buaa2025 --grade B --layout course --count 20 -o tests",
         "quadc generate --lang minidecaf --step 5 --count 20 -o tests",
         "quadc generate --lang buaa2024 --errors --count 20 -o tests"},
        generate_programs};
}

} // namespace quadc::cli
