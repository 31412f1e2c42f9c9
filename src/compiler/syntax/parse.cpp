// Runs a Reader, which is a scanner and a parser, over a file, and gathers its errors.
// For a grammar, `reader.parse` in `build_tree` is Bison's parser, so the next code to read is the .y file's actions.
//
// A generated parser runs once, since its tables can say beforehand whether the file needs repair. A hand-written
// parser has no tables, so it stops at the first error and is run again on the same tokens. Keeping the tokens and
// asking the tables would cost a sixth of the time. So a file of over 1 MiB is first read as if it had no error, and is
// read again only if it has one.
#include "syntax/parse.h"

#include "support/limits.h"
#include "syntax/messages.h"
#include "syntax/token_buffer.h"
#include "syntax/unclosed.h"

#include <unordered_set>

namespace quadc::syntax {
namespace {

/// In a larger file, looking far back for each error's cause would take too long.
constexpr std::size_t largest_explained = 1 << 20;

struct Pass {
    ast::Tree tree{};
    Diagnostics syntax_errors{};
    Diagnostics builder_errors{};
    bool has_failed = false;
    bool needs_repair = false;
};

void build_tree(const Reader& reader, const ScanJob& job, TokenStream& tokens, Pass& pass) {
    ast::Builder builder(pass.tree, job.source, job.dialect, pass.builder_errors);
    // Error recovery throws nodes away, and an action that reports an error need not give a value.
    const auto has_errors = [&] {
        return tokens.has_failed() || tokens.diagnostics().has_errors() || pass.builder_errors.has_errors();
    };
    try {
        reader.parse(tokens, builder);
        if (!has_errors()) {
            builder.finish();
        }
    } catch (const ast::Abandoned&) {
        pass.has_failed = true;
    } catch (const ast::Misuse&) {
        if (!has_errors()) {
            throw;
        }
        pass.has_failed = true;
    }
    pass.has_failed = pass.has_failed || tokens.has_failed();
}

enum class OnError : std::uint8_t { Discard, Stop, Repair };

Pass run_pass(const Reader& reader, TokenBuffer& buffer, OnError on_error, ParseLog* log) {
    if (log != nullptr) {
        log->start();
    }
    Pass pass;
    TokenStream tokens(buffer, pass.syntax_errors, log);
    if (on_error == OnError::Discard) {
        tokens.assume_no_errors();
    } else if (on_error == OnError::Repair) {
        tokens.plan_repairs([&](TokenStream& trial) {
            Pass discarded;
            build_tree(reader, buffer.job(), trial, discarded);
        });
    }
    build_tree(reader, buffer.job(), tokens, pass);
    pass.needs_repair = tokens.has_failed() && !tokens.is_repairing();
    return pass;
}

/// Keeps no tokens, and gives nothing if the file has a syntax error.
std::optional<Pass> parse_if_correct(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                                     ParseLog* log) {
    TokenBuffer buffer(source, dialect, reader.vocabulary, reader.make_scanner);
    Pass pass = run_pass(reader, buffer, OnError::Discard, log);
    return pass.has_failed ? std::nullopt : std::optional(std::move(pass));
}

Pass parse_and_repair(const Source& source, const lang::Dialect& dialect, const Reader& reader, ParseLog* log) {
    TokenBuffer buffer(source, dialect, reader.vocabulary, reader.make_scanner);
    Pass pass = run_pass(reader, buffer, OnError::Stop, log);
    if (pass.needs_repair) {
        pass = run_pass(reader, buffer, OnError::Repair, log);
    }
    if (!pass.syntax_errors.all().empty() && source.text().size() <= largest_explained) {
        const std::vector<Token> tokens = buffer.all();
        Diagnostics explained;
        for (Diagnostic error : pass.syntax_errors.all()) {
            if (explained.all().size() < limits::errors_shown) {
                point_to_cause(error, tokens, reader.vocabulary, source);
            }
            explained.add(std::move(error));
        }
        pass.syntax_errors = std::move(explained);
    }
    return pass;
}

/// A second error on a line is nearly always caused by the first.
void add_first_of_each_line(std::vector<Diagnostic> found, const Source& source, Diagnostics& diagnostics) {
    std::unordered_set<int> lines;
    for (Diagnostic& diagnostic : found) {
        const bool is_always_shown =
            diagnostic.severity != Severity::Error || diagnostic.kind == &messages::from_action;
        if (is_always_shown || lines.insert(source.line_of(diagnostic.range.begin)).second) {
            diagnostics.add(std::move(diagnostic));
        }
    }
}

} // namespace

std::vector<Token> scan(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                        Diagnostics& diagnostics) {
    TokenBuffer buffer(source, dialect, reader.vocabulary, reader.make_scanner);
    std::vector<Token> tokens = buffer.all();
    add_first_of_each_line(buffer.errors(), source, diagnostics);
    return tokens;
}

std::optional<ast::Tree> parse(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                               Diagnostics& diagnostics, ParseLog* log) {
    std::optional<Pass> pass;
    if (source.text().size() > largest_explained) {
        pass = parse_if_correct(source, dialect, reader, log);
    }
    if (!pass) {
        pass = parse_and_repair(source, dialect, reader, log);
    }
    std::vector<Diagnostic> found = pass->syntax_errors.all();
    found.insert(found.end(), pass->builder_errors.all().begin(), pass->builder_errors.all().end());
    add_first_of_each_line(std::move(found), source, diagnostics);
    if (pass->has_failed || pass->syntax_errors.error_count() >= most_syntax_errors) {
        return std::nullopt;
    }
    return std::move(pass->tree);
}

bool is_well_formed(const Source& source, const lang::Dialect& dialect, const Reader& reader) {
    TokenBuffer buffer(source, dialect, reader.vocabulary, reader.make_scanner);
    const Pass pass = run_pass(reader, buffer, OnError::Stop, nullptr);
    return !pass.has_failed && !pass.syntax_errors.has_errors() && !pass.builder_errors.has_errors() &&
           !pass.tree.program.empty();
}

} // namespace quadc::syntax
