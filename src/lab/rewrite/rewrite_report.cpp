// The result is read back from its own text, so what is said of it holds for the file that the user gets.
#include "lab/rewrite/rewrite_report.h"

#include "lab/bison/load.h"
#include "lab/textbook/bnf.h"
#include "support/json.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

std::vector<std::string> lines_of(const Grammar& grammar, const Productions& productions) {
    return transformed(productions, grammar.is_textbook ? bnf_text : bison_text);
}

std::string token_declarations(const Grammar& grammar) {
    std::string text;
    for (const SymbolId token : grammar.used_tokens()) {
        const Symbol& symbol = grammar.symbols[token];
        const bool is_own_end = token == end_token && !symbol.identifier.empty();
        if ((token > error_token && !symbol.identifier.empty()) || is_own_end) {
            text += fmt::format("%token {}{}{}\n", symbol.identifier, is_own_end ? " 0" : "",
                                symbol.name == symbol.identifier ? "" : " " + symbol.name);
        }
    }
    return text + "%%\n";
}

/// What the new file lacks that the old one had.
std::vector<std::string> omissions(const Grammar& grammar) {
    std::vector<std::string> notes;
    if (!grammar.is_textbook) {
        notes.emplace_back("Actions, types and the rules that have `error` are left out.");
    }
    if (std::ranges::any_of(grammar.states, [](const State& state) { return !state.resolutions.empty(); })) {
        notes.emplace_back("Precedence declarations are left out, so the conflicts that they resolved return.");
    }
    return notes;
}

std::string comment(std::string_view text) {
    return "// " + printable(text) + "\n";
}

} // namespace

RewriteReport rewrite_report(const Grammar& grammar) {
    Rewriting rewriting = rewrite_for_top_down(grammar);
    const Source file(grammar.file, fmt::format("{}{}\n", grammar.is_textbook ? "" : token_declarations(grammar),
                                                fmt::join(lines_of(grammar, rewriting.result), "\n")));
    Grammar result = grammar.is_textbook ? load_productions(read_bnf(file), file.name()) : load_grammar(file);
    for (Rule& rule : result.rules) {
        rule.line = 0; // the steps will stand above the rules, and move them
    }
    return {std::move(rewriting), std::string(file.text()), ll1_membership(result, Sets(result))};
}

std::string rewrite_text(const Grammar& grammar, const RewriteReport& report) {
    std::string out = report.rewriting.steps.empty() ? comment("There is no left recursion and no common prefix.") : "";
    int number = 0;
    for (const RewriteStep& step : report.rewriting.steps) {
        out += comment(fmt::format("{}. {}", ++number, step.description));
        for (const std::string& line : lines_of(grammar, step.before)) {
            out += comment("   old: " + line);
        }
        for (const std::string& line : lines_of(grammar, step.after)) {
            out += comment("   new: " + line);
        }
    }
    out += joined(omissions(grammar), "", comment);
    out += comment(report.ll1.holds() ? "The result is LL(1)." : "The result is not LL(1): " + report.ll1.reason + ".");
    for (const std::string& rule : report.ll1.rules) {
        out += comment("   " + rule);
    }
    return out + "\n" + report.file_text;
}

std::string rewrite_json(const Grammar& grammar, const RewriteReport& report) {
    const auto step_json = [&](const RewriteStep& step) {
        return Json{{"description", step.description},
                    {"before", lines_of(grammar, step.before)},
                    {"after", lines_of(grammar, step.after)}};
    };
    const auto production_json = [](const Production& production) {
        return Json{{"left", production.left},
                    {"alternatives", transformed(production.alternatives, &Alternative::symbols)}};
    };
    return json_text({{"steps", transformed(report.rewriting.steps, step_json)},
                      {"productions", transformed(report.rewriting.result, production_json)},
                      {"text", report.file_text},
                      {"notes", omissions(grammar)},
                      {"ll1", report.ll1.holds()},
                      {"reason", report.ll1.reason}});
}

} // namespace quadc::lab::grammar
