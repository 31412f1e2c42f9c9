// quadc grammar parse: runs a .y file's tables on inputs, and shows the tree or says which inputs pass.
#include "cli/grammar_options.h"
#include "lab/bison/load.h"
#include "lab/language/load.h"
#include "lab/parse/languages.h"
#include "lab/parse/parse.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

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
        lab::grammar::Tokens tokens = tokenize(grammar, scanner, input, diagnostics);
        if (is_borrowed) {
            tokens = fitted_to(grammar, conventions, tokens, input);
        }
        if (dialect != nullptr) {
            apply_plain_words(*dialect, conventions, input, tokens);
        }
        return tokens;
    };
}

class TableParser {
public:
    TableParser(const lab::grammar::Grammar& grammar, const Arguments& arguments)
        : grammar_(grammar), moves_(grammar), tokenizer_(choose_tokenizer(grammar, arguments)),
          is_predictive_(arguments.value("method") == "ll1"), is_traced_(arguments.has("trace")) {}

    Outline parse(const Source& input, Diagnostics& diagnostics, bool keeps_tree) const {
        check_input_size(input);
        const lab::grammar::Tokens tokens = tokenizer_(input, diagnostics);
        lab::grammar::TextTable steps{{"stack", "input", "action"}};
        const lab::grammar::ParseJob job{grammar_,  input, tokens, diagnostics, is_traced_ ? &steps : nullptr,
                                         keeps_tree};
        Outline tree = is_predictive_ ? parse_ll1(job) : parse_lr(job, moves_);
        write_error(is_traced_ ? lab::grammar::in_columns(steps) : "");
        return tree;
    }

private:
    const lab::grammar::Grammar& grammar_;
    lab::grammar::Moves moves_;
    Tokenizer tokenizer_;
    bool is_predictive_;
    bool is_traced_;
};

int show_parse(const TableParser& parser, const Source& input, const Arguments& arguments) {
    Diagnostics diagnostics;
    const Outline tree = parser.parse(input, diagnostics, true);
    report(diagnostics, input);
    if (tree.root) {
        write_report(arguments, print(tree, input, report_format(arguments)));
    }
    return tree.root && !diagnostics.has_errors() ? exit_status::success : exit_status::bad_input;
}

/// A file, or the files under a folder. A folder of test programs also has their .in and .out files, which are skipped.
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

int check_inputs(const TableParser& parser, const std::vector<std::string>& good, const Arguments& arguments) {
    std::string out;
    int total = 0;
    int as_expected = 0;
    for (const bool must_pass : {true, false}) {
        for (const std::string& place : must_pass ? good : arguments.values("fail")) {
            for (const std::filesystem::path& file : inputs_under(place)) {
                const Source input = Source::load(file);
                Diagnostics diagnostics;
                const bool passes = parser.parse(input, diagnostics, false).root && !diagnostics.has_errors();
                ++total;
                as_expected += passes == must_pass ? 1 : 0;
                if (passes != must_pass) {
                    out += passes ? input.name() + ": accepted, but it must fail\n" : render(diagnostics, input);
                }
            }
        }
    }
    write_report(arguments, out + fmt::format("{} of {} as expected\n", as_expected, counted(total, "input")));
    return as_expected == total ? exit_status::success : exit_status::bad_input;
}

int parse_inputs(const Arguments& arguments) {
    if (arguments.operands.empty()) {
        throw UsageError("give a .y file and an input");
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
    if (is_batch && report_format(arguments) != Format::Text) {
        throw UsageError("--format is for the tree of a single input");
    }
    std::vector<std::filesystem::path> inputs;
    for (const std::vector<std::string>& places : {good, arguments.values("fail")}) {
        for (const std::string& place : places) {
            std::ranges::copy(inputs_under(place), std::back_inserter(inputs));
        }
    }
    check_report_file(arguments, inputs);
    const lab::grammar::Grammar grammar = lab::grammar::load_grammar(Source::load(files.front()));
    if (grammar.settings.is_glr) {
        write_error(grammar.file +
                    ": warning: where this GLR parser would split, only Bison's first choice is tried\n");
    }
    const TableParser parser(grammar, arguments);
    if (is_batch) {
        return check_inputs(parser, good, arguments);
    }
    return show_parse(parser, good.empty() ? Source("--text", arguments.value("text")) : Source::load(good.front()),
                      arguments);
}

} // namespace

Command grammar_parse_command() {
    const std::vector<std::string_view> languages = names_of(syntax::dialects(), &lang::Dialect::name);
    return {"grammar parse",
            "GRAMMAR.y INPUT...",
            "Parse with a Bison grammar without compiling it.",
            with_report_options({
                {"text", "TEXT", "parse this instead of a file"},
                {"scanner", "FILE", "take the tokens from this .l file"},
                {"lang", "NAME", "take the tokens from quadc's scanner for a language", languages},
                {"map", "FILE", "with --scanner: as for `grammar scan`"},
                {"pass", "DIR", "inputs that must be accepted (may be repeated)"},
                {"fail", "DIR", "inputs that must be refused (may be repeated)"},
                {"trace", "WHAT", "show the stack, input and action of each step on standard error", {"parse"}},
                {"method", "NAME", "Bison's tables (the default) or a predictive parser", {"lr", "ll1"}},
            }),
            {"quadc grammar parse calc.y --text '1 + 2 * 3' --trace parse",
             "quadc grammar parse calc.y --scanner calc.l input.txt --format svg -o tree.svg",
             "quadc grammar parse calc.y --pass good --fail bad"},
            parse_inputs};
}

} // namespace quadc::cli
