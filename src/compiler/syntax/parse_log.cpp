// Records the steps, and builds the parse tree from them, on a stack, as the parser itself might have.
#include "syntax/parse_log.h"

#include <cctype>

namespace quadc::syntax {
namespace {

bool is_capitalised(std::string_view name) {
    return std::isupper(static_cast<unsigned char>(name.front())) != 0;
}

} // namespace

void ParseLog::shift(Token token) {
    add(ParseStep{ParseStep::Kind::Shift, token});
}

void ParseLog::reduce(std::string_view nonterminal, int count) {
    add(ParseStep{ParseStep::Kind::Reduce, {}, nonterminal, count});
}

void ParseLog::error(Token token) {
    add(ParseStep{ParseStep::Kind::Error, token});
}

void ParseLog::enter_state(int state) {
    if (!steps_.empty() && is_open()) {
        steps_.back().state = state;
    }
}

void ParseLog::call(const char* function) {
    add(CallStep{steps_.size(), function});
}

void ParseLog::leave() {
    add(CallStep{steps_.size()});
}

void ParseLog::add(const ParseStep& step) {
    if (is_open()) {
        steps_.push_back(step);
    }
}

void ParseLog::add(const CallStep& step) {
    if (is_open()) {
        calls_.push_back(step);
    }
}

std::string text_of(Token token, const Vocabulary& vocabulary, const Source& source) {
    if (vocabulary[token.kind].alias == "line break") {
        return "\\n";
    }
    return std::string(token.range.begin == token.range.end ? vocabulary[token.kind].alias : source.text(token.range));
}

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

} // namespace quadc::syntax
