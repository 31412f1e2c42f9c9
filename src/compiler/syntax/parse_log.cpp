// Records the steps, and builds the parse tree from them, on a stack, as the parser itself could have done.
#include "syntax/parse_log.h"

#include "support/outline.h"

#include <cctype>

namespace quadc::syntax {
namespace {

bool is_capitalised(std::string_view name) {
    return !name.empty() && std::isupper(static_cast<unsigned char>(name.front())) != 0;
}

} // namespace

void ParseLog::start() {
    *this = listener_ ? ParseLog(std::move(*listener_)) : ParseLog();
    if (listener_) {
        listener_->on_start();
    }
}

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
    if (!steps_.empty() && is_open_) {
        steps_.back().state = state;
    }
}

void ParseLog::call(const char* function) {
    add(CallStep{step_count_, function});
}

void ParseLog::leave() {
    add(CallStep{step_count_});
}

void ParseLog::add(const ParseStep& step) {
    if (is_open_) {
        listener_ ? listener_->on_step(step) : steps_.push_back(step);
        ++step_count_;
        is_open_ = step.kind != ParseStep::Kind::Error;
    }
}

void ParseLog::add(const CallStep& step) {
    if (is_open_) {
        listener_ ? listener_->on_call(step) : calls_.push_back(step);
    }
}

std::string text_of(Token token, const Vocabulary& vocabulary, const Source& source) {
    if (vocabulary[token.kind].alias == "line break") {
        return "\\n";
    }
    return std::string(token.range.begin == token.range.end ? vocabulary[token.kind].alias : source.text(token.range));
}

ParseNodeMaker::ParseNodeMaker(const Vocabulary& vocabulary, std::string_view start_symbol)
    : vocabulary_(vocabulary), hides_helpers_(is_capitalised(start_symbol)) {}

std::optional<ParseNode> ParseNodeMaker::take(const ParseStep& step) {
    if (step.kind == ParseStep::Kind::Shift) {
        stack_.push_back({step.token.range.begin, 1});
        position_ = step.token.range.end;
        return ParseNode{vocabulary_[step.token.kind].name, step.token.range};
    }
    ParseNode node{step.nonterminal, {position_, position_}};
    for (int count = 0; count < step.count; ++count, stack_.pop_back()) {
        node.range.begin = stack_.back().nodes > 0 ? stack_.back().begin : node.range.begin;
        node.children += stack_.back().nodes;
    }
    const bool is_helper = hides_helpers_ && !is_capitalised(step.nonterminal);
    stack_.push_back({node.range.begin, is_helper ? node.children : 1});
    return is_helper ? std::nullopt : std::optional(node);
}

Outline parse_tree(const ParseLog& log, const Vocabulary& vocabulary, const Source& source) {
    ParseNodeMaker maker(vocabulary, log.steps().empty() ? "" : log.steps().back().nonterminal);
    Outline tree;
    std::vector<OutlineId> orphans; // the nodes that have no parent yet
    for (const ParseStep& step : log.steps()) {
        if (const std::optional<ParseNode> node = maker.take(step)) {
            const bool is_leaf = step.kind == ParseStep::Kind::Shift;
            const auto children = orphans.end() - node->children;
            tree.root = tree.nodes.add({std::string(node->label),
                                        is_leaf ? text_of(step.token, vocabulary, source) : "",
                                        node->range,
                                        {children, orphans.end()}});
            orphans.erase(children, orphans.end());
            orphans.push_back(tree.root);
        }
    }
    return tree;
}

} // namespace quadc::syntax
