// quadc FILE: compiles one program, or shows one of its stages.
#include "compiler/compile.h"
#include "cli/compile_options.h"
#include "cli/overwrite.h"
#include "compiler/output.h"
#include "courses/tiny/listing.h"
#include "lab/views/views.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace quadc::cli {
namespace {

/// In the order of compiler::Stage.
const std::vector<std::string_view> stage_names{"tokens", "tree", "ast", "symbols", "quads", "cfg", "asm"};

/// Those, and then the analyses.
std::vector<std::string_view> everything_emitted() {
    std::vector<std::string_view> names = stage_names;
    std::ranges::copy(lab::views::view_names(), std::back_inserter(names));
    return names;
}

int compile_nullcat(const Arguments& arguments, const compiler::Options& options) {
    nullcat::JvmJob job = read_jvm_job(arguments, options);
    const bool is_jar = options.emit == compiler::Stage::Asm && !job.lists_bytecode;
    job.output = output_path(arguments, is_jar ? ".jar" : "");
    OverwriteGuard guard(arguments);
    for (const std::filesystem::path& entry : job.class_path) {
        // A folder on the class path may hold an earlier output too. Only its classes are read.
        if (!std::filesystem::is_directory(entry) || job.output.extension() == ".class") {
            guard.add_input(entry);
        }
    }
    guard.check(job.output);
    return nullcat::compile_for_jvm(job);
}

/// The suffix that tells OverwriteGuard what kind of file is written.
std::string_view suffix_of_output(const compiler::Options& options) {
    return options.emit == compiler::Stage::Quads ? ".quads"
           : options.emit == compiler::Stage::Asm ? compiler::suffix_of(options.target)
                                                  : "";
}

int compile_file(const Arguments& arguments) {
    if (arguments.has("version") || arguments.has("list-passes")) {
        write_file("-", arguments.has("version") ? "quadc " QUADC_VERSION "\n" : opt::describe_passes());
        return exit_status::success;
    }
    compiler::Options options = read_compile_options(arguments, arguments.first_operand("a source file"));
    const std::string emitted = arguments.value("emit");
    const bool is_analysis = std::ranges::count(lab::views::view_names(), emitted) > 0;
    options.emit = is_analysis ? compiler::Stage::Cfg // each is written where the flow graphs would be
                               : static_cast<compiler::Stage>(arguments.choice("emit", stage_names, "asm"));
    options.format = static_cast<Format>(arguments.choice("format", format_names, "text"));
    if (is_for_jvm(options)) {
        return compile_nullcat(arguments, options);
    }

    const Source source = Source::load(arguments.only_operand("one source file"));
    const bool is_code = options.emit == compiler::Stage::Asm && options.format == Format::Text;
    const auto output = output_path(arguments, is_code ? compiler::suffix_of(options.target) : "");
    OverwriteGuard(arguments).check(output, suffix_of_output(options));
    attach_remarks(options, arguments, source);
    if (arguments.has("listing")) {
        write_file("-", courses::tiny::listing(source, options));
    }
    OutputFile file(output);
    if (is_code && file.takes_pieces()) {
        options.code_sink = [&](std::string_view piece) { file.add(piece); };
    }
    Diagnostics diagnostics;
    const std::optional<std::string> text = is_analysis ? lab::views::show_view(emitted, source, options, diagnostics)
                                                        : compiler::compile_to_text(source, options, diagnostics);
    report(diagnostics, source);
    if (!text) {
        return exit_status::bad_input;
    }
    file.finish(*text);
    return exit_status::success;
}

} // namespace

Command compile_command() {
    return {
        "",
        "FILE",
        "Compile a program, or show one of its stages.",
        with_compile_options(with_watching_options({
            {"output,o", "OUT",
             "the file to write, or - for standard output; by default FILE with the target's suffix"},
            force_option(),
            {"emit", "STAGE", "stop at this stage and print it, or show this analysis", everything_emitted()},
            {"format", "FORMAT", "how to print it", {format_names.begin(), format_names.end()}},
            {"listing", "", "for MiniC, also print the classic listing: tokens, syntax tree and symbol table"},
            {"assembly,S", "", "accepted, as the contest passes it"},
            {"list-passes", "", "describe the optimiser's passes"},
            {"version", "", "show quadc's version"},
        })),
        {
            "quadc sieve.sy -O2 -o sieve.s",
            "quadc --lang buaa2025 testfile.txt -o mips.txt",
            "quadc sieve.sy --emit quads --trace backpatch",
            "quadc sieve.sy --emit cfg --format svg -o sieve.svg",
            "quadc sieve.sy --emit live",
            "quadc run sieve.sy",
        },
        compile_file,
    };
}

} // namespace quadc::cli
