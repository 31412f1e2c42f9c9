// The operator-precedence parser. It compares the topmost terminal of its stack with the next token: it shifts on < and
// =, and on > it reduces the leftmost prime phrase, which reaches back to the nearest <.
//
// The textbook's parser writes N for every nonterminal, and so accepts some strings that the grammar does not derive.
// This one also remembers which nonterminals each N can be, so it accepts exactly the sentences and builds their trees.
#include "lab/parse/parse.h"

#include "lab/textbook/operator_precedence.h"
#include "support/failure.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

class OperatorParser {
public:
    OperatorParser(const ParseJob& job, const OperatorTable& table)
        : job_(job), grammar_(job.grammar), table_(table), rules_(job.grammar.useful_rules()) {}

    Outline run() && {
        while (step()) {
        }
        return std::move(tree_);
    }

private:
    struct Entry {
        SymbolId terminal;                     ///< none for a nonterminal
        std::map<SymbolId, OutlineId> nodes{}; ///< a tree for each symbol that the entry can be
    };

    const Token& token() const { return job_.tokens[next_]; }

    /// The place of the topmost terminal among the first `count` entries.
    std::size_t terminal_below(std::size_t count) const { return stack_[count - 1].terminal ? count - 1 : count - 2; }

    /// False when the parse is over.
    bool step() {
        const SymbolId top = stack_[terminal_below(stack_.size())].terminal;
        const std::string_view relation = token().fault ? "" : table_.between(top, token().symbol);
        if (relation.empty()) {
            return give_up();
        }
        const std::string reason = fmt::format("{} {} {}", grammar_.name(top), relation, grammar_.name(token().symbol));
        if (relation == ">") {
            return reduce(reason);
        }
        if (token().symbol == end_token) {
            return accept();
        }
        record(reason + ", shift");
        stack_.push_back({token().symbol, {{token().symbol, tree_.nodes.add(job_.leaf(token()))}}});
        ++next_;
        return true;
    }

    bool accept() {
        if (!stack_.back().nodes.contains(grammar_.start())) {
            return give_up();
        }
        record("accept");
        tree_.root = stack_.back().nodes.at(grammar_.start());
        return false;
    }

    bool reduce(const std::string& reason) {
        std::size_t first = terminal_below(stack_.size());
        while (table_.between(stack_[terminal_below(first)].terminal, stack_[first].terminal) == "=") {
            first = terminal_below(first);
        }
        const std::size_t kept = terminal_below(first) + 1;
        Entry reduced{SymbolId()};
        RuleId used;
        for (const RuleId rule : rules_) {
            if (apply(rule, std::span(stack_).subspan(kept), reduced) && !used) {
                used = rule;
            }
        }
        if (!used) {
            return give_up();
        }
        // Rules such as E -> T have no terminal, so the parser takes no step for them.
        for (std::size_t before = 0; before != reduced.nodes.size();) {
            before = reduced.nodes.size();
            for (const RuleId rule : rules_) {
                apply(rule, {&reduced, 1}, reduced);
            }
        }
        record(reason + ", reduce " + grammar_.text(used));
        stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(kept), stack_.end());
        stack_.push_back(std::move(reduced));
        return true;
    }

    /// If the phrase can be the rule's right side, notes that `reduced` can be its left side.
    bool apply(RuleId id, std::span<const Entry> phrase, Entry& reduced) {
        const Rule& rule = grammar_.rules[id];
        const auto can_be = [](const Entry& entry, SymbolId symbol) { return entry.nodes.contains(symbol); };
        if (reduced.nodes.contains(rule.left) || !std::ranges::equal(phrase, rule.right, can_be)) {
            return false;
        }
        OutlineNode node{grammar_.name(rule.left)};
        for (std::size_t index = 0; index < phrase.size(); ++index) {
            node.children.push_back(phrase[index].nodes.at(rule.right[index]));
        }
        node.range = {tree_.nodes[node.children.front()].range.begin, tree_.nodes[node.children.back()].range.end};
        reduced.nodes[rule.left] = tree_.nodes.add(std::move(node));
        return true;
    }

    bool give_up() const {
        record("error: give up");
        job_.report_unexpected(token(), {});
        return false;
    }

    void record(std::string action) const {
        if (job_.steps == nullptr) {
            return;
        }
        const std::size_t first = stack_.size() - std::min(stack_.size() - 1, ParseJob::stack_shown);
        std::vector<std::string> entries{first > 1 ? "..." : "$"};
        for (const Entry& entry : std::span(stack_).subspan(first)) {
            entries.push_back(entry.terminal ? grammar_.name(entry.terminal) : "N");
        }
        job_.record(entries, next_, {std::move(action), stack_.size() - 1, stack_.size() > 1 ? entries.back() : ""});
    }

    const ParseJob& job_;
    const Grammar& grammar_;
    const OperatorTable& table_;
    std::vector<RuleId> rules_;
    Outline tree_;
    std::vector<Entry> stack_{Entry{end_token}};
    std::size_t next_ = 0;
};

} // namespace

Outline parse_operators(const ParseJob& job) {
    const Grammar& grammar = job.grammar;
    const OperatorTable table = operator_table(grammar);
    for (const auto& [pair, relations] : table.relations) {
        if (relations.size() > 1) {
            throw InputError(fmt::format("{} is not an operator-precedence grammar: {} and {} have the relations {}",
                                         grammar.file, grammar.name(pair.first), grammar.name(pair.second),
                                         fmt::join(relations, " and ")));
        }
    }
    return OperatorParser(job, table).run();
}

} // namespace quadc::lab::grammar
