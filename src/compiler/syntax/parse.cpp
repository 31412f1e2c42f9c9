// A correct file is parsed once, quickly. One with errors is parsed again carefully, with repairs.
//
// An error in the middle of a line may be the fault of the line before: `return` without its `;` swallows the `x` of a
// following `x = 1;`. So a third pass ends the statement before each such line, and a fourth undoes that wherever it
// did not help.
#include "syntax/parse.h"

#include "support/limits.h"
#include "syntax/unclosed.h"

#include <unordered_set>

namespace quadc::syntax {
namespace {

/// In a larger file, looking far back for each error's cause would take too long.
constexpr std::size_t largest_explained = 1 << 20;

struct Pass {
    ast::Tree tree{};
    ParseLog log{};
    Diagnostics syntax_errors{};
    Diagnostics builder_errors{};
    std::set<Offset> suspects{};
    bool has_failed = false;
    bool is_abandoned = false;
};

struct ParseJob {
    const Source& source;
    const lang::Dialect& dialect;
    const Reader& reader;
    bool wants_log = false;

    Pass run(const Mending& mending) const {
        Pass pass;
        const ScanJob job{source, dialect, reader.vocabulary, pass.syntax_errors};
        const std::unique_ptr<Scanner> scanner = reader.make_scanner(job);
        TokenStream tokens(*scanner, job, mending, wants_log ? &pass.log : nullptr);
        ast::Builder builder(pass.tree, source, dialect, pass.builder_errors);
        try {
            reader.parse(tokens, builder);
        } catch (const ast::Abandoned&) {
            pass.is_abandoned = true;
        }
        pass.has_failed = tokens.has_failed();
        pass.suspects = tokens.suspects();
        return pass;
    }

    Pass run_until_settled() const {
        if (!wants_log) {
            if (Pass quick = run({}); !quick.has_failed) {
                return quick;
            }
        }
        Pass plain = run({.is_careful = true});
        if (plain.suspects.empty()) {
            return plain;
        }
        Mending mending{true, plain.suspects};
        Pass broken = run(mending);
        if (std::erase_if(mending.breaks, [&](Offset start) { return broken.suspects.contains(start); }) == 0) {
            return broken;
        }
        return mending.breaks.empty() ? std::move(plain) : run(mending);
    }
};

/// A second error on a line is nearly always the first one's doing.
void add_first_of_each_line(std::vector<Diagnostic> found, const Source& source, Diagnostics& diagnostics) {
    std::unordered_set<int> lines;
    for (Diagnostic& diagnostic : found) {
        if (diagnostic.severity != Severity::Error || lines.insert(source.line_of(diagnostic.range.begin)).second) {
            diagnostics.add(std::move(diagnostic));
        }
    }
}

} // namespace

std::vector<Token> scan(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                        Diagnostics& diagnostics) {
    Diagnostics found;
    const std::unique_ptr<Scanner> scanner = reader.make_scanner({source, dialect, reader.vocabulary, found});
    std::vector<Token> tokens;
    for (Token token = scanner->next(); token.kind != end_token; token = scanner->next()) {
        tokens.push_back(token);
    }
    add_first_of_each_line(found.all(), source, diagnostics);
    return tokens;
}

std::optional<ast::Tree> parse(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                               Diagnostics& diagnostics, ParseLog* log) {
    Pass pass = ParseJob{source, dialect, reader, log != nullptr}.run_until_settled();
    std::vector<Diagnostic> found = pass.syntax_errors.all();
    if (!found.empty() && source.text().size() <= largest_explained) {
        Diagnostics reported_already;
        const std::vector<Token> tokens = scan(source, dialect, reader, reported_already);
        for (Diagnostic& error : std::span(found).first(std::min(found.size(), limits::errors_shown))) {
            point_to_cause(error, tokens, reader.vocabulary, source);
        }
    }
    found.insert(found.end(), pass.builder_errors.all().begin(), pass.builder_errors.all().end());
    add_first_of_each_line(std::move(found), source, diagnostics);
    if (log != nullptr) {
        *log = std::move(pass.log);
    }
    if (pass.has_failed || pass.is_abandoned || pass.syntax_errors.error_count() >= most_syntax_errors) {
        return std::nullopt;
    }
    return std::move(pass.tree);
}

bool is_well_formed(const Source& source, const lang::Dialect& dialect, const Reader& reader) {
    const Pass pass = ParseJob{source, dialect, reader}.run({});
    return !pass.has_failed && !pass.syntax_errors.has_errors() && !pass.builder_errors.has_errors() &&
           !pass.tree.program.empty();
}

} // namespace quadc::syntax
