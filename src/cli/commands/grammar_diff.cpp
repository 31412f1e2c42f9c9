// quadc grammar diff: what an edit to a .y or .l file did.
#include "cli/grammar_options.h"
#include "cli/overwrite.h"
#include "lab/diff/diff.h"
#include "support/failure.h"
#include "support/files.h"

#include <optional>

namespace quadc::cli {
namespace {

/// Nothing if the name does not tell. It may have a second suffix, as in calc.y.orig.
std::optional<bool> names_scanner(std::filesystem::path file) {
    for (; file.has_extension(); file = file.stem()) {
        const std::string suffix = file.extension();
        if (suffix == ".l" || suffix == ".ll" || suffix == ".lex" || suffix == ".flex" || suffix == ".lpp") {
            return true;
        }
        if (is_grammar_name(file)) {
            return false;
        }
    }
    return std::nullopt;
}

int diff_files(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands;
    if (files.size() != 2) {
        throw UsageError("give the old file and the new one");
    }
    const std::optional<bool> is_scanner = names_scanner(files[0]) ? names_scanner(files[0]) : names_scanner(files[1]);
    if (!is_scanner || names_scanner(files[1]) == !*is_scanner) {
        throw UsageError("give two grammars (.y or .bnf) or two scanners (.l)");
    }
    check_report_file(arguments);
    const lab::grammar::SearchLimits limits{arguments.number("length", 8, 100),
                                            static_cast<double>(arguments.number("seconds", 10))};
    lab::grammar::Comparison comparison;
    if (*is_scanner) {
        const auto open = [&](const std::string& file) {
            const std::filesystem::path map = arguments.value("map");
            return lab::grammar::load_scanner(Source::load(file), map, lab::grammar::MapUse::Shared);
        };
        const lab::grammar::Scanner older = open(files[0]);
        comparison = compare_scanners(older, open(files[1]), limits.seconds);
    } else {
        const lab::grammar::Grammar older = open_grammar(files[0]);
        comparison = compare_grammars(older, open_grammar(files[1]), limits);
    }
    write_report(arguments, comparison.report);
    return comparison.differs ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command grammar_diff_command() {
    return {"grammar diff",
            "OLD NEW",
            "Find an input that two grammars, or two scanners, treat differently.",
            {
                {"length", "N", "try every sentence of up to N tokens (default 8)"},
                {"seconds", "N", "search for at most this long (default 10)"},
                {"map", "FILE", "for scanners: as for `grammar scan`"},
                output_file_option(),
                force_option(),
            },
            {"quadc grammar diff old.y calc.y", "quadc grammar diff <(git show HEAD:calc.l) calc.l"},
            diff_files};
}

} // namespace quadc::cli
