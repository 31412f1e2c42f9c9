// quadc grammar parse: runs a grammar's tables on inputs, and shows the tree or says which inputs pass.
#include "cli/grammar_options.h"
#include "lab/compiled/compiled.h"
#include "lab/language/load.h"
#include "lab/parse/languages.h"
#include "lab/parse/messages.h"
#include "lab/parse/table_parser.h"
#include "lab/report/parse_report.h"
#include "lab/report/table_report.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

namespace quadc::cli {
namespace {

using Tokenizer = std::function<lab::grammar::Tokens(const Source&, Diagnostics&)>;

Tokenizer choose_tokenizer(const lab::grammar::Grammar& grammar, const Arguments& arguments) {
    const lang::Dialect* dialect =
        arguments.has("lang") ? syntax::find_dialect(arguments.value("lang")) : own_dialect(grammar);
    std::string own_scanner = arguments.value("scanner");
    if (const auto beside = std::filesystem::path(grammar.file).replace_extension(".l");
        own_scanner.empty() && dialect == nullptr && std::filesystem::exists(beside) &&
        lab::language::builds_shared_tree(read_file(grammar.file))) {
        own_scanner = beside;
    }
    if (own_scanner.empty() && dialect == nullptr) {
        return [conventions = conventions_of(grammar)](const Source& input, Diagnostics&) {
            return tokenize(conventions, input);
        };
    }
    const bool is_borrowed = own_scanner.empty();
    if (is_borrowed && dialect->grammar == "nullcat") {
        return [&grammar, conventions = conventions_of(grammar)](const Source& input, Diagnostics& diagnostics) {
            return fitted_to(grammar, conventions, nullcat_tokens(grammar, input, diagnostics), input);
        };
    }
    const std::string file = is_borrowed ? lab::grammar::scanner_file(*dialect).string() : own_scanner;
    return [&grammar, dialect, is_borrowed, conventions = conventions_of(grammar),
            scanner = open_scanner(arguments, file)](const Source& input, Diagnostics& diagnostics) {
        lab::grammar::Tokens tokens = tokenize(grammar, scanner, scan(scanner, input.text()), input, diagnostics);
        if (is_borrowed) {
            tokens = fitted_to(grammar, conventions, tokens, input);
        }
        if (dialect != nullptr) {
            apply_plain_words(*dialect, conventions, input, tokens);
        }
        return tokens;
    };
}

/// What came of one input.
struct ParsedInput {
    lab::grammar::ParseReport report{};
    Diagnostics diagnostics{};
    std::optional<lab::grammar::CompiledRun> run{};
    bool passes = false;
};

class InputParser {
public:
    InputParser(const lab::grammar::Grammar& grammar, const Arguments& arguments)
        : grammar_(grammar), is_traced_(arguments.has("trace")),
          parser_(grammar, arguments.value("method", grammar.is_textbook ? "lalr1" : "lr")) {
        if (arguments.has("compile")) {
            compile_code(arguments);
        } else {
            tokenizer_ = choose_tokenizer(grammar, arguments);
        }
        if (parser_.conflicts() > 0) {
            write_error(
                fmt::format("{}: warning: the table has {}; there the parser shifts, or else takes the earlier rule\n",
                            grammar.file, counted(parser_.conflicts(), "conflict")));
        }
    }

