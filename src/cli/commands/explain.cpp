// quadc explain FILE: writes one page that follows a program through every stage.
#include "lab/explain/explain.h"
#include "cli/compile_options.h"
#include "cli/overwrite.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"

namespace quadc::cli {
namespace {

int explain_file(const Arguments& arguments) {
    constexpr std::uint64_t usual_max_steps = 100'000'000;
    const std::filesystem::path file = arguments.only_operand("one source file");
    const compiler::Options options = read_compile_options(arguments, file);
    if (is_for_jvm(options)) {
        throw UsageError("explain cannot follow " + options.language + "; use --emit to see its stages");
    }
    const Source source = Source::load(file);
    const bool wants_data = arguments.value("format") == "json";
    if (arguments.has("only") && !wants_data) {
        throw UsageError("--only needs --format json, since a page has every section");
    }
    const std::filesystem::path output = output_path(arguments, wants_data ? "" : ".html");
    OverwriteGuard(arguments, {"input"}).check(output);
    lab::explain::Request request{source, options};
    request.max_steps = arguments.number("max-steps", usual_max_steps);
    if (arguments.has("input")) {
        request.input = read_input(arguments.value("input"));
    }
    Diagnostics diagnostics;
    const std::vector<std::string> sections =
        arguments.has("only") ? arguments.values("only") : lab::explain::all_sections();
    write_file(output, wants_data ? data_for(request, sections, diagnostics) : page_for(request, diagnostics));
    report(diagnostics, source);
    return diagnostics.has_errors() ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command explain_command() {
    static const std::vector<std::string> sections = lab::explain::all_sections();
    std::vector<std::string_view> parts{"tokens"}; // which the data always has
    parts.insert(parts.end(), sections.begin(), sections.end());
    return {
        "explain",
        "FILE",
        "Write one page that follows a program through every stage.",
        with_compile_options({
            {"output,o", "PAGE", "the page to write; by default FILE with the suffix .html"},
            force_option(),
            {"input", "FILE", "run the program on this input, and show its cost on the source lines"},
            {"max-steps", "N", "stop that run after so many steps (100000000)"},
            {"format", "FORMAT", "with json, print the page's data in place of the page", {"html", "json"}},
            {"only", "SECTION", "with json, print only this (may be repeated)", parts},
        }),
        {
            "quadc explain sieve.sy -o sieve.html",
            "quadc explain gcd.sy -O2 --target mips --input numbers.txt -o gcd.html",
        },
        explain_file,
    };
}

} // namespace quadc::cli
