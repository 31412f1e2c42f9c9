// quadc compare: compares the generated parser with the hand-written one, on files or on random sentences.
// The two are those of one of quadc's languages, or Bison's parser for any grammar and a separate program.
#include "cli/compile_options.h"
#include "cli/grammar_options.h"
#include "judge/shell.h"
#include "lab/compare/costs.h"
#include "lab/compare/outside.h"
#include "lab/compare/search.h"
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
    const auto [tried, example] =
        search_for_difference(parsers, arguments.number("random", 0), arguments.number("seed", 1));
    if (!example) {
        write_file("-", fmt::format("The two parsers agree on {} sentences, with and without errors.\n", tried));
        return exit_status::success;
    }
    write_file("-", fmt::format("The two parsers disagree on sentence {}. At its shortest:\n\n{}\n", tried, *example));
    agree_on(Source("example", *example), parsers);
    return exit_status::bad_input;
}

int compare_outside_on_files(const lab::compare::OutsideComparison& comparison, std::span<const std::string> places) {
    std::set<std::filesystem::path> files;
    for (const std::string& place : places) {
        const std::vector<std::filesystem::path> found = inputs_under(place);
        files.insert(found.begin(), found.end());
    }
    std::size_t agreed = 0;
    for (const std::filesystem::path& file : files) {
        const Source input = Source::load(file);
        check_input_size(input);
        const std::optional<lab::compare::Disagreement> found = comparison.compare(input);
        write_file("-",
                   found ? fmt::format("The two parsers disagree on {}.\n{}\n", input.name(), describe(*found)) : "");
        agreed += found ? 0 : 1;
    }
    write_file("-", fmt::format("The two parsers agree on {} of {}.\n", agreed, counted(files.size(), "file")));
    return agreed == files.size() ? exit_status::success : exit_status::bad_input;
}

int compare_with_outside_parser(const Arguments& arguments) {
    const std::span<const std::string> files = std::span(arguments.operands).subspan(1);
    if (arguments.has("steps")) {
        throw UsageError("--steps is only for quadc's own pairs of parsers; to see the steps for your grammar, use "
                         "`quadc grammar parse` with --trace parse");
    }
    if (arguments.has("lang") || (arguments.has("random") && !files.empty())) {
        throw UsageError("with a grammar, give either files or --random, and no --lang");
    }
    if (arguments.has("scanner") && !arguments.has("command")) {
        throw UsageError("the recursive-descent parser has its own scanner, so --scanner needs --command");
    }
    const lab::grammar::Grammar grammar = open_grammar(arguments.operands.front());
    std::optional<lab::grammar::Scanner> scanner;
    if (arguments.has("scanner")) {
        scanner = open_scanner(arguments, arguments.value("scanner"));
    }
    const TemporaryDirectory folder;
    const lab::compare::OutsideComparison comparison(grammar, scanner ? &*scanner : nullptr,
                                                     arguments.has("command")
                                                         ? judge::in_shell(arguments.value("command"))
                                                         : lab::compare::build_descent_parser(grammar, folder));
    if (!files.empty()) {
        return compare_outside_on_files(comparison, files);
    }
    const auto [tried, found] = comparison.search(arguments.number("random", 500), arguments.number("seed", 1));
    if (!found) {
        write_file("-",
                   fmt::format("The two parsers agree on {}, with and without errors.\n", counted(tried, "sentence")));
        return exit_status::success;
    }
    write_file("-", fmt::format("The two parsers disagree on sentence {}. At its shortest:\n\n{}\n\n{}", tried,
                                trimmed(found->text).empty() ? "(empty)" : trimmed(found->text), describe(*found)));
    return exit_status::bad_input;
}

int compare_parsers(const Arguments& arguments) {
    if (!arguments.operands.empty() && is_grammar_name(arguments.operands.front())) {
        return compare_with_outside_parser(arguments);
    }
    if (arguments.has("command") || arguments.has("scanner")) {
        throw UsageError("--command and --scanner need a grammar, as a .y or .bnf file");
    }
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
        "[GRAMMAR] FILE|FOLDER...",
        "Compare the generated parser with the hand-written parser.",
        {
            {"lang", "LANGUAGE", "the language, if the files' suffixes do not tell", languages},
            {"steps", "", "show the two parsers' steps side by side"},
            {"random", "N", "try N sentences generated from the grammar, with and without errors"},
            {"seed", "N", "the seed of the random sentences (default 1)"},
            {"command", "COMMAND",
             "with a grammar: your parser, which reads standard input and exits with 0 to accept"},
            {"scanner", "FILE", "with --command: the .l file that gives Bison's parser its tokens"},
        },
        {
            "quadc compare tests/programs",
            "quadc compare --steps short.min",
            "quadc compare --lang minic --random 100000",
            "quadc compare expr.bnf --command ./my_parser",
        },
        compare_parsers,
    };
}

} // namespace quadc::cli
