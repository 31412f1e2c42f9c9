// Counts the kernels of the LR(0) collection, from the rules as they are written. It keeps nothing else, so it is
// quick. For the construction itself, read textbook/item_sets.cpp.
#include "lab/bison/size_check.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// The right sides of all rules in one list, each followed by none. An item is the place in it after the dot.
struct FlatRules {
    Symbols after_dot;
    IdVector<SymbolId, std::vector<std::uint32_t>> first_items; ///< of each nonterminal's rules
};

using PlainKernel = std::vector<std::uint32_t>;

FlatRules flattened(const BisonFile& file) {
    FlatRules flat;
    std::map<std::string_view, SymbolId> ids;
    const auto id_of = [&](std::string_view name) {
        const SymbolId id = ids.emplace(name, SymbolId(ids.size())).first->second;
        flat.first_items.resize(ids.size());
        return id;
    };
    flat.after_dot = {id_of(file.start.empty() ? file.rules.front().left : file.start), SymbolId()};
    for (const WrittenRule& rule : file.rules) {
        const SymbolId left = id_of(rule.left);
        flat.first_items[left].push_back(static_cast<std::uint32_t>(flat.after_dot.size()));
        for (const std::string_view name : rule.right) {
            flat.after_dot.push_back(id_of(name));
        }
        flat.after_dot.emplace_back();
    }
    return flat;
}

std::map<SymbolId, PlainKernel> next_kernels(const FlatRules& flat, PlainKernel items) {
    std::map<SymbolId, PlainKernel> kernels;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (const SymbolId symbol = flat.after_dot[items[index]]) {
            PlainKernel& kernel = kernels[symbol];
            if (kernel.empty()) {
                items.insert(items.end(), flat.first_items[symbol].begin(), flat.first_items[symbol].end());
            }
            kernel.push_back(items[index] + 1);
        }
    }
    return kernels;
}

} // namespace

void check_automaton_size(const BisonFile& file, const std::string& name) {
    if (file.rules.empty()) {
        return;
    }
    const FlatRules flat = flattened(file);
    std::set<PlainKernel> known{PlainKernel{0}};
    std::vector<const PlainKernel*> found{&*known.begin()};
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (auto& [symbol, kernel] : next_kernels(flat, *found[index])) {
            std::ranges::sort(kernel);
            if (const auto [entry, is_new] = known.insert(std::move(kernel)); is_new) {
                found.push_back(&*entry);
            }
        }
        if (found.size() > most_lr0_states) {
            throw InputError(
                fmt::format("the LR(0) automaton of {} is past the limit of {} states", name, most_lr0_states));
        }
    }
}

} // namespace quadc::lab::grammar
