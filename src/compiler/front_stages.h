// The front end one stage at a time, for those who want more than its quadruples or its printed views.
#pragma once

#include "compiler/options.h"
#include "ir/module.h"
#include "syntax/parse.h"

namespace quadc::compiler {

/// The scanner and parser that `options.parser` names, for `options.language`.
syntax::Reader reader_for(const Options& options);

/// The source, the options and the diagnostics must outlive it.
class FrontStages {
public:
    FrontStages(const Source& source, const Options& options, Diagnostics& diagnostics);

    const lang::Dialect& dialect() const { return dialect_; }
    const syntax::Vocabulary& vocabulary() const { return reader_.vocabulary; }

    /// An alternative to parsing, which would report the lexical errors again.
    std::vector<syntax::Token> scan();

    /// Gives a tree even after errors, if they could all be repaired.
    std::optional<ast::Tree> parse(syntax::ParseLog* log = nullptr);

    /// A line that has a syntax error gets no other, since the repair may not be what was meant.
    void analyse(ast::Tree& tree);

    /// Parses and analyses; gives nothing after an error.
    std::optional<ast::Tree> typed_tree();

    /// The tree must have been analysed here, without an error.
    ir::Module lower(const ast::Tree& tree) const;

private:
    struct Prelude {
        ast::Tree tree;
        ir::Module module;
    };

    static Prelude read_prelude();

    const Source& source_;
    const Options& options_;
    Diagnostics& diagnostics_;
    const lang::Dialect& dialect_;
    const syntax::Reader reader_;
    std::optional<Prelude> prelude_;
};

} // namespace quadc::compiler
