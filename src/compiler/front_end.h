// The three stages of the front end: parse, analyse and lower. They serve every language but NullCat.
#pragma once

#include "compiler/options.h"
#include "ir/module.h"
#include "syntax/parse.h"

#include <memory>
#include <optional>
#include <string>

namespace quadc::compiler {

/// The helper functions, such as those of grammar/prelude.sy, which a grammar's actions can call.
struct Prelude {
    ast::Tree tree;
    ir::Module module;
};

/// A program between parsing and lowering.
struct Program {
    ast::Tree tree{};

    /// A file of intermediate code gives this in place of a tree. It needs neither analysis nor lowering.
    std::optional<ir::Module> code{};

    /// `analyse` reads the prelude if the tree calls it.
    std::unique_ptr<Prelude> prelude{};
};

/// Reports lexical and syntax errors. There is still a program if they could all be repaired.
/// `log`, if given, gets the steps of the parser.
std::optional<Program> parse(const Source& source, const Options& options, Diagnostics& diagnostics,
                             syntax::ParseLog* log = nullptr);

/// Gives the tree its types and symbols, and reports semantic errors. A line that has a syntax error gets no other,
/// since the repair may not be what was meant.
void analyse(Program& program, const Source& source, const Options& options, Diagnostics& diagnostics);

/// Translates into quadruples. The program must have been analysed without an error. If `diagnostics` is given, it gets
/// the warnings that need both the tree and the quadruples.
ir::Module lower(Program program, const Source& source, const Options& options, Diagnostics* diagnostics = nullptr);

/// Drops the warnings under -w, and makes them errors under -Werror.
void apply_warning_options(const Options& options, Diagnostics& diagnostics);

/// The scanner and parser that the options name. Throws UsageError for intermediate code, which has none to show.
const syntax::Reader& reader_for(const Options& options);

/// The tokens alone. `parse` does its own scanning.
std::vector<syntax::Token> scan(const Source& source, const Options& options, Diagnostics& diagnostics);

} // namespace quadc::compiler
