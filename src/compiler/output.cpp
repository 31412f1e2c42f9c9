// Chooses how far to compile, and prints the value of the last stage.
#include "compiler/output.h"

#include "ast/print.h"
#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "compiler/suggest_language.h"
#include "ir/printer.h"
#include "support/failure.h"
#include "support/json.h"
#include "support/outline.h"
#include "support/text.h"
#include "syntax/parse.h"
#include "syntax/parse_log.h"

namespace quadc::compiler {
namespace {

void check_format(const Options& options) {
    const bool is_graph = options.emit == Stage::Tree || options.emit == Stage::Ast || options.emit == Stage::Cfg;
    if (!is_graph && (options.format == Format::Dot || options.format == Format::Svg)) {
        throw UsageError(
            "only trees and graphs can be drawn: use another --emit, such as tree, ast or cfg, with this --format");
    }
}

/// Pairs each line of code with the line and the offset in the source that it serves, which may be null.
std::string code_json(const target::Assembly& assembly, const Source& source, std::string_view target) {
    std::vector<std::string_view> texts = split(assembly.text, '\n');
    texts.pop_back(); // what follows the last newline
    Json lines = Json::array();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const Offset position = index < assembly.positions.size() ? assembly.positions[index] : no_offset;
        lines.push_back({{"text", texts[index]},
                         {"line", position == no_offset ? Json() : Json(source.line_of(position))},
                         {"offset", position == no_offset ? Json() : Json(position)}});
    }
    return json_text({{"target", target}, {"lines", std::move(lines)}});
}

std::string text_of(const ir::Module& quads, const Source& source, const Options& options) {
    if (options.emit == Stage::Cfg) {
        return ir::print_flow_graphs(quads, source, options.format);
    }
    return options.format == Format::Json ? ir::print_json(quads, source) : ir::print(quads);
}

std::string text_of(target::Assembly code, const Source& source, const Options& options) {
    return options.format == Format::Json ? code_json(code, source, options.target) : std::move(code.text);
}

/// The tokens, parse tree, syntax tree or symbols; or nothing and at least one error.
std::optional<std::string> front_end_text(const Source& source, const Options& options, Diagnostics& diagnostics) {
    const syntax::Vocabulary& vocabulary = reader_for(options).vocabulary;
    // Tokens and parse trees are shown whether or not the program makes sense.
    if (options.emit == Stage::Tokens) {
        const std::vector<syntax::Token> tokens = scan(source, options, diagnostics);
        if (!diagnostics.has_errors()) {
            return syntax::print(tokens, vocabulary, source, options.format);
        }
    } else if (options.emit == Stage::Tree) {
        syntax::ParseLog log;
        parse(source, options, diagnostics, &log);
        if (!diagnostics.has_errors()) {
            return print(syntax::parse_tree(log, vocabulary, source), source, options.format);
        }
    } else if (std::optional<Program> program = parse(source, options, diagnostics)) {
        analyse(*program, source, options, diagnostics);
        if (!diagnostics.has_errors()) {
            return options.emit == Stage::Ast ? print(ast::outline_of(program->tree), source, options.format)
                                              : ast::print_symbols(program->tree, source, options.format);
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> compile_to_text(const Source& source, const Options& options, Diagnostics& diagnostics) {
    check_format(options);
    if (options.emit < Stage::Quads) {
        std::optional<std::string> text = front_end_text(source, options, diagnostics);
        if (!text) {
            suggest_language(source, options, diagnostics);
        }
        apply_warning_options(options, diagnostics);
        return diagnostics.has_errors() ? std::nullopt : std::move(text);
    }
    std::optional<Value> value =
        compile(source, options, diagnostics, options.emit == Stage::Asm ? LastStage::Emit : LastStage::Optimise);
    if (!value) {
        return std::nullopt;
    }
    return std::visit([&](auto& made) { return text_of(std::move(made), source, options); }, *value);
}

} // namespace quadc::compiler
