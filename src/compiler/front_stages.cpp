// Calls the stages of the front end with what each needs.
#include "compiler/front_stages.h"

#include "lower/lower.h"
#include "sema/analyse.h"
#include "sema/messages.h"
#include "support/failure.h"
#include "support/files.h"
#include "syntax/handwritten/readers.h"
#include "syntax/parse_events.h"

#include <unordered_set>

namespace quadc::compiler {

syntax::Reader reader_for(const Options& options) {
    const lang::Grammar grammar = lang::find_dialect(options.language)->grammar;
    return options.parser == ParserKind::Handwritten ? syntax::handwritten_reader(grammar)
                                                     : syntax::generated_reader(grammar);
}

FrontStages::FrontStages(const Source& source, const Options& options, Diagnostics& diagnostics)
    : source_(source), options_(options), diagnostics_(diagnostics), dialect_(*lang::find_dialect(options.language)),
      reader_(reader_for(options)) {}

std::vector<syntax::Token> FrontStages::scan() {
    return syntax::scan(source_, dialect_, reader_, diagnostics_);
}

std::optional<ast::Tree> FrontStages::parse(syntax::ParseLog* log) {
    syntax::ParseLog traced;
    if (log == nullptr && options_.parse_trace) {
        log = &traced;
    }
    std::optional<ast::Tree> tree = syntax::parse(source_, dialect_, reader_, diagnostics_, log);
    if (options_.parse_trace) {
        syntax::replay(*log, vocabulary(), source_, options_.parse_trace);
    }
    return tree;
}

void FrontStages::analyse(ast::Tree& tree) {
    if (tree.calls_helpers) {
        prelude_ = read_prelude();
    }
    Diagnostics found;
    sema::analyse(tree, dialect_, found, prelude_ ? &prelude_->tree : nullptr);

    std::unordered_set<int> repaired_lines;
    for (const Diagnostic& earlier : diagnostics_.all()) {
        if (earlier.severity == Severity::Error) {
            repaired_lines.insert(source_.line_of(earlier.range.begin));
        }
    }
    for (Diagnostic diagnostic : found.all()) {
        if (options_.check && diagnostic.kind == &sema::messages::constant_overflow) {
            diagnostic.severity = Severity::Error; // no run will meet it, since constants are worked out here
        }
        if (!repaired_lines.contains(source_.line_of(diagnostic.range.begin))) {
            diagnostics_.add(std::move(diagnostic));
        }
    }
}

std::optional<ast::Tree> FrontStages::typed_tree() {
    std::optional<ast::Tree> tree = parse();
    if (tree) {
        analyse(*tree);
    }
    return diagnostics_.has_errors() ? std::nullopt : std::move(tree);
}

ir::Module FrontStages::lower(const ast::Tree& tree) const {
    return lower::lower(tree, source_, dialect_,
                        {prelude_ ? &prelude_->module : nullptr, options_.backpatch_trace, options_.check});
}

FrontStages::Prelude FrontStages::read_prelude() {
    const Source source("grammar/prelude.sy", read_file(resource_path("grammar/prelude.sy")));
    const Options options{.language = "library", .target = "quads"};
    Diagnostics diagnostics;
    FrontStages stages(source, options, diagnostics);
    std::optional<ast::Tree> tree = stages.parse();
    if (tree && tree->calls_helpers) {
        throw InputError("grammar/prelude.sy cannot use an operator that calls one of its helpers; call it by name");
    }
    if (tree) {
        stages.analyse(*tree);
    }
    if (diagnostics.has_errors()) {
        throw InputError("the grammar's helpers do not compile:\n" + render(diagnostics, source));
    }
    ir::Module module = stages.lower(*tree);
    return {std::move(*tree), std::move(module)};
}

} // namespace quadc::compiler
