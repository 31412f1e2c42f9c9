// Least-cost error repair (Dragon book, 4.1.4, "global correction"), with the local edits of Burke and Fisher.
//
// Where the parser cannot take a token, it may take back the last few tokens, insert one or two, and delete the
// present one. Which edit is right often shows only many lines later, so the parser goes on with all the cheap ones
// at once, as a beam search. The errors reported are those of the attempt that reaches the end at the least cost.
//
// A line with an error costs much more than a further edit on that line, so the search explains the file by as few
// faulty lines as it can. It builds nothing, and runs none of the grammar's actions.
#include "syntax/least_cost_repair.h"

#include "support/diagnostics.h"
#include "support/id.h"
#include "support/source.h"
#include "syntax/messages.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace quadc::syntax {
namespace {

using StackId = Id<struct StackTag>;

/// Stacks of LR states that share their lower parts. Equal stacks have the same id.
class SharedStacks {
public:
    explicit SharedStacks(const LrTables& tables) : tables_(tables) {}

    StackId push(StackId below, int state) {
        StackId& known = known_[std::uint64_t{below.index()} << 32 | static_cast<std::uint32_t>(state)];
        if (!known) {
            known = entries_.add({below, state});
        }
        return known;
    }

    /// The stack after the token's reductions and its shift; or no id if the parser cannot take it.
    StackId after(StackId stack, TokenKind kind) {
        int state = entries_[stack].state; // the top, which is stored only if it stays
        StackId below = entries_[stack].below;
        int action = tables_.action(state, kind);
        for (++steps_; action < 0; action = tables_.action(state, kind), ++steps_) {
            below = tables_.length(-action) == 0 ? push(below, state) : below;
            for (int popped = 1; popped < tables_.length(-action); ++popped) {
                below = entries_[below].below;
            }
            state = tables_.go_to(entries_[below].state, -action);
        }
        return action == 0 ? StackId() : push(push(below, state), action);
    }

    /// The search may take so much time and memory from here on.
    void start_budget() {
        last_step_ = steps_ + 100'000'000;
        last_entry_ = entries_.size() + 4'000'000;
    }

    bool is_exhausted() const { return steps_ > last_step_ || entries_.size() > last_entry_; }

private:
    struct Entry {
        StackId below;
        int state;
    };

    const LrTables& tables_;
    IdVector<StackId, Entry> entries_;
    std::unordered_map<std::uint64_t, StackId> known_;
    std::size_t steps_ = 0;
    std::size_t last_step_ = 0;
    std::size_t last_entry_ = 0;
};

class RepairSearch {
public:
    RepairSearch(const LrTables& tables, TokenStream& tokens)
        : stacks_(tables), tokens_(tokens), open_brace_(tokens.vocabulary().find("{")),
          close_brace_(tokens.vocabulary().find("}")) {}

    void run() {
        std::size_t index = tokens_.current_index();
        beam_ = {first_attempt(index)};
        stacks_.start_budget();
        for (; tokens_.token_at(index).kind != end_token && !stacks_.is_exhausted(); ++index) {
            take(index);
        }
        const bool is_complete = tokens_.token_at(index).kind == end_token;
        if (is_complete) {
            take_end(index);
        }
        report(*std::ranges::min_element(beam_, {}, &Attempt::cost));
        tokens_.skip_to(index);
        if (!is_complete) {
            tokens_.job().diagnostics.warning(tokens_.current().range, messages::rest_unchecked);
        }
    }

private:
    static constexpr int line_cost = 10;
    static constexpr int token_cost = 1;
    static constexpr int brace_cost = 16; ///< so that no pair of braces is invented to excuse the lines between them
    static constexpr int widest_margin = 2 * line_cost + brace_cost; ///< by which an attempt may trail the best
    static constexpr int attempts_at_depth = 64;
    static constexpr int repaired_at_depth = 6; ///< of the attempts that cannot take a token
    static constexpr std::size_t most_taken_back = 2;

    using FaultId = Id<struct FaultTag>;

    /// A token that could not be taken. An attempt's faults are a list, with the latest first.
    struct Fault {
        FaultId earlier;
        std::size_t token;
        StackId stack;
    };

    struct Position {
        StackId stack{};
        int open_braces = 0;
    };

    struct Attempt {
        Position at{};
        int cost = 0;
        int faulty_line = 0; ///< the latest one
        FaultId faults{};
        std::array<Position, most_taken_back> before{}; ///< the latest tokens, as far back as the last edit
    };

    /// The search starts at the top of the file, so that it knows the positions before the first error.
    Attempt first_attempt(std::size_t error) {
        Attempt attempt{.at = {stacks_.push({}, 0)}};
        for (std::size_t index = 0; index < error; ++index) {
            attempt = shifted(attempt, tokens_.token_at(index).kind).value_or(attempt);
        }
        return attempt;
    }

    int cost_of(TokenKind kind) const { return kind == open_brace_ || kind == close_brace_ ? brace_cost : token_cost; }

