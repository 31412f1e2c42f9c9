// Where a grammar command's report goes, and in what form.
#include "cli/grammar_options.h"

#include "cli/overwrite.h"
#include "support/failure.h"
#include "support/files.h"

namespace quadc::cli {

std::vector<Option> with_report_options(std::vector<Option> first) {
    first.push_back({"format", "FORMAT", "the form of the output", {format_names.begin(), format_names.end()}});
    first.push_back({"output,o", "FILE", "write there, and not to standard output"});
    first.push_back(force_option());
    return first;
}

Format report_format(const Arguments& arguments) {
    return static_cast<Format>(arguments.choice("format", format_names, "text"));
}

void check_report_file(const Arguments& arguments, std::span<const std::filesystem::path> more_inputs) {
    OverwriteGuard guard(arguments, {"scanner", "map"});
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

lab::grammar::Scanner open_scanner(const Arguments& arguments, const std::string& file) {
    lab::grammar::Scanner scanner = lab::grammar::load_scanner(Source::load(file), arguments.value("map"));
    write_error(doubts(scanner));
    return scanner;
}

} // namespace quadc::cli
