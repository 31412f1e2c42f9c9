// CLOSURE, GOTO and the canonical collection (the Dragon book's figures 4.33 and 4.40), and LALR(1) lookaheads by
// propagation (its algorithms 4.62 and 4.63).
#include "lab/textbook/item_sets.h"

#include "support/failure.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadc::lab::grammar {
namespace {

constexpr std::array<std::string_view, 4> lr_method_names{"lr0", "slr1", "lalr1", "lr1"};
constexpr std::array<std::string_view, 4> lr_method_titles{"LR(0)", "SLR(1)", "LALR(1)", "LR(1)"};

/// LALR(1) sets name the LR(1) sets that they merge only if the LR(1) collection is small enough to read.
constexpr std::size_t most_sets_to_merge = 200;

/// The book's #: a lookahead that is no token, and stands for whatever the kernel item has.
constexpr SymbolId any_lookahead{};

using Kernel = std::vector<LookaheadItem>;

/// What follows the dot. The textbook's start rule has no end token.
std::span<const SymbolId> after_dot(const Grammar& grammar, Item item) {
    const std::span<const SymbolId> right = grammar.rules[item.rule].right;
    return (item.rule == start_rule ? right.first(1) : right).subspan(item.dot);
}

class CollectionBuilder {
public:
    explicit CollectionBuilder(const Grammar& grammar) : grammar_(grammar), sets_(grammar) {}

    /// The canonical LR(0) or LR(1) collection, or nothing if it is too large.
    std::optional<ItemSets> canonical(bool with_lookaheads, std::size_t most_sets) const {
        const Kernel start{{{start_rule, 0}, with_lookaheads ? Symbols{end_token} : Symbols()}};
        ItemSets sets;
        std::map<Kernel, StateId> known{{start, sets.add({closure(start), 1})}};
        std::size_t items = 0;
        for (StateId id = first_state; sets.contains(id); id = StateId(id.index() + 1)) {
            for (const auto& [symbol, kernel] : goto_kernels(sets[id])) {
                Kernel sorted = kernel;
                std::ranges::sort(sorted);
                const auto [entry, is_new] = known.emplace(std::move(sorted), StateId(sets.size()));
                if (is_new) {
                    sets.add({closure(kernel), kernel.size(), id, symbol});
                    items += sets[entry->second].items.size();
                }
                sets[id].gotos.emplace_back(symbol, entry->second);
            }
            if (sets.size() > most_sets || items > most_items) {
                return std::nullopt;
            }
        }
        return sets;
    }

    void add_follow_sets(ItemSets& sets) const {
        for (ItemSet& set : sets) {
            for (LookaheadItem& item : set.items) {
                if (after_dot(grammar_, item.core).empty()) {
                    const TokenSet& follow = sets_.follow(grammar_.rules[item.core.rule].left);
                    item.lookaheads =
                        item.core.rule == start_rule ? Symbols{end_token} : Symbols(follow.begin(), follow.end());
                }
            }
        }
    }

    /// Turns the LR(0) collection into the LALR(1) one.
    void propagate_lookaheads(LrCollection& collection) const {
        ItemSets& sets = collection.sets;
        Lookaheads arriving{{{first_state, {start_rule, 0}}, {end_token}}};
        std::map<KernelItem, std::vector<KernelItem>> propagates_to;
        for (const StateId id : sets.ids()) {
            determine_lookaheads(sets, id, arriving, propagates_to);
        }
        Lookaheads known;
        do {
            std::vector<LookaheadGain>& gains = collection.passes.emplace_back();
            for (const auto& [item, tokens] : std::exchange(arriving, {})) {
                TokenSet added = add_tokens(known[item], tokens);
                if (added.empty()) {
                    continue;
                }
                for (const KernelItem& target : propagates_to[item]) {
                    arriving[target].insert(added.begin(), added.end());
                }
                gains.push_back({item.first, item.second, std::move(added)});
            }
        } while (!collection.passes.back().empty());

        for (const StateId id : sets.ids()) {
            sets[id].items.resize(sets[id].kernel_size);
            for (LookaheadItem& item : sets[id].items) {
                const TokenSet& tokens = known[{id, item.core}];
                item.lookaheads.assign(tokens.begin(), tokens.end());
            }
            sets[id].items = closure(sets[id].items);
        }
    }

private:
    using KernelItem = std::pair<StateId, Item>;
    using Lookaheads = std::map<KernelItem, TokenSet>;

