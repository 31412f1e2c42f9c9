// Edits that concern one place in a program.
#include "judge/reduce/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace quadc::judge::reduce {
namespace {

using namespace ast;

void remove_runs(std::span<const Range> items, std::size_t run, Edits& edits) {
    // A list of at most half this length is skipped, because a later call with a shorter run removes it whole.
    for (std::size_t end = items.size(); end > 0 && 2 * items.size() > run; end -= std::min(end, run)) {
        edits.push_back({without_items(items, end - std::min(end, run), end)});
    }
}

/// The text of a block's items without the braces, or of any other statement.
std::string contents(const Parsed& program, const Stmt& statement) {
    const auto* block = statement.as<Block>();
    if (block == nullptr) {
        return program.text(program.extent(statement));
    }
    const std::vector<Range> items = program.extents(block->items);
    return items.empty() ? "" : program.text({items.front().begin, items.back().end});
}

void unwrap_branch(const Parsed& program, const Stmt& statement, const If& branch, Edits& edits) {
    const Range whole = program.extent(statement);
    const Range then = program.extent(program.tree[branch.then]);
    if (branch.otherwise) {
        const Range otherwise = program.extent(program.tree[branch.otherwise]);
        edits.push_back({{{then.end, otherwise.end}}});
        edits.push_back({{{then.begin, otherwise.begin}}});
    }
    // The test may be all that matters, for its effects or for its operands.
    const Expr& test = program.tree[branch.test];
    edits.push_back({{whole, program.text(program.extent(test)) + ";"}});
    edits.push_back({{then, ";"}});
}

void shorten_list(std::span<const Range> items, Edits& edits) {
    for (std::size_t run = std::bit_ceil(items.size()); run > 0; run /= 2) {
        remove_runs(items, run, edits);
    }
}

bool is_bracket(std::string_view token, std::string_view brackets) {
    return token.size() == 1 && brackets.find(token) != std::string_view::npos;
}

} // namespace

std::string applied(std::string_view text, Edit edit) {
    std::ranges::stable_sort(edit, {}, [](const Change& change) { return change.range.begin; });
    std::string result;
    const auto append = [&](std::string_view piece) {
        // Signs that come together must not read as `--` or `++` to a C compiler.
        const bool would_fuse = !result.empty() && !piece.empty() && result.back() == piece.front() &&
                                (piece.front() == '-' || piece.front() == '+');
        result.append(would_fuse ? " " : "").append(piece);
    };
    Offset copied = 0;
    for (const Change& change : edit) {
        if (change.range.begin >= copied && change.range.begin <= change.range.end) {
            append(text.substr(copied, change.range.begin - copied));
            append(change.text);
            copied = change.range.end;
        }
    }
    append(text.substr(copied));
    return result;
}

Change without_items(std::span<const Range> items, std::size_t first, std::size_t end) {
    if (end < items.size()) {
        return {{items[first].begin, items[end].begin}};
    }
    return {{first > 0 ? items[first - 1].end : items.front().begin, items.back().end}};
}

Edits remove_statements(const Parsed& program, std::size_t run) {
    Edits edits;
    remove_runs(program.extents(program.tree.program), run, edits);
    for (const Stmt* statement : program.statements) {
        if (const auto* block = statement->as<Block>()) {
            std::vector<Range> items = program.extents(block->items);
            // A final `return` can seldom be removed, so every edit that included it would be rejected.
            if (run > 1 && !items.empty() && program.tree[block->items.last].as<Return>() != nullptr) {
                items.pop_back();
            }
            remove_runs(items, run, edits);
        } else if (const auto* choice = statement->as<Switch>()) {
            remove_runs(program.extents(choice->arms), run, edits);
        }
    }
    return edits;
}

Edits unwrap_statements(const Parsed& program) {
    Edits edits;
    for (const Stmt* statement : program.statements) {
        const Range whole = program.extent(*statement);
        if (statement->as<Block>() != nullptr) {
            edits.push_back({{whole, contents(program, *statement)}});
        } else if (statement->as<Function>() == nullptr) {
            for (const Stmt* part : program.parts(*statement)) {
                edits.push_back({{whole, contents(program, *part)}});
                edits.push_back({{whole, program.text(program.extent(*part))}});
            }
        }
        if (const auto* branch = statement->as<If>()) {
            unwrap_branch(program, *statement, *branch, edits);
        }
        if (const auto* loop = statement->as<Loop>(); loop != nullptr && loop->start) {
            const std::string start = contents(program, program.tree[loop->start]);
            const std::string body = contents(program, program.tree[loop->body]);
            edits.push_back({{whole, fmt::format("{}{}\n{}", start, start.ends_with(';') ? "" : ";", body)}});
        }
        if (const auto* declaration = statement->as<Declaration>()) {
            shorten_list(program.extents(declaration->declarators), edits);
        }
    }
    return edits;
}

Edits simplify_expressions(const Parsed& program) {
    Edits edits;
    for (const Expr* expression : program.expressions) {
        const Range whole = program.extent(*expression);
        if (expression->as<Print>() == nullptr && expression->as<Braces>() == nullptr) {
            for (const char* number : {"0", "1", "-1", "2", "-3"}) {
                edits.push_back({{whole, number}});
            }
        }
        std::vector<Range> items;
        for (const Expr* operand : program.operands(*expression)) {
            items.push_back(program.extent(*operand));
            edits.push_back({{whole, program.text(items.back())}});
        }
        if (expression->as<Braces>() != nullptr || (expression->as<Chain>() != nullptr && items.size() > 2)) {
            shorten_list(items, edits);
        }
    }
    return edits;
}

Edits simplify_formats(const Parsed& program) {
    Edits edits;
    for (const Expr* expression : program.expressions) {
        const auto* print = expression->as<Print>();
        if (print == nullptr) {
            continue;
        }
        const Range format = program.tree[print->format].range;
        const std::vector<Range> arguments = program.extents(print->arguments);
        for (const Range argument : arguments) {
            edits.push_back({{{format.begin, arguments.back().end}, "\"%d\", " + program.text(argument)}});
        }
        std::string plain;
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            if (index > 0) {
                edits.push_back({{format, '"' + plain + '"'}, without_items(arguments, index, arguments.size())});
            }
            plain += "%d";
        }
        edits.push_back({{format, '"' + plain + '"'}});
    }
    return edits;
}

Edits remove_tokens(const Parsed& program) {
    constexpr std::size_t longest_run = 4;
    const std::vector<Range>& tokens = program.tokens;
    Edits edits;
    std::vector<Range> openers;
    for (std::size_t first = 0; first < tokens.size(); ++first) {
        for (std::size_t end = std::min(first + longest_run, tokens.size()); end > first; --end) {
            edits.push_back({{{tokens[first].begin, tokens[end - 1].end}}});
        }
        const std::string_view token = program.source.text(tokens[first]);
        if (is_bracket(token, "({")) {
            openers.push_back(tokens[first]);
        } else if (is_bracket(token, ")}") && !openers.empty()) {
            edits.push_back({{openers.back()}, {tokens[first]}});
            openers.pop_back();
        }
    }
    return edits;
}

} // namespace quadc::judge::reduce
