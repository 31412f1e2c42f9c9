// Replays a parse on a stack, as the parser itself did.
#include "syntax/parse_log.h"

#include "support/text.h"

#include <fmt/format.h>

#include <cctype>
#include <span>

namespace quadc::syntax {
namespace {

bool is_capitalised(std::string_view name) {
    return std::isupper(static_cast<unsigned char>(name.front())) != 0;
}

std::string text_of(Token token, const Vocabulary& vocabulary, const Source& source) {
    return std::string(token.range.begin == token.range.end ? vocabulary[token.kind].alias : source.text(token.range));
}

/// A token as the grammar's rules spell it.
std::string symbol_of(Token token, const Vocabulary& vocabulary, const Source& source) {
    const TokenName& name = vocabulary[token.kind];
    return text_of(token, vocabulary, source) == name.alias && name.alias != "name" ? fmt::format("\"{}\"", name.alias)
                                                                                    : std::string(name.name);
}

std::string top_of(std::span<const std::string> stack) {
    constexpr std::size_t shown = 6;
    return fmt::format("{}{}", stack.size() > shown ? "... " : "",
                       fmt::join(stack.last(std::min(shown, stack.size())), " "));
}

} // namespace

Outline parse_tree(const ParseLog& log, const Vocabulary& vocabulary, const Source& source) {
    const bool hides_helpers = !log.steps().empty() && is_capitalised(log.steps().back().nonterminal);
    Outline tree;
    std::vector<OutlineId> orphans;  // the nodes that have no parent yet
    std::vector<std::size_t> starts; // for each symbol on the parser's stack, where its orphans start
    Offset position = 0;
    for (const ParseStep& step : log.steps()) {
        if (step.kind == ParseStep::Kind::Shift) {
            starts.push_back(orphans.size());
            orphans.push_back(tree.nodes.add({std::string(vocabulary[step.token.kind].name),
                                              text_of(step.token, vocabulary, source), step.token.range}));
            position = step.token.range.end;
            continue;
        }
        const std::size_t first = step.count == 0 ? orphans.size() : starts[starts.size() - step.count];
        starts.resize(starts.size() - step.count);
        starts.push_back(first);
        if (!hides_helpers || is_capitalised(step.nonterminal)) {
            std::vector<OutlineId> children(orphans.begin() + static_cast<std::ptrdiff_t>(first), orphans.end());
            const Range range{children.empty() ? position : tree.nodes[children.front()].range.begin, position};
            orphans.resize(first);
            tree.root = tree.nodes.add({std::string(step.nonterminal), "", range, std::move(children)});
            orphans.push_back(tree.root);
        }
    }
    return tree;
}

void replay(const ParseLog& log, const Vocabulary& vocabulary, const Source& source, const Trace& trace) {
    std::vector<std::string> stack;
    Offset position = 0;
    const auto tell = [&](std::string_view action, const std::string& what) {
        trace({action, fmt::format("{:<7}{:<56} | {}", action, what, top_of(stack)), position});
    };
    for (const ParseStep& step : log.steps()) {
        if (step.kind == ParseStep::Kind::Reduce) {
            const std::string rule = step.count == 0 ? fmt::format("{}: %empty", step.nonterminal)
                                                     : fmt::format("{}: {}", step.nonterminal,
                                                                   fmt::join(std::span(stack).last(step.count), " "));
            stack.resize(stack.size() - step.count);
            stack.emplace_back(step.nonterminal);
            tell("reduce", rule);
            continue;
        }
        position = step.token.range.begin;
        const std::string token =
            fmt::format("{} {}", vocabulary[step.token.kind].name, printable(text_of(step.token, vocabulary, source)));
        if (step.kind == ParseStep::Kind::Error) {
            tell("error", token);
            return;
        }
        stack.push_back(symbol_of(step.token, vocabulary, source));
        tell("shift", step.token.range.begin == step.token.range.end ? token + " (missing, and supplied)" : token);
    }
    tell("accept", "");
}

} // namespace quadc::syntax
