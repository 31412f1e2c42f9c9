// From the words of a command line to compiler::Options.
#include "cli/compile_options.h"

#include "compiler/compile.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::cli {
namespace {

constexpr std::string_view jvm_target = "jvm";

std::vector<Option> joined(std::vector<Option> first, std::vector<Option> second) {
    first.insert(first.end(), std::move_iterator(second.begin()), std::move_iterator(second.end()));
    return first;
}

/// All the dialects, or those of the grammar that --grammar names.
std::vector<const lang::Dialect*> dialects_on_offer(const Arguments& arguments) {
    if (arguments.has("grammar")) {
        return lab::language::load_language(arguments.value("grammar"), read_conflict_option(arguments));
    }
    std::vector<const lang::Dialect*> all;
    for (const lang::Dialect& dialect : syntax::dialects()) {
        if (syntax::find_dialect(dialect.name) == &dialect) { // it is not hidden
            all.push_back(&dialect);
        }
    }
    return all;
}

const lang::Dialect& named_dialect(const std::string& name, const std::vector<const lang::Dialect*>& offered) {
    std::vector<std::string_view> names;
    for (const lang::Dialect* dialect : offered) {
        if (dialect->name == name) {
            return *dialect;
        }
        names.push_back(dialect->name);
    }
    throw UsageError(
        fmt::format("--lang takes one of {}, not '{}'{}", fmt::join(names, ", "), name, did_you_mean(name, names)));
}

const lang::Dialect& choose_dialect(const Arguments& arguments, const std::filesystem::path& file) {
    const std::vector<const lang::Dialect*> offered = dialects_on_offer(arguments);
    if (arguments.has("lang")) {
        return named_dialect(arguments.value("lang"), offered);
    }
    const std::string suffix = file == "-" ? ".sy" : lower_case(file.extension().string());
    const lang::Dialect* usual = syntax::dialect_for_suffix(suffix);
    if (std::ranges::count(offered, usual) > 0) {
        return *usual;
    }
    if (arguments.has("grammar")) {
        return *offered.front();
    }
    read_file(file, 1); // that it cannot be read matters more than its suffix
    throw UsageError(
        fmt::format("cannot tell the language of {} from its suffix; name it with --lang or --grammar", file.string()));
}

/// The values of an option that may be repeated, and may hold several with commas between.
std::vector<std::string> listed(const Arguments& arguments, std::string_view name, char separator = ',') {
    std::vector<std::string> items;
    for (const std::string& value : arguments.values(name)) {
        for (const std::string_view item : split(value, separator)) {
            if (!trimmed(item).empty()) {
                items.emplace_back(trimmed(item));
            }
        }
    }
    return items;
}

Trace trace_if_asked(const Arguments& arguments, std::string_view what) {
    if (std::ranges::count(arguments.values("trace"), what) == 0) {
        return {};
    }
    return [](const TraceStep& step) { write_error(step.text + "\n"); };
}

opt::Options read_optimiser_options(const Arguments& arguments) {
    opt::Options options;
    options.passes = listed(arguments, "passes");
    options.disabled = listed(arguments, "disable-pass");
    options.print_after = listed(arguments, "print-after");
    options.print_difference = arguments.has("print-changes");
    if (options.print_difference && options.print_after.empty()) {
        options.print_after = {"all"};
    }
    options.print = write_error;
    options.trace = trace_if_asked(arguments, "passes");
    options.time_passes = arguments.has("time-passes");
    return options;
}

} // namespace

std::vector<Option> with_compile_options(std::vector<Option> more) {
    const std::vector<std::string_view> languages = names_of(syntax::dialects(), &lang::Dialect::name);
    std::vector<std::string_view> targets = compiler::target_names();
    targets.push_back(jvm_target);
    return joined(
        {
            {"lang", "LANGUAGE", "the language, if the file's suffix does not tell", languages, true},
            {"grammar", "NAME.y", "your own language: this grammar, and the NAME.l beside it"},
            conflict_option(),
            {"target", "TARGET", "the machine, if not the language's usual one", targets},
            {"march",
             "ARCH",
             "the RISC-V architecture, also typed -march=ARCH as in gcc; for example",
             {"rv64gc", "rv64gc_zba_zbb", "rv32im", "rv32im_zba_zbb"},
             true,
             true},
            {"mabi", "ABI", "as in gcc, but it must be the target's own", {"lp64d", "ilp32"}, true, true},
            {"mtune", "CORE", "accepted as in gcc, and ignored", {}, false, true},
            {"optimise,O",
             "LEVEL",
             "-O0 is the textbook translation, -O1 cleans up, -O2 does everything",
             {"0", "1", "2"}},
            {"weights",
             "YEAR",
             "whose weights give the FinalCycle of MIPS code, and guide its optimisation",
             {"2023", "2024", "2025", "2026"}},
            {"warn,W",
             "WHAT",
             "-Wall adds the warnings that are not certain; -Werror makes every warning an error",
             {"all", "error"}},
            {"no-warnings,w", "", "give no warnings"},
            {"parser", "KIND", "which parser reads the program", {"generated", "handwritten"}},
        },
        std::move(more));
}

