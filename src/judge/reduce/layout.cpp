// Rewrites the gaps between tokens. Each line is indented by the statement that it is in.
#include "judge/reduce/edits.h"

#include "support/limits.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <map>

namespace quadc::judge::reduce {
namespace {

using namespace ast;

/// For each token, how deeply the innermost statement that holds it is nested.
std::vector<int> token_depths(const Parsed& program) {
    std::vector<int> depths(program.tokens.size());
    std::map<const Stmt*, int> depth_of;
    for (const Stmt* statement : program.statements) { // outer ones come first
        const int depth = depth_of[statement];
        const Range range = program.extent(*statement);
        const std::size_t first = program.token_at(range.begin);
        std::fill(depths.begin() + first, depths.begin() + std::max(first, program.token_at(range.end)), depth);

        const auto* function = statement->as<Function>();
        const auto* branch = statement->as<If>();
        const auto* block = statement->as<Block>();
        const bool is_unwritten = function != nullptr && program.text(program.tree[function->heading].range).empty();
        for (const Stmt* part : program.parts(*statement)) {
            const bool has_braces = part->as<Block>() != nullptr && part->as<Block>()->is_scope;
            const bool is_else_if = branch != nullptr && branch->otherwise &&
                                    part == &program.tree[branch->otherwise] && part->as<If>() != nullptr;
            const bool is_inside = block != nullptr ? block->is_scope : !has_braces && !is_else_if && !is_unwritten;
            depth_of[part] = depth + (is_inside ? 1 : 0);
        }
    }
    return depths;
}

enum class LineBreak : std::uint8_t { Never, AsBefore, Always };

/// For each token, whether a line begins with it: always for an item of a block, and never within an expression.
std::vector<LineBreak> line_breaks(const Parsed& program) {
    std::vector<LineBreak> breaks(program.tokens.size() + 1, LineBreak::Never);
    for (std::size_t index = 1; index < program.tokens.size(); ++index) {
        if (is_listed("else end until while }", program.source.text(program.tokens[index]))) {
            breaks[index] = LineBreak::AsBefore;
        }
    }
    for (const Stmt* statement : program.statements) {
        breaks[program.token_at(program.extent(*statement).begin)] = LineBreak::AsBefore;
    }
    const auto break_before_each = [&](StmtList items) {
        for (const Range item : program.extents(items)) {
            breaks[program.token_at(item.begin)] = LineBreak::Always;
        }
    };
    break_before_each(program.tree.program);
    for (const Stmt* statement : program.statements) {
        const auto* block = statement->as<Block>();
        if (block != nullptr && block->is_scope && !block->items.empty() &&
            program.text(statement->range).ends_with('}')) {
            break_before_each(block->items);
            breaks[program.token_at(statement->range.end) - 1] = LineBreak::Always;
        }
    }
    return breaks;
}

} // namespace

Edit tidy_layout(const Parsed& program) {
    const std::vector<int> depths = token_depths(program);
    const std::vector<LineBreak> breaks = line_breaks(program);
    Edit edit;
    Offset end = 0;
    std::string_view previous;
    for (std::size_t index = 0; index < program.tokens.size(); ++index) {
        const Range gap{end, program.tokens[index].begin};
        const std::string_view token = program.source.text(program.tokens[index]);
        const bool had_break = program.source.text(gap).find('\n') != std::string_view::npos;
        const bool is_tight = index == 0 || gap.begin == gap.end || is_listed("( [", previous) ||
                              is_listed(") [ ]", token) || ((token == ";" || token == ",") && previous != ";") ||
                              (previous == "{" && token == "}");
        const bool must_break = index > 0 && breaks[index] == LineBreak::Always;
        if (is_tight && !must_break) {
            edit.push_back({gap});
        } else if (!must_break && (!had_break || breaks[index] == LineBreak::Never)) {
            edit.push_back({gap, " "});
        } else {
            edit.push_back({gap, '\n' + std::string(4 * std::min(depths[index], limits::indentation), ' ')});
        }
        end = program.tokens[index].end;
        previous = token;
    }
    edit.push_back({{end, static_cast<Offset>(program.source.text().size())}, "\n"});
    return edit;
}

Edits remove_comments(const Parsed& program) {
    Edit comments = tidy_layout(program);
    std::erase_if(comments, [&](const Change& change) { return trimmed(program.source.text(change.range)).empty(); });
    Edits edits;
    for (std::size_t run = std::bit_ceil(comments.size()); run > 0; run /= 2) {
        for (std::size_t first = 0; first < comments.size(); first += run) {
            const auto part = std::span(comments).subspan(first, std::min(run, comments.size() - first));
            edits.emplace_back(part.begin(), part.end());
        }
    }
    return edits;
}

} // namespace quadc::judge::reduce
