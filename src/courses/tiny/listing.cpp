// Keeps to the original's layout byte for byte, so that a student's listing can be compared with `diff`.
#include "courses/tiny/listing.h"

#include "compiler/front_end.h"
#include "support/failure.h"
#include "support/limits.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace quadc::courses::tiny {
namespace {

std::string classic_token(syntax::Token token, const syntax::Vocabulary& vocabulary, const Source& source) {
    const std::string_view alias = vocabulary[token.kind].alias;
    const std::string text(source.text(token.range));
    if (alias == "name" || alias == "integer") {
        return (alias == "name" ? "ID, name= " : "NUM, val= ") + text;
    }
    if (alias != text) {
        return "ERROR: " + text;
    }
    return std::isalpha(static_cast<unsigned char>(text.front())) != 0 ? "reserved word: " + text : text;
}

std::string echo(const std::vector<syntax::Token>& tokens, const syntax::Vocabulary& vocabulary, const Source& source) {
    const int last_line = source.line_count() - (source.line_text(source.line_count()).empty() ? 1 : 0);
    std::string text;
    auto token = tokens.begin();
    for (int line = 1; line <= last_line; ++line) {
        text += fmt::format("{:4}: {}\n", line, source.line_text(line));
        for (; token != tokens.end() && source.line_of(token->range.begin) == line; ++token) {
            text += fmt::format("\t{}: {}\n", line, classic_token(*token, vocabulary, source));
        }
    }
    return text + fmt::format("\t{}: EOF\n", last_line + 1);
}

/// Each `print` writes one node at the present depth, and its children one deeper.
class ClassicTree {
public:
    ClassicTree(const ast::Tree& tree, const Source& source) : tree_(tree), source_(source) {}

    std::string text() {
        print(tree_[tree_.program.first].as<ast::Function>()->body);
        return std::move(text_);
    }

private:
    template <typename Key>
    void print(Key id) {
        if (id) {
            std::visit([&](const auto& node) { print(node, tree_[id].range); }, tree_[id].node);
        }
    }

    template <typename... Children>
    void line(std::string_view label, Children... children) {
        text_.append(2 * std::min(++depth_, limits::indentation), ' ').append(label) += '\n';
        (print(children), ...);
        --depth_;
    }

    std::string named(std::string_view label, lang::NameId name) const {
        return fmt::format("{}: {}", label, tree_.names[name]);
    }

    std::string targeted(std::string_view label, ast::ExprId target) const {
        return fmt::format("{}: {}", label, source_.text(tree_[target].range));
    }

    /// What an edit to the grammar has added to the language.
    template <typename Node>
    void print(const Node&, Range range) {
        line(fmt::format("Other: {}", source_.text(range)));
    }

    void print(const ast::Literal& it, Range) { line(fmt::format("Const: {}", it.value.int_value())); }
    void print(const ast::Variable& it, Range) { line(named("Id", it.name)); }
    void print(const ast::Prefix& it, Range) { line(fmt::format("Op: {}", spelling(it.op)), it.operand); }
    void print(const ast::Assign& it, Range) { line(targeted("Assign to", it.target), it.value); }
    void print(const ast::Evaluate& it, Range) { print(it.expression); }
    void print(const ast::If& it, Range) { line("If", it.test, it.then, it.otherwise); }
    void print(const ast::Read& it, Range) { line(targeted("Read", it.target)); }
    void print(const ast::Write& it, Range) { line("Write", it.value); }
    void print(const ast::Empty&, Range) { line("Void"); }
    void print(const ast::Break&, Range) { line("Break"); }
    void print(const ast::Continue&, Range) { line("Continue"); }
    void print(const ast::Goto& it, Range) { line(named("Goto", it.label)); }
    void print(const ast::Labelled& it, Range) { line(named("Label", it.label), it.statement); }

    void print(const ast::Block& it, Range) {
        for (ast::StmtId item = it.items.first; item; item = tree_[item].next) {
            print(item);
        }
    }

    void print(const ast::Loop& it, Range) {
        switch (it.kind) {
        case ast::Loop::Kind::RepeatUntil: line("Repeat", it.body, it.test); break;
        case ast::Loop::Kind::DoWhile: line("Do", it.body, it.test); break;
        default: line(it.kind == ast::Loop::Kind::For ? "For" : "While", it.start, it.test, it.step, it.body); break;
        }
    }

    /// The original's tree leans to the left: its last operator is on top.
    void print(const ast::Chain& it, Range) {
        std::vector<const ast::Step*> steps;
        for (const ast::Step& step : tree_.steps.in(it.steps)) {
            steps.push_back(&step);
        }
        for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
            line(fmt::format("Op: {}", source_.text((*step)->range)));
            ++depth_;
        }
        print(it.first);
        for (const ast::Step* step : steps) {
            print(step->operand);
            --depth_;
        }
    }

    const ast::Tree& tree_;
    const Source& source_;
    std::string text_;
    int depth_ = 0;
};

int classic_hash(std::string_view name) {
    constexpr int buckets = 211;
    int hash = 0;
    for (const char letter : name) {
        hash = (16 * hash + letter) % buckets;
    }
    return hash;
}

/// The rows come as the original's chained hash table holds them: by bucket, and in a bucket the newest first.
std::string classic_symbols(const ast::Tree& tree, const Source& source) {
    struct Row {
        std::string_view name;
        int location;
        std::string lines{};
    };
    std::vector<Row> rows;
    IdVector<lang::NameId, int> locations(tree.names.size(), -1);
    for (const ast::ExprId id : IdRange<ast::ExprId>{tree.expressions.size()}) { // made in the order of the source
        if (const auto* variable = tree[id].as<ast::Variable>()) {
            int& location = locations[variable->name];
            if (location < 0) {
                location = static_cast<int>(rows.size());
                rows.push_back({tree.names[variable->name], location});
            }
            rows[location].lines += fmt::format("{:4} ", source.line_of(tree[id].range.begin));
        }
    }
    std::ranges::sort(rows, {}, [](const Row& row) { return std::pair(classic_hash(row.name), -row.location); });
    std::string text = "Variable Name  Location   Line Numbers\n-------------  --------   ------------\n";
    for (const Row& row : rows) {
        text += fmt::format("{:<14} {:<8}  {}\n", row.name, row.location, row.lines);
    }
    return text;
}

} // namespace

std::string listing(const Source& source, const compiler::Options& options) {
    const compiler::Options quiet{.language = options.language, .target = options.target, .parser = options.parser};
    if (syntax::find_dialect(options.language)->grammar != "minic") {
        throw UsageError("--listing is for MiniC and TINY; for other languages there is --emit tokens, ast or symbols");
    }
    Diagnostics diagnostics;
    const std::vector<syntax::Token> tokens = compiler::scan(source, quiet, diagnostics);
    std::string text = "\nTINY COMPILATION: " + source.name() + "\n";
    text += echo(tokens, compiler::reader_for(quiet).vocabulary, source);
    std::optional<compiler::Program> program = compiler::parse(source, quiet, diagnostics);
    if (diagnostics.has_errors()) {
        return text;
    }
    text += "\nSyntax tree:\n" + ClassicTree(program->tree, source).text();
    text += "\nBuilding Symbol Table...\n\nSymbol table:\n\n" + classic_symbols(program->tree, source);
    text += "\nChecking Types...\n";
    compiler::analyse(*program, source, quiet, diagnostics);
    return diagnostics.has_errors() ? text : text + "\nType Checking Finished\n";
}

} // namespace quadc::courses::tiny
