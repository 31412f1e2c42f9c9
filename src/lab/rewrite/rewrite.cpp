// Algorithm 4.19 is sure to work only on a grammar with no empty rule and no cycle, but it usually works on others and
// then gives a much smaller result. So it is tried first, and those are eliminated only if left recursion remains.
#include "lab/rewrite/rewrite.h"

#include "lab/rewrite/left_corners.h"
#include "support/failure.h"
#include "support/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

Names concatenated(std::span<const std::string> first, std::span<const std::string> second) {
    Names names(first.begin(), first.end());
    names.insert(names.end(), second.begin(), second.end());
    return names;
}

bool begins_with(const Alternative& alternative, std::span<const std::string> prefix) {
    return alternative.symbols.size() >= prefix.size() &&
           std::ranges::equal(std::span(alternative.symbols).first(prefix.size()), prefix);
}

std::size_t symbols_in(const Production& production) {
    std::size_t count = 0;
    for (const Alternative& alternative : production.alternatives) {
        count += 1 + alternative.symbols.size();
    }
    return count;
}

void check_size(std::size_t symbols) {
    if (symbols > most_rewritten_symbols) {
        throw InputError(fmt::format("the rewritten grammar is past the limit of {} symbols", most_rewritten_symbols));
    }
}

/// Drops alternatives that repeat an earlier one, and A -> A.
void drop_redundant_alternatives(Production& production) {
    std::set<Names> seen{{production.left}};
    production.alternatives = filtered(production.alternatives, [&](const Alternative& alternative) {
        return seen.insert(alternative.symbols).second;
    });
}

class Rewriter {
public:
    explicit Rewriter(const Grammar& grammar)
        : productions_(productions_of(grammar)), uses_primes_(grammar.is_textbook) {
        if (productions_.empty()) {
            throw InputError(fmt::format("every sentence of {} needs the token error", grammar.file));
        }
        for (const Symbol& symbol : grammar.symbols) {
            taken_.insert(symbol.identifier);
        }
        change_all("Remove the redundant alternatives.", productions_);
    }

    Rewriting result() && { return {std::move(steps_), std::move(productions_)}; }

    bool has_left_recursion() const {
        const NameGraph corners = left_corners_in(productions_);
        return std::ranges::any_of(productions_, [&](const Production& production) {
            return reached_from(corners, production.left).contains(production.left);
        });
    }

    /// The book substitutes every earlier nonterminal. Only those that lead back to this one need it.
    void eliminate_left_recursion() {
        const NameGraph corners = left_corners_in(productions_);
        const Names order = transformed(productions_, &Production::left);
        for (std::size_t index = 0; index < order.size(); ++index) {
            const NameSet cycle = cycle_through(corners, order[index]);
            for (const std::string& earlier : std::span(order).first(index)) {
                if (cycle.contains(earlier)) {
                    substitute(earlier, order[index]);
                }
            }
            eliminate_immediate_recursion(order[index]);
        }
        change_all("Remove the nonterminals that are no longer used.", without_useless(productions_));
    }

    void eliminate_empty_rules() {
        const NameSet nullable = nullable_in(productions_);
        Productions next;
        if (const std::string& start = productions_.front().left; nullable.contains(start)) {
            next.push_back({new_name(start, "_start"), {{{start}}, {}}});
        }
        std::size_t symbols = 0;
        for (const Production& production : productions_) {
            Production& changed = next.emplace_back(Production{production.left});
            for (const Alternative& alternative : production.alternatives) {
                add_variants(alternative, nullable, changed, symbols);
            }
        }
        change_all("Eliminate the empty rules, which hide left recursion.", without_useless(next));
    }

    /// Nonterminals that derive one another are one nonterminal. The grammar must have no empty rules.
    void eliminate_cycles() {
        NameGraph units;
        for (const Production& production : productions_) {
            for (const Alternative& alternative : production.alternatives) {
                if (alternative.symbols.size() == 1) {
                    units[production.left].insert(alternative.symbols.front());
                }
            }
        }
        for (const std::string& name : transformed(productions_, &Production::left)) {
            if (const NameSet cycle = cycle_through(units, name); !cycle.empty() && find(name) != productions_.end()) {
                merge(cycle, name);
            }
        }
    }

    void factor() {
        // A new production stands after the one that it came from, so the loop reaches it.
        std::size_t index = 0;
        while (index < productions_.size()) {
            index += factor_longest_prefix(productions_[index]) ? 0 : 1;
        }
    }

private:
    Productions::iterator find(const std::string& name) {
        return std::ranges::find(productions_, name, &Production::left);
    }

    std::string new_name(const std::string& base, std::string_view suffix) {
        std::string name = base;
        for (int count = 1; taken_.contains(name); ++count) {
            if (uses_primes_) {
                name += '\'';
            } else {
                name = fmt::format("{}{}{}", base, suffix, count > 1 ? std::to_string(count) : "");
            }
        }
        taken_.insert(name);
        return name;
    }

    /// Replaces one production with some, of which the first has the same left side.
    void change(std::string description, Productions after) {
        drop_redundant_alternatives(after.front());
        const auto place = find(after.front().left);
        steps_.push_back({std::move(description), {*place}, after});
        *place = after.front();
        productions_.insert(place + 1, after.begin() + 1, after.end());
        std::size_t symbols = 0;
        for (const Production& production : productions_) {
            symbols += symbols_in(production);
        }
        check_size(symbols);
    }

