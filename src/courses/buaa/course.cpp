// Each file is another way of printing what the compiler has anyway: its tokens, its parser's reductions, its symbols
// and its diagnostics.
#include "courses/buaa/course.h"

#include "ast/print.h"
#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "courses/buaa/error_codes.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace quadc::courses::buaa {
namespace {

struct Assignment {
    std::string_view stage;
    std::string_view file;
};

/// In the order of CourseStage.
constexpr std::array<Assignment, 5> assignments{{
    {"lexer", "lexer.txt"},
    {"parser", "parser.txt"},
    {"symbol", "symbol.txt"},
    {"llvm", "llvm_ir.txt"},
    {"mips", "mips.txt"},
}};

/// Until this year each element of a list was an initialiser of its own, and there was no symbol.txt.
constexpr int first_edition = 2023;

/// "ConstIntArray", "VoidFunc".
std::string course_type(const ast::Tree& tree, const lang::Symbol& symbol) {
    const lang::TypeId scalar = tree.types[symbol.type].scalar;
    const std::string base = scalar == lang::void_type ? "Void" : scalar == lang::char_type ? "Char" : "Int";
    std::string shape = base + (tree.types.is_array(symbol.type) ? "Array" : "");
    switch (symbol.kind) {
    case lang::SymbolKind::Function: return base + "Func";
    case lang::SymbolKind::Constant: return "Const" + shape;
    case lang::SymbolKind::Static: return "Static" + shape;
    default: return shape;
    }
}

std::string symbol_lines(const ast::Tree& tree) {
    std::string text;
    for (const lang::Symbol* symbol : ast::declared_symbols(tree)) {
        if (tree.names[symbol->name] != "main") {
            text += fmt::format("{} {} {}\n", symbol->scope, tree.names[symbol->name], course_type(tree, *symbol));
        }
    }
    return text;
}

class CourseWriter {
public:
    CourseWriter(const Source& source, const compiler::Options& options, Diagnostics& diagnostics)
        : source_(source), options_(options), edition_(*syntax::find_dialect(options.language)),
          diagnostics_(diagnostics), vocabulary_(compiler::reader_for(options).vocabulary) {}

    /// Returns the stage's text, which is meaningless if the program has errors. Returns nothing if there is no answer.
    std::optional<std::string> write(CourseStage stage) {
        const std::vector<syntax::Token> tokens = compiler::scan(source_, options_, found_);
        const bool is_unreadable =
            std::ranges::any_of(found_.all(), [&](const Diagnostic& each) { return lacks_code(each, edition_); });
        if (is_unreadable || stage == CourseStage::Lexer) {
            pass_on(Severity::Error);
            return is_unreadable ? std::nullopt : std::optional(token_lines(tokens));
        }
        found_ = {}; // parsing finds them again
        syntax::ParseLog log;
        std::optional<compiler::Program> program =
            compiler::parse(source_, options_, found_, stage == CourseStage::Parser ? &log : nullptr);
        if (!program) {
            pass_on(Severity::Error);
            return std::nullopt;
        }
        if (stage > CourseStage::Parser) {
            compiler::analyse(*program, source_, options_, found_);
        }
        if (stage > CourseStage::Symbols) {
            pass_on(Severity::Error);
            return code(std::move(*program));
        }
        pass_on(Severity::Warning);
        return stage == CourseStage::Parser ? reduction_lines(log.steps()) : symbol_lines(program->tree);
    }

private:
    void pass_on(Severity without_code) {
        for (Diagnostic diagnostic : found_.all()) {
            diagnostic.severity = lacks_code(diagnostic, edition_) ? without_code : diagnostic.severity;
            diagnostics_.add(std::move(diagnostic));
        }
    }

    std::optional<std::string> code(compiler::Program program) const {
        if (found_.has_errors()) {
            return error_lines(found_, source_, edition_).empty() ? std::nullopt : std::optional<std::string>("");
        }
        ir::Module module = compiler::lower(std::move(program), source_, options_);
        module = compiler::optimise(std::move(module), options_);
        return compiler::generate(std::move(module), source_, options_).text;
    }

    std::string token_line(syntax::Token token) const {
        return fmt::format("{} {}\n", vocabulary_[token.kind].name, source_.text(token.range));
    }

    std::string token_lines(const std::vector<syntax::Token>& tokens) const {
        return joined(tokens, "", [&](syntax::Token token) { return token_line(token); });
    }

    /// An LR parser's shifts and reductions are a post-order walk of the parse tree, which is what the course asks for.
    std::string reduction_lines(std::span<const syntax::ParseStep> steps) const {
        std::string text;
        for (; !steps.empty(); steps = steps.subspan(1)) {
            if (steps.front().kind == syntax::ParseStep::Kind::Shift) {
                text += token_line(steps.front().token);
            } else if (const std::string_view tag = tag_of(steps); !tag.empty()) {
                text += fmt::format("<{}>\n", tag);
            }
        }
        return text;
    }

    /// What the course prints for the reduction that `steps` begins with; empty where it prints nothing.
    std::string_view tag_of(std::span<const syntax::ParseStep> steps) const {
        const std::string_view name = steps.front().nonterminal;
        if (name == "BType") {
            const bool heads_function = steps.size() > 2 && source_.text(steps[2].token.range) == "(" &&
                                        vocabulary_[steps[1].token.kind].alias == "name"; // not the cast in `(int)(x)`
            return heads_function ? "FuncType" : "";
        }
        if (name.ends_with("InitVal") && edition_.course_year > first_edition) {
            const bool is_outermost = steps[1].nonterminal.ends_with("Def");
            return is_outermost ? name : "";
        }
        const bool is_helper = std::islower(static_cast<unsigned char>(name.front())) != 0;
        return is_helper || name == "Decl" || name == "BlockItem" ? "" : name;
    }

    const Source& source_;
    const compiler::Options& options_;
    const lang::Dialect& edition_;
    Diagnostics& diagnostics_;
    Diagnostics found_;
    const syntax::Vocabulary& vocabulary_;
};

} // namespace

std::vector<std::string_view> course_stage_names() {
    return names_of(assignments, &Assignment::stage);
}

CourseStage course_stage(std::string_view name) {
    return static_cast<CourseStage>(std::ranges::find(assignments, name, &Assignment::stage) - assignments.begin());
}

std::string_view course_file_name(CourseStage stage) {
    return assignments[static_cast<std::size_t>(stage)].file;
}

bool has_own_file(const lang::Dialect& edition, CourseStage stage) {
    return stage != CourseStage::Symbols || edition.course_year != first_edition;
}

std::optional<CourseFile> course_file(const Source& source, const lang::Dialect& edition, CourseStage stage,
                                      Diagnostics& diagnostics, compiler::Options options) {
    options.language = edition.name;
    options.target = stage == CourseStage::Llvm ? "llvm" : "mips";
    std::optional<std::string> text = CourseWriter(source, options, diagnostics).write(stage);
    if (!text) {
        return std::nullopt;
    }
    if (diagnostics.has_errors() || !has_own_file(edition, stage)) {
        return CourseFile{course_error_file, error_lines(diagnostics, source, edition)};
    }
    return CourseFile{course_file_name(stage), std::move(*text)};
}

} // namespace quadc::courses::buaa
