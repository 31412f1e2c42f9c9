// Runs the front end as far as it is wanted. Tokens and parse trees are shown whether or not the program makes sense.
#include "compiler/front_end.h"

#include "ast/print.h"
#include "compiler/front_stages.h"

namespace quadc::compiler {

std::optional<ir::Module> translate(const Source& source, const Options& options, Diagnostics& diagnostics) {
    FrontStages stages(source, options, diagnostics);
    const std::optional<ast::Tree> tree = stages.typed_tree();
    return tree ? std::optional(stages.lower(*tree)) : std::nullopt;
}

std::optional<std::string> view(const Source& source, const Options& options, Diagnostics& diagnostics) {
    FrontStages stages(source, options, diagnostics);
    if (options.emit == Stage::Tokens) {
        const std::vector<syntax::Token> tokens = stages.scan();
        if (!diagnostics.has_errors()) {
            return syntax::print(tokens, stages.vocabulary(), source, options.format);
        }
    } else if (options.emit == Stage::Tree) {
        syntax::ParseLog log;
        stages.parse(&log);
        if (!diagnostics.has_errors()) {
            return print(syntax::parse_tree(log, stages.vocabulary(), source), source, options.format);
        }
    } else if (const std::optional<ast::Tree> tree = stages.typed_tree()) {
        return options.emit == Stage::Ast ? print(ast::outline_of(*tree), source, options.format)
                                          : ast::print_symbols(*tree, source, options.format);
    }
    return std::nullopt;
}

bool parses(const Source& source, std::string_view language) {
    const lang::Dialect& dialect = *lang::find_dialect(language);
    if (dialect.grammar == lang::Grammar::Quads || dialect.grammar == lang::Grammar::NullCat) {
        return false;
    }
    return syntax::is_well_formed(source, dialect, syntax::generated_reader(dialect.grammar));
}

} // namespace quadc::compiler
