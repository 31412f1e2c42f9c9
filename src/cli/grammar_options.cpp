// Where a grammar command's report goes, and in what form.
#include "cli/grammar_options.h"

#include "cli/overwrite.h"
#include "lab/textbook/bnf.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::cli {

std::vector<Option> with_report_options(std::vector<Option> first) {
    first.push_back({"format", "FORMAT", "the form of the output", {format_names.begin(), format_names.end()}});
    first.push_back(output_file_option());
    first.push_back(force_option());
    return first;
}

Format report_format(const Arguments& arguments) {
    return static_cast<Format>(arguments.choice("format", format_names, "text"));
}

void check_report_file(const Arguments& arguments, std::span<const std::filesystem::path> more_inputs) {
    OverwriteGuard guard(arguments, {"scanner", "map", "grammar"});
    for (const std::string& word : arguments.passed_on) {
        guard.add_input(word);
    }
    for (const std::filesystem::path& input : more_inputs) {
        guard.add_input(input);
    }
    guard.output("output");
}

void write_report(const Arguments& arguments, std::string_view report) {
    write_file(arguments.value("output", "-"), report);
}

void check_input_size(const Source& input) {
    if (input.text().size() > std::size_t{4} << 20) {
        throw InputError(input.name() + " is larger than 4 MiB, the most that `quadc grammar` takes as an input");
    }
}

std::vector<std::filesystem::path> inputs_under(const std::filesystem::path& place) {
    if (!std::filesystem::is_directory(place)) {
        return {place};
    }
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> by_stem;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(place)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.')) {
            by_stem[std::filesystem::path(entry).replace_extension()].push_back(entry);
        }
    }
    const auto is_data = [](const std::filesystem::path& file) {
        return file.extension() == ".in" || file.extension() == ".out";
    };
    std::vector<std::filesystem::path> files;
    for (auto& [stem, group] : by_stem) {
        std::ranges::sort(group);
        const bool has_source = !std::ranges::all_of(group, is_data);
        std::ranges::copy_if(group, std::back_inserter(files), [&](const std::filesystem::path& file) {
            return has_source ? !is_data(file) : file.extension() == ".in";
        });
    }
    if (files.empty()) {
        throw UsageError(fmt::format("there are no inputs in {}", place.string()));
    }
    return files;
}

bool is_grammar_name(const std::filesystem::path& file) {
    return file.has_extension() && is_listed(".y .yy .yacc .ypp .yxx .bnf", lower_case(file.extension().string()));
}

lab::grammar::Grammar open_grammar(const std::string& file) {
    return lab::grammar::load_any_grammar(Source::load(file));
}

lab::grammar::Scanner open_scanner(const Arguments& arguments, const std::string& file) {
    // Compiled actions need no map, and a map's answers must not stand in for theirs.
    const std::optional<std::filesystem::path> map = arguments.value("map");
    return lab::grammar::load_scanner(Source::load(file), arguments.has("compile") ? std::nullopt : map);
}

void check_compile_switches(const Arguments& arguments) {
    if (!arguments.has("compile") &&
        (!arguments.passed_on.empty() || arguments.has("grammar") || arguments.has("no-actions"))) {
        throw UsageError("--grammar, --no-actions and the words after -- are for --compile");
    }
    if (arguments.has("compile") && (arguments.has("map") || arguments.has("lang"))) {
        throw UsageError("--compile takes the tokens from your own scanner, so it does not go with --map or --lang");
    }
}

double compiled_seconds(const Arguments& arguments) {
    return arguments.seconds("seconds", 10);
}

} // namespace quadc::cli
