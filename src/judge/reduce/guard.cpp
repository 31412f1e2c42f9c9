// Compiles each candidate with the checks of `run --check`, and interprets it.
#include "judge/reduce/guard.h"

#include "compiler/front_end.h"
#include "machines/run.h"

#include <algorithm>
#include <cctype>

namespace quadc::judge::reduce {
namespace {

/// The first line of a fault's message, without the numbers and quoted names that belong to one occurrence of it.
std::string kind_of_fault(std::string_view message) {
    std::string kind;
    bool is_quoted = false;
    for (const char next : message.substr(0, message.find('\n'))) {
        is_quoted ^= next == '\'';
        if (!is_quoted && std::isalpha(static_cast<unsigned char>(next)) != 0) {
            kind += next;
        }
    }
    return kind;
}

/// C allows it, but few course compilers do, and the failure that they then show is not the one being reduced.
bool lacks_final_return(const ast::Tree& tree) {
    for (const ast::Stmt& definition : tree.statements.in(tree.program)) {
        const auto* function = definition.as<ast::Function>();
        if (function != nullptr && function->body && tree[function->heading].base != lang::void_type) {
            const ast::StmtList items = tree[function->body].as<ast::Block>()->items;
            if (items.empty() || tree[items.last].as<ast::Return>() == nullptr) {
                return true;
            }
        }
    }
    return false;
}

/// Forms that the edits can bring in, and that a language's subsets lack: TINY has no unary minus, for instance, and
/// the early steps of a course have no blocks. A compiler for such a subset would fail for a new reason.
void note_optional_forms(const ast::Tree& tree, std::set<std::string>& forms) {
    const auto note = [&](bool is_found, const char* form) {
        if (is_found) {
            forms.emplace(form);
        }
    };
    for (const ast::ExprId id : tree.expressions.ids()) {
        const ast::Expr& expression = tree[id];
        note(expression.as<ast::Prefix>() != nullptr, "a unary operator");
        if (const auto* list = expression.as<ast::Braces>()) {
            note(list->items.empty(), "an empty list");
            for (const ast::Expr& item : tree.expressions.in(list->items)) {
                note(item.as<ast::Prefix>() != nullptr, "a signed number in a list");
            }
        }
    }
    for (const ast::StmtId id : tree.statements.ids()) {
        const ast::Stmt& statement = tree[id];
        const auto* evaluate = statement.as<ast::Evaluate>();
        const bool only_assigns = evaluate != nullptr && tree[evaluate->expression].assigns;
        note(statement.as<ast::Empty>() != nullptr || (evaluate != nullptr && !only_assigns) ||
                 statement.as<ast::If>() != nullptr || statement.as<ast::Loop>() != nullptr,
             "a statement that is not a declaration, an assignment or a return");
    }
}

} // namespace

Guard::Guard(const Source& original, const lang::Dialect& dialect, std::string input)
    : dialect_(dialect), input_(std::move(input)), original_(review(original)) {
    most_steps_ = 10'000 + 2 * original_.steps;
}

bool Guard::admits(const Source& candidate) const {
    return std::ranges::includes(original_.objections, review(candidate).objections);
}

Guard::Review Guard::review(const Source& source) const {
    compiler::Options options{std::string(dialect_.name), std::string(compiler::quads_target)};
    options.check = true;
    Diagnostics diagnostics;
    std::optional<compiler::Program> program = compiler::parse(source, options, diagnostics);
    if (program) {
        compiler::analyse(*program, source, options, diagnostics);
    }
    Review result{!diagnostics.has_errors()};
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        result.objections.emplace(diagnostic.kind->pattern);
    }
    if (!program || diagnostics.has_errors()) {
        result.complaint = render(diagnostics, source);
        return result;
    }
    if (lacks_final_return(program->tree)) {
        result.objections.emplace("a function lacks its final return");
    }
    note_optional_forms(program->tree, result.objections);
    constexpr std::uint64_t most_output = 256 << 20;
    const machines::Outcome outcome =
        machines::run_quietly(compiler::lower(std::move(*program), source, options), source, options, input_,
                              {{.max_steps = most_steps_, .max_output = most_output}});
    result.steps = outcome.steps;
    if (!outcome.has_exited) {
        result.complaint = outcome.errors;
        result.objections.insert(kind_of_fault(std::string_view(outcome.errors).substr(source.name().size())));
    }
    return result;
}

} // namespace quadc::judge::reduce