    ParsedInput parse(const Source& input, bool keeps_tree) const {
        check_input_size(input);
        ParsedInput result;
        if (code_) {
            result.run = code_->run(input, lab::grammar::Rivals::Ignored);
        }
        const bool has_failed = code_ && code_->runs_actions() && result.run->status != 0;
        // A grammar with a yylex of its own shows no tokens, so there is only the program's verdict.
        const bool has_tokens = !code_ || scanner_;
        if (has_tokens) {
            const lab::grammar::Tokens tokens = code_ ? compiled_tokens(result.run->trace, input, result.diagnostics)
                                                      : tokenizer_(input, result.diagnostics);
            result.report.tree = parser_.parse(
                {grammar_, input, tokens, result.diagnostics, is_traced_ ? &result.report.steps : nullptr, keeps_tree});
        }
        if (has_failed && !result.diagnostics.has_errors()) {
            result.diagnostics.error({}, lab::grammar::messages::program_failed, result.run->status);
        }
        result.passes = (result.report.tree.root || !has_tokens) && !result.diagnostics.has_errors();
        write_error(result.report.steps.empty() ? "" : lab::grammar::steps_text(result.report.steps));
        return result;
    }

private:
    void compile_code(const Arguments& arguments) {
        const std::filesystem::path beside = std::filesystem::path(grammar_.file).replace_extension(".l");
        const std::string file = arguments.value("scanner", std::filesystem::exists(beside) ? beside.string() : "");
        const bool with_actions = !grammar_.is_textbook && !arguments.has("no-actions");
        if (!file.empty()) {
            scanner_ = open_scanner(arguments, file);
        } else if (!with_actions) {
            throw UsageError("there is nothing to compile; name a .l file with --scanner");
        }
        if (scanner_ && std::ranges::count(scanner_->hooks, "yylex", &lab::grammar::ScanRule::pattern) > 0) {
            throw InputError(
                fmt::format("{} has its own yylex between its rules and the parser, so the parser's tokens "
                            "cannot be traced; `grammar scan --compile` shows those of the rules",
                            file));
        }
        code_.emplace(lab::grammar::BuildRequest{file, grammar_.is_textbook ? "" : grammar_.file, arguments.passed_on},
                      scanner_ ? &*scanner_ : nullptr, &grammar_, with_actions, compiled_seconds(arguments));
    }

    lab::grammar::Tokens compiled_tokens(const lab::grammar::Trace& trace, const Source& input,
                                         Diagnostics& diagnostics) const {
        lab::grammar::Tokens tokens = tokenize(grammar_, *scanner_, trace.scan, input, diagnostics);
        if (!trace.has_ended) {
            lab::grammar::mark_unread_rest(tokens);
        }
        return tokens;
    }

