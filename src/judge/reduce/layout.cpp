// Rewrites the gaps between tokens. Lines break where they did, and each is indented by the statement that it is in.
#include "judge/reduce/edits.h"

#include "support/limits.h"

#include <algorithm>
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

} // namespace

Edit tidy_layout(const Parsed& program) {
    const std::vector<int> depths = token_depths(program);
    Edit edit;
    Offset end = 0;
    std::string_view previous;
    for (std::size_t index = 0; index < program.tokens.size(); ++index) {
        const Range gap{end, program.tokens[index].begin};
        const std::string_view token = program.source.text(program.tokens[index]);
        const bool is_tight = index == 0 || gap.begin == gap.end || previous == "(" || token == ")" ||
                              ((token == ";" || token == ",") && previous != ";") || (previous == "{" && token == "}");
        if (is_tight) {
            edit.push_back({gap});
        } else if (program.source.text(gap).find('\n') == std::string_view::npos) {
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

} // namespace quadc::judge::reduce