    /// A kernel without lookaheads gives the LR(0) closure. All the added items of one nonterminal have the same
    /// lookaheads, so those are computed for each nonterminal.
    std::vector<LookaheadItem> closure(const Kernel& kernel) const {
        std::vector<LookaheadItem> items = kernel;
        std::map<SymbolId, TokenSet> lookaheads;
        for (std::size_t index = 0; index < items.size(); ++index) {
            const std::span<const SymbolId> rest = after_dot(grammar_, items[index].core);
            if (!rest.empty() && !grammar_.is_token(rest.front()) && lookaheads.try_emplace(rest.front()).second) {
                for (const RuleId rule : grammar_.symbols[rest.front()].rules) {
                    items.push_back({{rule, 0}});
                }
            }
        }
        if (!kernel.front().lookaheads.empty()) {
            fill_lookaheads(items, kernel.size(), lookaheads);
            for (LookaheadItem& item : std::span(items).subspan(kernel.size())) {
                const TokenSet& tokens = lookaheads[grammar_.rules[item.core.rule].left];
                item.lookaheads.assign(tokens.begin(), tokens.end());
            }
        }
        return items;
    }

    /// An item [A -> α • B β, a] gives B the lookaheads FIRST(β a).
    void fill_lookaheads(const std::vector<LookaheadItem>& items, std::size_t kernel_size,
                         std::map<SymbolId, TokenSet>& lookaheads) const {
        std::vector<std::pair<SymbolId, SymbolId>> inherits; // B and A, for each added item whose β is nullable
        for (std::size_t index = 0; index < items.size(); ++index) {
            const std::span<const SymbolId> rest = after_dot(grammar_, items[index].core);
            if (rest.empty() || grammar_.is_token(rest.front())) {
                continue;
            }
            TokenSet& tokens = lookaheads[rest.front()];
            tokens.merge(sets_.first(rest.subspan(1)));
            if (sets_.nullable(rest.subspan(1))) {
                tokens.insert(items[index].lookaheads.begin(), items[index].lookaheads.end());
                if (index >= kernel_size) {
                    inherits.emplace_back(rest.front(), grammar_.rules[items[index].core.rule].left);
                }
            }
        }
        for (bool changed = true; changed;) {
            changed = false;
            for (const auto& [target, source] : inherits) {
                changed |= !add_tokens(lookaheads[target], lookaheads[source]).empty();
            }
        }
    }

    /// For each symbol that follows a dot, in the order of the items, the kernel of GOTO on that symbol.
    std::vector<std::pair<SymbolId, Kernel>> goto_kernels(const ItemSet& set) const {
        std::vector<std::pair<SymbolId, Kernel>> kernels;
        std::map<SymbolId, std::size_t> places;
        for (const LookaheadItem& item : set.items) {
            if (const std::span<const SymbolId> rest = after_dot(grammar_, item.core); !rest.empty()) {
                if (places.emplace(rest.front(), kernels.size()).second) {
                    kernels.emplace_back(rest.front(), Kernel());
                }
                kernels[places[rest.front()]].second.push_back({{item.core.rule, item.core.dot + 1}, item.lookaheads});
            }
        }
        return kernels;
    }

    /// Finds the lookaheads that one set generates for the kernels after it, and those that it passes on to them.
    void determine_lookaheads(const ItemSets& sets, StateId id, Lookaheads& spontaneous,
                              std::map<KernelItem, std::vector<KernelItem>>& propagates_to) const {
        const std::map<SymbolId, StateId> gotos(sets[id].gotos.begin(), sets[id].gotos.end());
        for (const LookaheadItem& source : std::span(sets[id].items).first(sets[id].kernel_size)) {
            for (const LookaheadItem& item : closure({{source.core, {any_lookahead}}})) {
                const std::span<const SymbolId> rest = after_dot(grammar_, item.core);
                if (rest.empty()) {
                    continue;
                }
                const KernelItem target{gotos.at(rest.front()), {item.core.rule, item.core.dot + 1}};
                for (const SymbolId token : item.lookaheads) {
                    if (token == any_lookahead) {
                        propagates_to[{id, source.core}].push_back(target);
                    } else {
                        spontaneous[target].insert(token);
                    }
                }
            }
        }
    }

