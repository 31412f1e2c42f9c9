// Gives each stage of the front end what it needs. The work is done in syntax/, sema/ and lower/.
#include "compiler/front_end.h"

#include "compiler/debug_info.h"
#include "lower/code_checks.h"
#include "lower/lower.h"
#include "sema/analyse.h"
#include "sema/messages.h"
#include "sema/open_points.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"
#include "syntax/parse_events.h"
#include "warnings/warnings.h"

#include <algorithm>
#include <unordered_set>

namespace quadc::compiler {
namespace {

const lang::Dialect& dialect_of(const Options& options) {
    return *syntax::find_dialect(options.language);
}

/// The file that the settings name; or else the prelude.sy beside the grammar, or quadc's own.
std::filesystem::path helpers_file(const lang::Dialect& dialect) {
    const std::filesystem::path folder = syntax::language_of(dialect).grammar_file().parent_path();
    if (!dialect.helpers.empty()) {
        return folder / dialect.helpers;
    }
    return std::filesystem::exists(folder / "prelude.sy") ? folder / "prelude.sy" : resource_path("grammar/prelude.sy");
}

std::unique_ptr<Prelude> read_prelude(const lang::Dialect& dialect) {
    const Source source = Source::load(helpers_file(dialect));
    const Options options{.language = "library", .target = "quads"};
    Diagnostics diagnostics;
    std::optional<Program> program = parse(source, options, diagnostics);
    if (program) {
        analyse(*program, source, options, diagnostics);
    }
    if (!program || diagnostics.has_errors()) {
        throw InputError("the grammar's helpers do not compile:\n" + render(diagnostics, source));
    }
    ir::Module module = lower::lower(program->tree, source, dialect_of(options));
    return std::make_unique<Prelude>(Prelude{std::move(program->tree), std::move(module)});
}

/// Reports a wrong call of the builder at its line of the .y file. A loaded grammar was compiled under another name.
[[noreturn]] void blame_grammar(const ast::Misuse& misuse, const syntax::Language& language) {
    if (misuse.line > 0 && !misuse.file.ends_with(".y")) {
        throw misuse;
    }
    const Source grammar = Source::load(language.grammar_file());
    if (misuse.line == 0 || misuse.line > grammar.line_count()) {
        throw InputError(fmt::format("{}: {}", grammar.name(), misuse.text));
    }
    throw InputError(fmt::format("{}:{}: {}\n{:5} | {}", grammar.name(), misuse.line, misuse.text, misuse.line,
                                 printable(grammar.line_text(misuse.line))));
}

std::optional<Program> read_code(const syntax::CodeReader& reader, const Source& source, const Options& options,
                                 Diagnostics& diagnostics) {
    Diagnostics found;
    std::optional<ir::Module> code = reader.read(source, found);
    for (Diagnostic diagnostic : found.all()) {
        if (options.check && std::ranges::count(reader.doubts, diagnostic.kind) > 0) {
            diagnostic.severity = Severity::Error;
        }
        diagnostics.add(std::move(diagnostic));
    }
    return code ? std::optional(Program{.code = std::move(code)}) : std::nullopt;
}

} // namespace

std::optional<Program> parse(const Source& source, const Options& options, Diagnostics& diagnostics,
                             syntax::ParseLog* log) {
    const lang::Dialect& dialect = dialect_of(options);
    if (const syntax::Language& language = syntax::language_of(dialect); language.is_code()) {
        return read_code(language.code_reader, source, options, diagnostics);
    }
    const syntax::Reader& reader = reader_for(options);
    syntax::ParseLog traced;
    if (log == nullptr && options.parse_trace) {
        log = &traced;
    }
    std::optional<ast::Tree> tree;
    try {
        tree = syntax::parse(source, dialect, reader, diagnostics, log);
    } catch (const ast::Misuse& misuse) {
        blame_grammar(misuse, syntax::language_of(dialect));
    }
    if (options.parse_trace) {
        syntax::replay(*log, reader.vocabulary, source, options.parse_trace);
    }
    return tree ? std::optional(Program{.tree = std::move(*tree)}) : std::nullopt;
}

void analyse(Program& program, const Source& source, const Options& options, Diagnostics& diagnostics) {
    if (program.code) {
        return;
    }
    if (program.tree.calls_helpers) {
        program.prelude = read_prelude(dialect_of(options));
    }
    Diagnostics found;
    sema::analyse(program.tree, dialect_of(options), found, program.prelude ? &program.prelude->tree : nullptr);
    if (options.check && !found.has_errors() && !diagnostics.has_errors()) {
        sema::refuse_open_points(program.tree, source, dialect_of(options), found);
    }

    std::unordered_set<int> repaired_lines;
    for (const Diagnostic& earlier : diagnostics.all()) {
        if (earlier.severity == Severity::Error) {
            repaired_lines.insert(source.line_of(earlier.range.begin));
        }
    }
    for (Diagnostic diagnostic : found.all()) {
        if (options.check && diagnostic.kind == &sema::messages::constant_overflow) {
            diagnostic.severity = Severity::Error; // no run will meet it, since constants are worked out here
        }
        if (!repaired_lines.contains(source.line_of(diagnostic.range.begin))) {
            diagnostics.add(std::move(diagnostic));
        }
    }
}

ir::Module lower(Program program, const Source& source, const Options& options, Diagnostics* diagnostics) {
    if (program.code) {
        if (options.check) {
            lower::add_code_checks(*program.code, syntax::language_of(dialect_of(options)).code_reader.partial_ops);
        }
        return std::move(*program.code);
    }
    const ir::Module* helpers = program.prelude ? &program.prelude->module : nullptr;
    lower::Options lowering{helpers, options.backpatch_trace, options.check};
    ast::Tree* tree = &program.tree;
    if (options.debug_info != nullptr) {
        options.debug_info->tree = std::move(program.tree);
        tree = &options.debug_info->tree;
        lowering.homes = &options.debug_info->homes;
    }
    ir::Module quads = lower::lower(*tree, source, dialect_of(options), lowering);
    // A checked run keeps every variable in memory, and it finds these mistakes itself as they happen.
    if (diagnostics != nullptr && options.warnings >= Warnings::Certain && !options.check) {
        const auto level = options.warnings == Warnings::All ? warnings::Level::All : warnings::Level::Certain;
        warnings::report_warnings({*tree, quads, source, dialect_of(options), level, *diagnostics});
    }
    return quads;
}

void apply_warning_options(const Options& options, Diagnostics& diagnostics) {
    if (options.warnings != Warnings::None && !options.warnings_are_errors) {
        return;
    }
    Diagnostics kept;
    kept.advise(diagnostics.advice());
    for (Diagnostic diagnostic : diagnostics.all()) {
        if (diagnostic.severity == Severity::Warning && options.warnings == Warnings::None) {
            continue;
        }
        if (diagnostic.severity == Severity::Warning) {
            diagnostic.severity = Severity::Error;
            diagnostic.text += " [-Werror]";
        }
        kept.add(std::move(diagnostic));
    }
    diagnostics = std::move(kept);
}

const syntax::Reader& reader_for(const Options& options) {
    const lang::Dialect& dialect = dialect_of(options);
    const syntax::Language& language = syntax::language_of(dialect);
    if (language.generated == nullptr) {
        throw UsageError("a file of intermediate code has no earlier stage: use --emit quads, cfg or asm");
    }
    if (options.parser == ParserKind::Handwritten && language.handwritten == nullptr) {
        throw UsageError(fmt::format("{} has no hand-written parser", dialect.name));
    }
    return options.parser == ParserKind::Handwritten ? *language.handwritten : *language.generated;
}

std::vector<syntax::Token> scan(const Source& source, const Options& options, Diagnostics& diagnostics) {
    return syntax::scan(source, dialect_of(options), reader_for(options), diagnostics);
}

} // namespace quadc::compiler
