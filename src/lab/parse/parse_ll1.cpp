// The table-driven predictive parser. Its stack holds the symbols that it still has to read.
#include "lab/parse/parse.h"

#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::lab::grammar {
namespace {

class PredictiveParser {
public:
    PredictiveParser(const ParseJob& job, const Sets& sets)
        : job_(job), grammar_(job.grammar), sets_(sets), table_(ll1_table(job.grammar, sets)) {}

    Outline run() && {
        const OutlineId root = push(grammar_.start());
        while (!stack_.empty()) {
            if (!(grammar_.is_token(stack_.back().symbol) ? match() : predict())) {
                return give_up();
            }
        }
        if (token().symbol != end_token) {
            return give_up();
        }
        record("accept");
        close_ranges();
        tree_.root = root;
        return std::move(tree_);
    }

private:
    struct Goal {
        SymbolId symbol;
        OutlineId node;
    };

    const Token& token() const { return job_.tokens[next_]; }

    OutlineId push(SymbolId symbol) {
        stack_.push_back({symbol, tree_.nodes.add({grammar_.name(symbol)})});
        return stack_.back().node;
    }

    bool match() {
        if (stack_.back().symbol != token().symbol || token().symbol <= error_token) {
            return false;
        }
        record("match " + grammar_.name(token().symbol));
        tree_.nodes[stack_.back().node] = job_.leaf(token());
        stack_.pop_back();
        skipped_first_.clear();
        ++next_;
        return true;
    }

    bool predict() {
        const Goal goal = stack_.back();
        const auto cell = table_[goal.symbol].find(token().symbol);
        if (cell == table_[goal.symbol].end()) {
            return false;
        }
        const RuleId rule = cell->second.front();
        record("predict " + grammar_.text(rule) + (cell->second.size() > 1 ? "  (the first of several)" : ""), rule);
        skipped_first_.insert(sets_.first(goal.symbol).begin(), sets_.first(goal.symbol).end());
        stack_.pop_back();
        const Symbols& right = grammar_.rules[rule].right;
        std::vector<OutlineId> children(right.size());
        for (std::size_t index = right.size(); index-- > 0;) {
            children[index] = push(right[index]);
        }
        tree_.nodes[goal.node].children = std::move(children);
        tree_.nodes[goal.node].range = {token().range.begin, token().range.begin};
        return true;
    }

    Outline give_up() {
        Symbols goals;
        for (auto goal = stack_.rbegin(); goal != stack_.rend(); ++goal) {
            goals.push_back(goal->symbol);
        }
        goals.push_back(end_token);
        TokenSet expected = sets_.first(goals);
        expected.merge(skipped_first_);
        expected.erase(error_token);
        expected.erase(token().symbol);
        record("error: give up");
        job_.report_unexpected(token(), expected);
        return {};
    }

    /// Children are made after their parents, so a pass from the last node to the first sees them finished.
    void close_ranges() {
        for (std::size_t index = tree_.nodes.size(); index-- > 0;) {
            OutlineNode& node = tree_.nodes[OutlineId(index)];
            for (const OutlineId child : node.children) {
                const Range range = tree_.nodes[child].range;
                node.range.end = range.begin < range.end ? range.end : node.range.end;
            }
        }
    }

    void record(std::string action, RuleId rule = {}) const {
        if (job_.steps == nullptr) {
            return;
        }
        const std::size_t first = stack_.size() - std::min(stack_.size(), ParseJob::stack_shown);
        std::vector<std::string> entries{first > 0 ? "..." : "$"};
        for (std::size_t index = first; index < stack_.size(); ++index) {
            entries.push_back(grammar_.name(stack_[index].symbol));
        }
        job_.record(entries, next_, {std::move(action), stack_.size(), stack_.empty() ? "" : entries.back(), "", rule});
    }

    const ParseJob& job_;
    const Grammar& grammar_;
    const Sets& sets_;
    LlTable table_;
    Outline tree_;
    std::vector<Goal> stack_;
    std::size_t next_ = 0;
    TokenSet skipped_first_; ///< what could have begun the symbols that were taken as empty since the last match
};

} // namespace

Outline parse_ll1(const ParseJob& job) {
    const Grammar& grammar = job.grammar;
    const Sets sets(grammar);
    if (const std::vector<LeftRecursion> found = find_left_recursion(grammar, sets); !found.empty()) {
        const RuleId rule = found.front().rules.front();
        throw InputError(
            fmt::format("{}:{}: the rule {} is left-recursive, so an LL(1) parser would predict it for ever",
                        grammar.file, grammar.rules[rule].line, grammar.text(rule)));
    }
    return PredictiveParser(job, sets).run();
}

} // namespace quadc::lab::grammar