std::vector<Option> with_watching_options(std::vector<Option> more) {
    return joined(
        {
            {"trace", "WHAT", "show a stage at work, on standard error", {"parse", "backpatch", "passes"}},
            {"passes", "A,B,C", "run just these passes, in this order"},
            {"disable-pass", "PASS", "never run this pass"},
            {"print-after", "PASS", "show the quadruples whenever this pass, or 'all', changes them"},
            {"print-changes", "", "show only the lines that a pass changed"},
            {"remarks", "", "say at each source line what the optimiser did, or why it did not"},
            {"time-passes", "", "show where the optimiser's time goes"},
            {"verify", "", "check the quadruples after every pass, the register allocation and the schedule"},
            {"classpath", "JAR:DIR", "where NullCat finds classes beyond the JDK's"},
        },
        std::move(more));
}

compiler::Options read_compile_options(const Arguments& arguments, const std::filesystem::path& file) {
    const lang::Dialect& dialect = choose_dialect(arguments, file);
    compiler::Options options;
    options.language = dialect.name;
    options.target = arguments.value("target", dialect.default_target);
    if (arguments.has("march")) {
        options.architecture = read_architecture(arguments);
        options.target = options.architecture.target;
    }
    check_abi(arguments, options.target);
    if (is_for_jvm(options) != (dialect.default_target == jvm_target)) {
        throw UsageError(
            fmt::format("{} does not compile for {}: the JVM is NullCat's only target, and NullCat's alone",
                        options.language, options.target));
    }
    options.level = static_cast<int>(arguments.number("optimise", 0));
    options.weights = static_cast<int>(arguments.number("weights", 0));
    if (arguments.value("parser") == "handwritten") {
        options.parser = compiler::ParserKind::Handwritten;
    }
    const std::vector<std::string> warn = arguments.values("warn");
    options.warnings = arguments.has("no-warnings")          ? compiler::Warnings::None
                       : std::ranges::count(warn, "all") > 0 ? compiler::Warnings::All
                                                             : compiler::Warnings::Certain;
    options.warnings_are_errors = std::ranges::count(warn, "error") > 0;
    options.verify = arguments.has("verify");
    options.parse_trace = trace_if_asked(arguments, "parse");
    options.backpatch_trace = trace_if_asked(arguments, "backpatch");
    options.optimiser = read_optimiser_options(arguments);
    return options;
}

target::Architecture read_architecture(const Arguments& arguments) {
    target::Architecture architecture = target::architecture_named(arguments.value("march"));
    if (arguments.value("target", architecture.target) != architecture.target) {
        throw UsageError(fmt::format("-march={} is for the target {}, not for {}", arguments.value("march"),
                                     architecture.target, arguments.value("target")));
    }
    return architecture;
}

void check_abi(const Arguments& arguments, std::string_view target) {
    const std::string abi = arguments.value("mabi");
    const bool is_the_targets = (target == "riscv64" && abi == "lp64d") || (target == "riscv32" && abi == "ilp32");
    if (arguments.has("mabi") && !is_the_targets) {
        throw UsageError(
            fmt::format("-mabi={} does not go with the target {}; quadc has only lp64d on riscv64 and ilp32 on riscv32",
                        printable(abi), target));
    }
}

bool names_target(const Arguments& arguments) {
    return arguments.has("target") || arguments.has("march");
}

bool names_language(const Arguments& arguments) {
    return arguments.has("lang") || arguments.has("grammar");
}

Option conflict_option() {
    return {"allow-conflicts", "", "build your grammar although it has conflicts"};
}

lab::language::Conflicts read_conflict_option(const Arguments& arguments) {
    return arguments.has("allow-conflicts") ? lab::language::Conflicts::Allow : lab::language::Conflicts::Refuse;
}

void attach_remarks(compiler::Options& options, const Arguments& arguments, const Source& source) {
    if (!arguments.has("remarks")) {
        return;
    }
    if (!arguments.has("optimise") && options.level == 0 && options.optimiser.passes.empty()) {
        write_error("note: the optimiser is off, so --remarks has nothing to report; add -O1 or -O2\n");
    }
    options.optimiser.remark = [&source](const opt::Remark& remark) {
        write_error(opt::describe_remark(remark, source));
    };
}

std::filesystem::path output_path(const Arguments& arguments, std::string_view suffix) {
    std::filesystem::path input = arguments.operands.front();
    if (arguments.has("output") || suffix.empty() || input == "-") {
        return arguments.value("output", "-");
    }
    return input.replace_extension(suffix);
}

std::vector<std::string_view> language_names(bool (*is_wanted)(const lang::Dialect&)) {
    return names_of(filtered(syntax::dialects(), is_wanted), &lang::Dialect::name);
}

bool has_generated_parser(const lang::Dialect& dialect) {
    return syntax::language_of(dialect).generated != nullptr;
}

bool has_two_parsers(const lang::Dialect& dialect) {
    return syntax::language_of(dialect).handwritten != nullptr;
}

bool is_for_jvm(const compiler::Options& options) {
    return options.target == jvm_target;
}

nullcat::JvmJob read_jvm_job(const Arguments& arguments, const compiler::Options& options) {
    const std::vector<std::string> class_path = listed(arguments, "classpath", ':');
    return {.sources = {arguments.operands.begin(), arguments.operands.end()},
            .options = options,
            .class_path = {class_path.begin(), class_path.end()},
            .lists_bytecode = arguments.value("emit") == "asm",
            .arguments = arguments.passed_on};
}

} // namespace quadc::cli