    std::optional<Attempt> shifted(Attempt attempt, TokenKind kind) {
        const StackId stack = stacks_.after(attempt.at.stack, kind);
        if (!stack) {
            return std::nullopt;
        }
        std::shift_right(attempt.before.begin(), attempt.before.end(), 1);
        attempt.before[0] = attempt.at;
        attempt.at = {stack, attempt.at.open_braces + (kind == open_brace_ ? 1 : kind == close_brace_ ? -1 : 0)};
        return attempt;
    }

    Attempt with_fault(Attempt attempt, std::size_t index) {
        const int line = tokens_.job().source.line_of(tokens_.token_at(index).range.begin);
        if (std::exchange(attempt.faulty_line, line) != line) {
            attempt.cost += line_cost;
            attempt.faults = faults_.add({attempt.faults, index, attempt.at.stack});
        }
        return attempt;
    }

    void take(std::size_t index) {
        const TokenKind kind = tokens_.token_at(index).kind;
        std::vector<Attempt> next;
        std::map<int, int> repaired;
        int least = INT32_MAX - widest_margin;
        for (const Attempt& attempt : beam_) {
            if (const std::optional<Attempt> moved = shifted(attempt, kind)) {
                next.push_back(*moved);
                least = std::min(least, moved->cost);
            } else if (const Attempt faulty = with_fault(attempt, index);
                       faulty.cost < least + widest_margin && repaired[faulty.at.open_braces]++ < repaired_at_depth) {
                add_repairs(faulty, index, next);
                least = std::min(least, faulty.cost + cost_of(kind));
            }
        }
        keep_best(std::move(next));
    }

    void take_end(std::size_t index) {
        for (Attempt& attempt : beam_) {
            if (!stacks_.after(attempt.at.stack, end_token)) {
                attempt = with_fault(attempt, index);
                attempt.cost += token_cost + brace_cost * attempt.at.open_braces;
            }
        }
    }

    /// Adds each way to get past the token.
    void add_repairs(const Attempt& faulty, std::size_t index, std::vector<Attempt>& next) {
        const TokenKind kind = tokens_.token_at(index).kind;
        std::vector<Attempt> edited = with_tokens_taken_back(faulty, index);
        for (int inserted = 0; inserted <= 2; ++inserted) {
            for (Attempt attempt : edited) {
                attempt.before = {};
                if (const std::optional<Attempt> moved = shifted(attempt, kind)) {
                    next.push_back(*moved);
                }
                if (inserted < 2) {
                    attempt.cost += cost_of(kind);
                    next.push_back(attempt);
                }
            }
            edited = inserted < 2 ? insertions(edited) : std::vector<Attempt>();
        }
    }

    /// The attempt itself, and without each number of its latest tokens.
    std::vector<Attempt> with_tokens_taken_back(Attempt attempt, std::size_t index) const {
        std::vector<Attempt> found{attempt};
        for (std::size_t count = 0; count < most_taken_back && attempt.before[count].stack; ++count) {
            attempt.at = attempt.before[count];
            attempt.cost += cost_of(tokens_.token_at(index - 1 - count).kind);
            found.push_back(attempt);
        }
        return found;
    }

    std::vector<Attempt> insertions(const std::vector<Attempt>& attempts) {
        std::vector<Attempt> found;
        for (const Attempt& attempt : attempts) {
            for (TokenKind kind = invalid_token + 1; kind < tokens_.vocabulary().size(); ++kind) {
                if (const std::optional<Attempt> moved = shifted(attempt, kind)) {
                    found.emplace_back(*moved).cost += cost_of(kind);
                }
            }
        }
        return found;
    }

    /// A wrong number of braces shows late, so each number has its own share of the beam.
    void keep_best(std::vector<Attempt> attempts) {
        std::ranges::stable_sort(attempts, {}, &Attempt::cost);
        std::unordered_set<StackId> seen;
        std::map<int, int> kept_at_depth;
        beam_.clear();
        for (const Attempt& attempt : attempts) {
            if (attempt.cost <= attempts.front().cost + widest_margin && seen.insert(attempt.at.stack).second &&
                kept_at_depth[attempt.at.open_braces]++ < attempts_at_depth) {
                beam_.push_back(attempt);
            }
        }
    }

    void report(const Attempt& best) {
        std::vector<Fault> faults;
        for (FaultId id = best.faults; id; id = faults_[id].earlier) {
            faults.push_back(faults_[id]);
        }
        std::ranges::reverse(faults);
        for (const Fault& fault : faults) {
            tokens_.skip_to(fault.token);
            tokens_.report_current([&](TokenKind kind) { return static_cast<bool>(stacks_.after(fault.stack, kind)); });
        }
    }

    SharedStacks stacks_;
    TokenStream& tokens_;
    const TokenKind open_brace_;
    const TokenKind close_brace_;
    IdVector<FaultId, Fault> faults_;
    std::vector<Attempt> beam_; ///< the cheapest first
};

} // namespace

void report_errors_by_repair(const LrTables& tables, TokenStream& tokens) {
    RepairSearch(tables, tokens).run();
}

} // namespace quadc::syntax
