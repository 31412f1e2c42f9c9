// Warnings about a program that is valid but probably wrong. Some come from the syntax tree, and some from data-flow
// analysis of the unoptimised quadruples, so they are the same for every target and level. docs/warnings.md lists them.
#pragma once

#include "ast/tree.h"
#include "ir/module.h"
#include "lang/dialect.h"
#include "support/diagnostics.h"

namespace quadc::warnings {

enum class Level : std::uint8_t {
    Certain, ///< only what is surely a mistake; a program without one costs little more than a scan of its nodes
    All,
};

/// The program that is examined. `quads` is what lowering made of the tree.
struct Subject {
    ast::Tree& tree;
    const ir::Module& quads;
    const Source& source;
    const lang::Dialect& dialect;
    Level level;
    Diagnostics& diagnostics;
};

void report_warnings(const Subject& subject);

} // namespace quadc::warnings