    /// Replaces the whole grammar. The step shows the productions that differ, and is left out if none do.
    void change_all(std::string description, Productions next) {
        std::ranges::for_each(next, drop_redundant_alternatives);
        const auto only_in = [](const Productions& one, const Productions& other) {
            const Names texts = transformed(other, bnf_text);
            const NameSet known(texts.begin(), texts.end());
            return filtered(one, [&](const Production& production) { return !known.contains(bnf_text(production)); });
        };
        if (Productions before = only_in(productions_, next); !before.empty()) {
            steps_.push_back({std::move(description), std::move(before), only_in(next, productions_)});
        }
        productions_ = std::move(next);
    }

    void substitute(const std::string& earlier, const std::string& name) {
        Production changed{name};
        bool is_used = false;
        for (const Alternative& alternative : find(name)->alternatives) {
            if (!begins_with(alternative, {&earlier, 1})) {
                changed.alternatives.push_back(alternative);
                continue;
            }
            is_used = true;
            for (const Alternative& start : find(earlier)->alternatives) {
                changed.alternatives.push_back(
                    {concatenated(start.symbols, std::span(alternative.symbols).subspan(1))});
            }
            check_size(symbols_in(changed));
        }
        if (is_used) {
            change(fmt::format("Substitute the alternatives of {} where it begins those of {}.", earlier, name),
                   {changed});
        }
    }

    /// A -> A α | β becomes A -> β A' and A' -> α A' | ε.
    void eliminate_immediate_recursion(const std::string& name) {
        const auto is_recursive = [&](const Alternative& alternative) { return begins_with(alternative, {&name, 1}); };
        if (std::ranges::none_of(find(name)->alternatives, is_recursive)) {
            return;
        }
        Production head{name};
        Production tail{new_name(name, "_rest")};
        for (const Alternative& alternative : find(name)->alternatives) {
            const bool repeats = is_recursive(alternative);
            const auto rest = std::span(alternative.symbols).subspan(repeats ? 1 : 0);
            (repeats ? tail : head).alternatives.push_back({concatenated(rest, {&tail.left, 1})});
        }
        tail.alternatives.emplace_back();
        change(fmt::format("Eliminate the immediate left recursion of {}.", name), {head, tail});
    }

    /// Adds each nonempty way to leave out nullable symbols of the alternative.
    static void add_variants(const Alternative& alternative, const NameSet& nullable, Production& production,
                             std::size_t& symbols) {
        std::vector<Names> variants(1);
        for (const std::string& name : alternative.symbols) {
            const std::vector<Names> without = nullable.contains(name) ? variants : std::vector<Names>();
            for (Names& variant : variants) {
                variant.push_back(name);
            }
            variants.insert(variants.end(), without.begin(), without.end());
            check_size(symbols += variants.size());
        }
        for (Names& variant : variants) {
            if (!variant.empty()) {
                production.alternatives.push_back({std::move(variant)});
            }
        }
    }

    void merge(const NameSet& cycle, const std::string& name) {
        const auto is_member = [&](const std::string& other) { return cycle.contains(other); };
        Productions next;
        for (Production production : productions_) {
            for (Alternative& alternative : production.alternatives) {
                std::ranges::replace_if(alternative.symbols, is_member, name);
            }
            if (is_member(production.left) && production.left != name) {
                std::ranges::copy(production.alternatives,
                                  std::back_inserter(std::ranges::find(next, name, &Production::left)->alternatives));
            } else {
                next.push_back(std::move(production));
            }
        }
        change_all(fmt::format("Merge {}, which derive one another.", fmt::join(cycle, ", ")), std::move(next));
    }

    /// A -> α β | α γ becomes A -> α A' and A' -> β | γ. False if no two alternatives begin alike.
    bool factor_longest_prefix(const Production& production) {
        std::vector<Names> sorted = transformed(production.alternatives, &Alternative::symbols);
        std::ranges::sort(sorted);
        Names prefix;
        for (std::size_t index = 1; index < sorted.size(); ++index) {
            const auto end = std::ranges::mismatch(sorted[index], sorted[index - 1]).in1;
            if (end - sorted[index].begin() > std::ssize(prefix)) {
                prefix.assign(sorted[index].begin(), end);
            }
        }
        if (prefix.empty()) {
            return false;
        }
        Production head{production.left};
        Production tail{new_name(production.left, "_rest")};
        for (const Alternative& alternative : production.alternatives) {
            if (!begins_with(alternative, prefix)) {
                head.alternatives.push_back(alternative);
                continue;
            }
            if (tail.alternatives.empty()) {
                head.alternatives.push_back({concatenated(prefix, {&tail.left, 1})});
            }
            tail.alternatives.push_back({concatenated({}, std::span(alternative.symbols).subspan(prefix.size()))});
        }
        std::stable_partition(tail.alternatives.begin(), tail.alternatives.end(),
                              [](const Alternative& rest) { return !rest.symbols.empty(); });
        change(fmt::format("Factor the prefix {} out of {}.", fmt::join(prefix, " "), head.left), {head, tail});
        return true;
    }

    Productions productions_;
    bool uses_primes_;
    NameSet taken_;
    std::vector<RewriteStep> steps_;
};

} // namespace

Rewriting rewrite_for_top_down(const Grammar& grammar) {
    Rewriter rewriter(grammar);
    rewriter.eliminate_left_recursion();
    if (rewriter.has_left_recursion()) {
        rewriter = Rewriter(grammar);
        rewriter.eliminate_empty_rules();
        rewriter.eliminate_cycles();
        rewriter.eliminate_left_recursion();
    }
    rewriter.factor();
    return std::move(rewriter).result();
}

} // namespace quadc::lab::grammar
