// The LR driver, following Bison's skeletons step for step.
#include "lab/parse/messages.h"
#include "lab/parse/parse.h"
#include "support/text.h"

#include <fmt/format.h>

namespace quadc::lab::grammar {
namespace {

/// After an error, Bison reports no other until it has shifted this many tokens.
constexpr int tokens_to_recover = 3;

class LrParser {
public:
    LrParser(const ParseJob& job, const Moves& moves, std::span<const std::string> state_names)
        : job_(job), grammar_(job.grammar), moves_(moves), state_names_(state_names) {}

    Outline run() && {
        while (step()) {
        }
        return std::move(tree_);
    }

private:
    struct Entry {
        StateId state;
        OutlineId node;
    };

    const Token& token() const { return job_.tokens[next_]; }

    std::string name_of(StateId state) const {
        return state.index() < state_names_.size() ? state_names_[state.index()] : std::to_string(state.index());
    }

    /// False when the parse is over.
    bool step() {
        const StateId state = stack_.back().state;
        Move move = moves_.on(state, token().symbol);
        if (moves_.needs_token(state) && !has_token_) {
            has_token_ = true;
            is_unshiftable_ = token().symbol == error_token || !can_shift(token().symbol);
            // Default reductions may change the stack before the error shows, so the list is made now.
            expected_ =
                is_unshiftable_ && token().symbol != error_token && recovering_ == 0 ? expected_tokens() : TokenSet();
        }
        if (has_token_ && is_unshiftable_ && (grammar_.settings.corrects_lookahead || token().symbol == error_token)) {
            move = {};
        }
        if (move.kind == Move::Shift) {
            shift(move.state);
            return true;
        }
        return move.kind == Move::Reduce ? reduce(move.rule) : recover();
    }

    void shift(StateId state) {
        if (token().symbol != end_token && job_.steps != nullptr) {
            record("shift " + name_of(state));
        }
        stack_.push_back({state, tree_.nodes.add(job_.leaf(token()))});
        recovering_ = std::max(recovering_ - 1, 0);
        take_token();
    }

    void take_token() {
        has_token_ = false;
        if (token().symbol != end_token) {
            ++next_;
            idle_steps_ = 0;
            lowest_ = stack_.size();
        }
    }

    bool reduce(RuleId id) {
        const Rule& rule = grammar_.rules[id];
        if (id == start_rule) {
            stack_.pop_back();
            record("accept");
            tree_.root = stack_.back().node;
            return false;
        }
        if (job_.steps != nullptr) {
            record("reduce " + grammar_.text(id), id);
        }
        const OutlineId node = pop_into_node(grammar_.name(rule.left), stack_.size() - rule.right.size());
        stack_.push_back({moves_.on(stack_.back().state, rule.left).state, node});
        recovering_ = rule.ends_recovery ? 0 : recovering_;
        if (rule.drops_token && has_token_) {
            take_token();
        }

        idle_steps_ = stack_.size() < lowest_ ? 0 : idle_steps_ + 1;
        lowest_ = std::min(lowest_, stack_.size());
        if (idle_steps_ > moves_.most_idle_steps()) {
            job_.diagnostics.error(token().range, messages::endless_parse, grammar_.text(id), rule.line);
            return false;
        }
        return true;
    }

    OutlineId pop_into_node(const std::string& label, std::size_t kept) {
        OutlineNode node{label, "", {token().range.begin, token().range.begin}};
        for (std::size_t index = kept; index < stack_.size(); ++index) {
            const Range range = tree_.nodes[stack_[index].node].range;
            if (range.begin < range.end) {
                node.range = {node.range.begin < node.range.end ? node.range.begin : range.begin, range.end};
            }
            node.children.push_back(stack_[index].node);
        }
        stack_.resize(kept);
        if (!job_.keeps_tree) {
            node.children.clear();
            tree_.nodes.resize(kept - 1); // one for each symbol on the stack
        }
        return tree_.nodes.add(std::move(node));
    }