    const Grammar& grammar_;
    Sets sets_;
};

/// The same symbols lead to an LR(1) set and to the LALR(1) set with its core.
void note_merged_sets(const ItemSets& canonical, ItemSets& merged) {
    IdVector<StateId, StateId> cores(canonical.size(), first_state);
    for (const StateId id : canonical.ids()) {
        if (const ItemSet& set = canonical[id]; set.found_from) {
            const auto& gotos = merged[cores[set.found_from]].gotos;
            cores[id] = std::ranges::find(gotos, set.found_by, &std::pair<SymbolId, StateId>::first)->second;
        }
        merged[cores[id]].merged_from.push_back(id);
    }
    // The book calls the union of sets 3 and 6 "36", which is clear only while every number has one digit.
    if (canonical.size() <= 10) {
        for (ItemSet& set : merged) {
            set.name = joined(set.merged_from, "", [](StateId id) { return std::to_string(id.index()); });
        }
    }
}

} // namespace

std::optional<LrMethod> lr_method_named(std::string_view name) {
    const auto* const found = std::ranges::find(lr_method_names, name);
    return found == lr_method_names.end() ? std::nullopt
                                          : std::optional(static_cast<LrMethod>(found - lr_method_names.begin()));
}

std::string_view title_of(LrMethod method) {
    return lr_method_titles[static_cast<std::size_t>(method)];
}

LrCollection item_sets(const Grammar& grammar, LrMethod method) {
    const CollectionBuilder builder(grammar);
    std::optional<ItemSets> sets = builder.canonical(method == LrMethod::Lr1, most_item_sets);
    if (!sets) {
        throw InputError(fmt::format("the {} automaton of {} is past the limit of {} item sets or {} items",
                                     title_of(method), grammar.file, most_item_sets, most_items));
    }
    LrCollection collection{method, std::move(*sets)};
    for (const StateId id : collection.sets.ids()) {
        collection.sets[id].name = std::to_string(id.index());
    }
    if (method == LrMethod::Slr1) {
        builder.add_follow_sets(collection.sets);
    } else if (method == LrMethod::Lalr1) {
        builder.propagate_lookaheads(collection);
        if (const std::optional<ItemSets> canonical = builder.canonical(true, most_sets_to_merge)) {
            note_merged_sets(*canonical, collection.sets);
        }
    }
    return collection;
}

std::vector<Row> lr_table(const Grammar& grammar, const LrCollection& collection) {
    const Symbols all_tokens = grammar.used_tokens();
    const Symbols only_end{end_token};
    return transformed(collection.sets, [&](const ItemSet& set) {
        Row row;
        for (const auto& [symbol, target] : set.gotos) {
            row[symbol].shift = target;
        }
        for (const LookaheadItem& item : set.items) {
            if (!after_dot(grammar, item.core).empty()) {
                continue;
            }
            const Symbols& lr0_tokens = item.core.rule == start_rule ? only_end : all_tokens;
            for (const SymbolId token : collection.method == LrMethod::Lr0 ? lr0_tokens : item.lookaheads) {
                std::vector<RuleId>& rules = row[token].reductions;
                rules.insert(std::ranges::upper_bound(rules, item.core.rule), item.core.rule);
            }
        }
        return row;
    });
}

Moves moves_of(const Grammar& grammar, const LrCollection& collection) {
    // The driver accepts as Bison does: it shifts the end token, and then reduces the start rule.
    std::vector<Row> rows = lr_table(grammar, collection);
    const StateId accepting = collection.sets[first_state].gotos.front().second;
    rows[accepting.index()][end_token] = {.shift = StateId(rows.size())};
    rows.emplace_back()[SymbolId()].reductions = {start_rule};
    return {grammar, rows};
}

std::string augmented_start(const Grammar& grammar) {
    std::string name = grammar.name(grammar.start()) + "'";
    const auto is_taken = [&](const Symbol& symbol) { return symbol.identifier == name; };
    while (std::ranges::any_of(grammar.symbols, is_taken)) {
        name += "'";
    }
    return name;
}

std::string textbook_text(const Grammar& grammar, Item item) {
    if (item.rule != start_rule) {
        return grammar.text(item);
    }
    const std::string& start = grammar.name(grammar.start());
    return augmented_start(grammar) + (grammar.is_textbook ? " -> " : ": ") +
           (item.dot == 0 ? "• " + start : start + " •");
}

} // namespace quadc::lab::grammar