    const lab::grammar::Grammar& grammar_;
    bool is_traced_;
    lab::grammar::TableParser parser_;
    Tokenizer tokenizer_;
    std::optional<lab::grammar::Scanner> scanner_;
    std::optional<lab::grammar::CompiledCode> code_;
};

int show_parse(const lab::grammar::Grammar& grammar, const InputParser& parser, const Source& input,
               const Arguments& arguments) {
    ParsedInput result = parser.parse(input, true);
    const Format format = report_format(arguments);
    if (const std::optional<lab::grammar::CompiledRun>& run = result.run) {
        // Only text can stand on standard output beside the program's own output.
        if (format == Format::Text || arguments.has("output")) {
            write_file("-", run->output);
        } else {
            write_error(run->output);
        }
        write_error(run->errors);
    }
    report(result.diagnostics, input);
    if (result.report.tree.root && arguments.has("derivation")) {
        using lab::grammar::DerivationOrder;
        const bool is_leftmost = arguments.value("derivation") == "leftmost";
        result.report.derivation = derivation_of(grammar, result.report.tree,
                                                 is_leftmost ? DerivationOrder::Leftmost : DerivationOrder::Rightmost);
    }
    if (const std::string text = print(grammar, result.report, input, format); !text.empty()) {
        write_report(arguments, text);
    }
    return result.passes ? exit_status::success : exit_status::bad_input;
}

int check_inputs(const InputParser& parser, const std::vector<std::string>& good, const Arguments& arguments) {
    std::string out;
    int total = 0;
    int as_expected = 0;
    for (const bool must_pass : {true, false}) {
        for (const std::string& place : must_pass ? good : arguments.values("fail")) {
            for (const std::filesystem::path& file : inputs_under(place)) {
                const Source input = Source::load(file);
                const ParsedInput result = parser.parse(input, false);
                const bool passes = result.passes;
                ++total;
                as_expected += passes == must_pass ? 1 : 0;
                if (passes != must_pass) {
                    out += passes ? input.name() + ": accepted, but it must fail\n" : render(result.diagnostics, input);
                }
            }
        }
    }
    write_report(arguments, out + fmt::format("{} of {} as expected\n", as_expected, counted(total, "input")));
    return as_expected == total ? exit_status::success : exit_status::bad_input;
}

int parse_inputs(const Arguments& arguments) {
    if (arguments.operands.empty()) {
        throw UsageError("give a .y or .bnf file and an input");
    }
    const std::vector<std::string>& files = arguments.operands;
    if (files.size() > 2 && files[1].ends_with(".l") && !files[2].ends_with(".l")) {
        throw UsageError(fmt::format("to take the tokens from {0}, write --scanner {0}", files[1]));
    }
    std::vector<std::string> good = arguments.values("pass");
    good.insert(good.begin(), files.begin() + 1, files.end());
    const bool is_batch = arguments.has("pass") || arguments.has("fail") || good.size() > 1 ||
                          (good.size() == 1 && std::filesystem::is_directory(good.front()));
    if ((is_batch || !good.empty()) == arguments.has("text")) {
        throw UsageError("give the input either as files (- is standard input) or after --text");
    }
    if (is_batch && (report_format(arguments) != Format::Text || arguments.has("derivation"))) {
        throw UsageError("--format and --derivation are for a single input");
    }
    check_compile_switches(arguments);
    std::vector<std::filesystem::path> inputs;
    for (const std::vector<std::string>& places : {good, arguments.values("fail")}) {
        for (const std::string& place : places) {
            std::ranges::copy(inputs_under(place), std::back_inserter(inputs));
        }
    }
    check_report_file(arguments, inputs);
    const lab::grammar::Grammar grammar = open_grammar(files.front());
    if (grammar.settings.is_glr) {
        write_error(grammar.file +
                    ": warning: where this GLR parser would split, only Bison's first choice is tried\n");
    }
    const InputParser parser(grammar, arguments);
    if (is_batch) {
        return check_inputs(parser, good, arguments);
    }
    return show_parse(grammar, parser,
                      good.empty() ? Source("--text", arguments.value("text")) : Source::load(good.front()), arguments);
}

} // namespace

Command grammar_parse_command() {
    using lab::grammar::table_names;
    const std::vector<std::string_view> languages = names_of(syntax::dialects(), &lang::Dialect::name);
    return {
        "grammar parse",
        "GRAMMAR INPUT... [-- FLAGS AND SOURCES]",
        "Parse an input with a grammar (.y or .bnf), and show the tree.",
        with_report_options({
            {"text", "TEXT", "parse this instead of a file"},
            {"scanner", "FILE", "take the tokens from this .l file"},
            {"lang", "NAME", "take the tokens from quadc's scanner for a language", languages},
            {"map", "FILE", "with --scanner: as for `grammar scan`"},
            {"pass", "DIR", "inputs that must be accepted (may be repeated)"},
            {"fail", "DIR", "inputs that must be refused (may be repeated)"},
            {"trace", "WHAT", "show the stack, input and action of each step on standard error", {"parse"}},
            {"method", "NAME", "the table to parse with (lr is Bison's own)", {table_names.begin(), table_names.end()}},
            {"derivation", "ORDER", "print a derivation in place of the tree", {"leftmost", "rightmost"}},
            {"compile", "", "build and run the scanner's code and the grammar's actions"},
            {"no-actions", "", "with --compile: run only the scanner's code"},
            {"seconds", "N", "with --compile: how long the code may run on each input (default 10)"},
        }),
        {"quadc grammar parse calc.y --text '1 + 2 * 3' --trace parse",
         "quadc grammar parse calc.y --scanner calc.l input.txt --format svg -o tree.svg",
         "quadc grammar parse calc.y --scanner calc.l --compile --text '1 + 2'",
         "quadc grammar parse expr.bnf --text 'id + id' --derivation leftmost",
         "quadc grammar parse calc.y --pass good --fail bad"},
        parse_inputs};
}

} // namespace quadc::cli
