// quadc compare: compares the generated parser with the hand-written one, on files or on random sentences.
#include "cli/compile_options.h"
#include "lab/compare/costs.h"
#include "lab/compare/hunt.h"
#include "lab/compare/steps.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <set>

namespace quadc::cli {
namespace {

/// The named files, and from each named folder the programs in it, at any depth.
std::vector<std::filesystem::path> files_to_compare(const Arguments& arguments) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path operand : arguments.operands) {
        if (!std::filesystem::is_directory(operand)) {
            files.push_back(operand);
            continue;
        }
        std::set<std::filesystem::path> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(operand)) {
            const std::filesystem::path& path = entry.path();
            const lang::Dialect* dialect = syntax::dialect_for_suffix(path.extension().string());
            // A course's folders hold its answers as .txt files too.
            const bool is_answer = path.extension() == ".txt" && !path.stem().string().starts_with("testfile");
            if (entry.is_regular_file() && dialect != nullptr && has_two_parsers(*dialect) && !is_answer) {
                found.insert(path);
            }
        }
        if (found.empty()) {
            throw UsageError(fmt::format("there is no SysY, MiniDecaf or MiniC program in {}", operand.string()));
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

/// Prints the difference, if there is one.
bool agree_on(const Source& source, const lab::compare::BothParsers& parsers) {
    const std::optional<lab::compare::Difference> difference = first_difference(source, parsers);
    write_file("-", difference ? describe(*difference, source) : "");
    return !difference;
}

int compare_at_random(const Arguments& arguments) {
    if (!arguments.has("lang") || !arguments.operands.empty()) {
        throw UsageError("--random makes its own texts: give it a --lang, and no file");
    }
    const lab::compare::BothParsers parsers = lab::compare::parsers_of(*syntax::find_dialect(arguments.value("lang")));
    const auto [tried, example] = hunt(parsers, arguments.number("random", 0), arguments.number("seed", 1));
    if (!example) {
        write_file("-", fmt::format("The two parsers agree on {} sentences, whole and damaged.\n", tried));
        return exit_status::success;
    }
    write_file("-", fmt::format("The two parsers disagree on sentence {}. At its shortest:\n\n{}\n", tried, *example));
    agree_on(Source("example", *example), parsers);
    return exit_status::bad_input;
}

int compare_parsers(const Arguments& arguments) {
    if (arguments.has("random")) {
        return compare_at_random(arguments);
    }
    arguments.first_operand("a file or folder, or --lang and --random");
    std::map<std::string, lab::compare::BothParsers> parsers_by_language;
    std::vector<lab::compare::Input> inputs;
    for (const std::filesystem::path& file : files_to_compare(arguments)) {
        const lang::Dialect& dialect = *syntax::find_dialect(read_compile_options(arguments, file).language);
        if (!has_two_parsers(dialect)) {
            throw UsageError(fmt::format("{} has no hand-written parser to compare with", dialect.name));
        }
        const auto parsers =
            parsers_by_language.try_emplace(std::string(dialect.name), lab::compare::parsers_of(dialect));
        inputs.push_back({Source::load(file), &parsers.first->second});
    }
    const std::string costs = arguments.has("steps") ? "" : "\n" + describe_costs(inputs);
    std::size_t agreed = 0;
    for (const auto& [source, parsers] : inputs) {
        write_file("-", arguments.has("steps") ? steps_side_by_side(source, *parsers) + "\n" : "");
        agreed += agree_on(source, *parsers) ? 1 : 0;
    }
    write_file("-",
               fmt::format("The two parsers agree on {} of {}.\n{}", agreed, counted(inputs.size(), "file"), costs));
    return agreed == inputs.size() ? exit_status::success : exit_status::bad_input;
}

} // namespace

Command compare_command() {
    const std::vector<std::string_view> languages = language_names(has_two_parsers);
    return {
        "compare",
        "FILE|FOLDER...",
        "Compare the generated parser with the hand-written parser.",
        {
            {"lang", "LANGUAGE", "the language, if the files' suffixes do not tell", languages},
            {"steps", "", "show the two parsers' steps side by side"},
            {"random", "N", "try so many sentences drawn from the grammar, whole and damaged"},
            {"seed", "N", "where the random sentences start (1)"},
        },
        {
            "quadc compare tests/programs",
            "quadc compare --steps short.min",
            "quadc compare --lang minic --random 100000",
        },
        compare_parsers,
    };
}

} // namespace quadc::cli