    /// Pops the stack down to a state that can shift `error`, and shifts it. False if the parser gives up.
    bool recover() {
        const bool is_scanner_error = token().symbol == error_token;
        if (is_scanner_error || (recovering_ == 0 && reported_ != next_)) {
            job_.report_unexpected(token(), expected_);
            reported_ = next_;
        }
        const bool discards = is_scanner_error || recovering_ == tokens_to_recover;
        std::size_t kept = stack_.size();
        while (kept > 0 && moves_.on(stack_[kept - 1].state, error_token).kind != Move::Shift) {
            --kept;
        }
        if (kept == 0 || (discards && token().symbol == end_token)) {
            record("error: give up");
            return false;
        }
        const StateId state = moves_.on(stack_[kept - 1].state, error_token).state;
        record(fmt::format("error: {}pop {}, shift error {}", discards ? "discard the token, " : "",
                           counted(stack_.size() - kept, "state"), name_of(state)));
        const OutlineId node = pop_into_node(grammar_.name(error_token), kept);
        tree_.nodes[node].children.clear();
        stack_.push_back({state, node});
        recovering_ = tokens_to_recover;
        if (discards) {
            take_token();
        }
        is_unshiftable_ = has_token_ && !can_shift(token().symbol);
        expected_.clear();
        return true;
    }

    /// Tries the token out without disturbing the stack, as Bison's lookahead correction does.
    bool can_shift(SymbolId symbol) const {
        std::size_t depth = stack_.size();
        std::vector<StateId> added;
        const auto top = [&] { return added.empty() ? stack_[depth - 1].state : added.back(); };
        for (std::size_t idle = 0; idle <= moves_.most_idle_steps(); ++idle) {
            const Move move = moves_.on(top(), symbol);
            if (move.kind != Move::Reduce) {
                return move.kind == Move::Shift;
            }
            const Rule& rule = grammar_.rules[move.rule];
            const std::size_t from_added = std::min(added.size(), rule.right.size());
            added.resize(added.size() - from_added);
            depth -= rule.right.size() - from_added;
            idle = rule.right.size() > std::max<std::size_t>(from_added, 1) ? 0 : idle;
            added.push_back(moves_.on(top(), rule.left).state);
        }
        return true; // a cycle, which `reduce` will find and report
    }

    TokenSet expected_tokens() const {
        TokenSet expected;
        for (const SymbolId symbol : grammar_.tokens()) {
            if (symbol != error_token && can_shift(symbol)) {
                expected.insert(symbol);
            }
        }
        return expected;
    }

    void record(std::string action, RuleId rule = {}) const {
        if (job_.steps == nullptr) {
            return;
        }
        const std::size_t first = stack_.size() - std::min(stack_.size() - 1, ParseJob::stack_shown);
        std::vector<std::string> entries{first > 1 ? "..." : "0"};
        for (std::size_t index = first; index < stack_.size(); ++index) {
            entries.push_back(
                fmt::format("{} {}", tree_.nodes[stack_[index].node].label, name_of(stack_[index].state)));
        }
        const Entry& top = stack_.back();
        job_.record(entries, next_,
                    {std::move(action), stack_.size() - 1, top.node ? tree_.nodes[top.node].label : "",
                     name_of(top.state), rule});
    }

    const ParseJob& job_;
    const Grammar& grammar_;
    const Moves& moves_;
    std::span<const std::string> state_names_;
    Outline tree_;
    std::vector<Entry> stack_{{first_state, {}}};
    std::size_t next_ = 0;
    bool has_token_ = false;      ///< the parser has asked for the token at `next_`
    bool is_unshiftable_ = false; ///< no run of reductions leads to a shift of that token
    TokenSet expected_;
    int recovering_ = 0;               ///< the number of tokens to shift before another error is reported
    std::size_t reported_ = not_found; ///< the token of the last error
    std::size_t idle_steps_ = 0;
    std::size_t lowest_ = 1; ///< the stack's least depth since the last token was taken
};

} // namespace

Outline parse_lr(const ParseJob& job, const Moves& moves, std::span<const std::string> state_names) {
    return LrParser(job, moves, state_names).run();
}

} // namespace quadc::lab::grammar
