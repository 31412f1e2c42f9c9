// For tests that start from source text or from a syntax tree. Only this file calls a parser.
#pragma once

#include "ir/verifier.h"
#include "lower/lower.h"
#include "lower/monitor.h"
#include "opt/pipeline.h"
#include "quads.h"
#include "sema/analyse.h"
#include "syntax/languages.h"
#include "syntax/parse.h"

namespace quadc::testing {

/// A program on its way through the front end.
struct TestProgram {
    Source source;
    lang::Dialect dialect;
    Diagnostics diagnostics{};
    ast::Tree tree{};

    /// Each diagnostic on a line of its own, without its place.
    std::string messages() const {
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics.all()) {
            text += (text.empty() ? "" : "\n") + diagnostic.text;
        }
        return text;
    }

    ir::Module lowered(const lower::Options& options = {}) const {
        INFO(render(diagnostics, source));
        REQUIRE_FALSE(diagnostics.has_errors());
        ir::Module module = lower::lower(tree, source, dialect, options);
        ir::verify(module, "lowering");
        return module;
    }

    /// What the program prints, then "|" and its exit status. It must be the same at -O0 and -O2.
    std::string run(const std::string& input = "") const {
        ir::Module module = lowered();
        std::string unoptimised = outcome(module, input);
        opt::optimise(module, {.level = 2, .verify = true});
        CHECK(outcome(module, input) == unoptimised);
        return unoptimised;
    }

    /// The same under `run --check`, where a fault's message may stand in place of the status.
    std::string run_checked(const std::string& input = "") const {
        const ir::Module module = lowered({.is_checked = true});
        Console console(input);
        const ir::Execution execution =
            ir::interpret(module, console, {.max_steps = 50'000'000, .on_external = lower::monitor_for(module)});
        return console.output() + "|" + (execution.fault ? execution.fault->text : std::to_string(execution.status));
    }
};

inline TestProgram parsed(std::string text, std::string_view language = "sysy") {
    TestProgram program{Source("test", std::move(text)), *syntax::find_dialect(language)};
    std::optional<ast::Tree> tree = syntax::parse(program.source, program.dialect,
                                                  *syntax::language_of(program.dialect).generated, program.diagnostics);
    INFO(program.messages());
    REQUIRE(tree);
    program.tree = std::move(*tree);
    return program;
}

inline TestProgram analysed(std::string text, std::string_view language = "sysy") {
    TestProgram program = parsed(std::move(text), language);
    sema::analyse(program.tree, program.dialect, program.diagnostics);
    return program;
}

} // namespace quadc::testing
