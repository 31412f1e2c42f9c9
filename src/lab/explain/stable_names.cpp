// Matches each quadruple after a pass with one before it, by its position in the source and its text. A matched
// quadruple passes on the names of its result and of its block. A poor match only makes a difference longer: different
// names always stay different, so the listing is always the same code.
#include "lab/explain/stable_names.h"

#include "ir/names.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <iterator>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace quadc::lab::explain {
namespace {

bool is_numbered_label(std::string_view name) {
    return name.size() > 1 && name.front() == 'L' && std::ranges::all_of(name.substr(1), is_digit);
}

/// A name without the number that makes it unique: "t" for t7, "L" for L7, and "x." for both x and x.7.
std::string stem_of(const std::string& name) {
    if (ir::is_numbered_temp(name) || is_numbered_label(name)) {
        return name.substr(0, 1);
    }
    const std::size_t last_letter = name.find_last_not_of("0123456789");
    return last_letter != std::string::npos && name[last_letter] == '.' ? name.substr(0, last_letter + 1) : name + ".";
}

bool is_variable(const std::string& name) {
    return stem_of(name).ends_with('.');
}

bool is_jump(const ListedQuad& quad) {
    return quad.text.starts_with("(j,");
}

/// Whether a quadruple is the first of its block, or the last apart from a jump.
bool is_at_an_end(const ListedQuad& quad, const ListedBlock& block) {
    return &quad == &block.quads.front() || &quad == &block.quads.back() || is_jump(*std::next(&quad));
}

Offset final_position(const ListedBlock& block) {
    return block.quads.back().position;
}

/// A quadruple's text, with `rename` applied to each of its operands and labels.
template <typename Rename>
std::string with_names(const std::string& text, Rename rename) {
    constexpr std::string_view punctuation = " ,:[])";
    std::size_t done = text.find(',');
    std::string renamed = text.substr(0, done);
    for (std::size_t begin = 0; (begin = text.find_first_not_of(punctuation, done)) != std::string::npos;) {
        const std::size_t end = text.find_first_of(punctuation, begin);
        renamed.append(text, done, begin - done).append(rename(text.substr(begin, end - begin)));
        done = end;
    }
    return renamed.append(text, done);
}

using Names = std::unordered_map<std::string, std::string>;

/// Three descriptions of a quadruple, each less exact than the one before. All have its position in the source.
using MatchKeys = std::array<std::string, 3>;

/// `old_names` gives the old name of each operand that is known so far. A match by the two inexact keys needs the same
/// `scope`.
MatchKeys keys_for(const ListedQuad& quad, const Names& old_names, std::string_view scope) {
    const std::string text = with_names(quad.text, [&](const std::string& name) {
        if (name == quad.result || is_numbered_label(name)) {
            return stem_of(name);
        }
        const auto found = old_names.find(name);
        return found != old_names.end() ? found->second : name;
    });
    const std::string op = quad.text.substr(0, quad.text.find(','));
    const std::string result = quad.result.empty() ? "_" : stem_of(quad.result);
    return {fmt::format("{} {}", quad.position, text), fmt::format("{} {} {} {}", quad.position, scope, result, op),
            fmt::format("{} {} {}", quad.position, scope, result)};
}

/// The quadruples of the old listing that no new quadruple has matched yet.
class UnmatchedQuads {
public:
    struct Entry {
        const ListedQuad* quad;
        const ListedBlock* block;
        std::vector<std::set<std::size_t>*> sets{}; ///< one for each of its keys
    };

    void add(const ListedQuad& quad, const ListedBlock& block, const MatchKeys& keys) {
        Entry entry{&quad, &block};
        for (const std::string& key : keys) {
            entry.sets.push_back(&by_key_[key]);
            entry.sets.back()->insert(entries_.size());
        }
        entries_.push_back(std::move(entry));
    }

    /// Takes a quadruple by the first of the keys that has one.
    const Entry* take(std::span<const std::string> keys) {
        for (const std::string& key : keys) {
            if (const Entry* entry = take_next(key)) {
                return entry;
            }
        }
        return nullptr;
    }

private:
    /// Of several copies, as in an unrolled loop, it takes the one that follows the last match.
    const Entry* take_next(const std::string& key) {
        const auto found = by_key_.find(key);
        if (found == by_key_.end() || found->second.empty()) {
            return nullptr;
        }
        const auto next = found->second.lower_bound(last_match_);
        last_match_ = next != found->second.end() ? *next : *found->second.begin();
        for (std::set<std::size_t>* indices : entries_[last_match_].sets) {
            indices->erase(last_match_);
        }
        return &entries_[last_match_];
    }

    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::set<std::size_t>> by_key_;
    std::size_t last_match_ = 0;
};

/// Chooses the names for a new listing of a function. Different printed names always get different names.
class Renaming {
public:
    Renaming(const ListedFunction& before, const ListedFunction& after) {
        for (const std::string& parameter : after.parameters) {
            give(parameter, parameter);
        }
        if (before.is_ssa != after.is_ssa) {
            keep_variables(after); // their new versions, or the end of them, are the change that is to be shown
        }
        const bool has_same_blocks =
            std::ranges::equal(before.blocks, after.blocks, {}, final_position, final_position);
        if (has_same_blocks) {
            inherit_from_jumps(before, after);
        }
        inherit_from_quadruples(before, after, has_same_blocks);
        inherit_from_jumps(before, after);
        for_each_name(before, [&](const std::string& name) {
            if (is_variable(name) && !taken_.contains(name)) {
                vanished_[stem_of(name)].push_back(name);
            } else {
                taken_.insert(name);
            }
        });
        for_each_name(after, [&](const std::string& name) { give_unused(name); });
    }

    /// Constants and the names of objects stay as they are.
    std::string name_for(const std::string& printed) const {
        const auto found = names_.find(printed);
        return found != names_.end() ? found->second : printed;
    }

private:
    template <typename Visitor>
    static void for_each_name(const ListedFunction& function, Visitor visit) {
        for (const ListedBlock& block : function.blocks) {
            visit(block.label);
            for (const ListedQuad& quad : block.quads) {
                if (!quad.result.empty()) {
                    visit(quad.result);
                }
            }
        }
    }

    /// Does nothing if the printed name has a name already, or if the name is taken.
    void give(const std::string& printed, const std::string& name) {
        if (!names_.contains(printed) && taken_.insert(name).second) {
            names_[printed] = name;
        }
    }

    /// A new version of a variable often takes the place of one that has vanished, so it gets that one's name.
    void give_unused(const std::string& printed) {
        const std::string stem = stem_of(printed);
        give_first_free(printed, vanished_[stem]);
        give(printed, printed);
        while (!names_.contains(printed)) {
            give(printed, stem + std::to_string(++last_numbers_[stem]));
        }
    }

    void keep_variables(const ListedFunction& after) {
        for_each_name(after, [&](const std::string& name) {
            if (is_variable(name)) {
                give(name, name);
            }
        });
    }

    void inherit_from_quadruples(const ListedFunction& before, const ListedFunction& after, bool has_same_blocks) {
        UnmatchedQuads unmatched;
        for (const ListedBlock& block : before.blocks) {
            for (const ListedQuad& quad : block.quads) {
                unmatched.add(quad, block, keys_for(quad, {}, has_same_blocks ? block.label : ""));
            }
        }
        for (const ListedBlock& block : after.blocks) {
            for (const ListedQuad& quad : block.quads) {
                // If one quadruple has become several, the last of them computes its result.
                const bool has_sequel = &quad != &block.quads.back() && std::next(&quad)->position == quad.position &&
                                        !std::next(&quad)->result.empty();
                const MatchKeys keys = keys_for(quad, names_, has_same_blocks ? name_for(block.label) : "");
                const UnmatchedQuads::Entry* old =
                    is_jump(quad) ? nullptr : unmatched.take(std::span(keys).first(has_sequel ? 2 : 3));
                if (old != nullptr && !quad.result.empty()) {
                    give(quad.result, old->quad->result);
                }
                // A block is known by its first and its last quadruple. The others may have moved here.
                if (old != nullptr && is_at_an_end(quad, block) && is_at_an_end(*old->quad, *old->block)) {
                    give(block.label, old->block->label);
                }
            }
        }
    }

    /// Matches the blocks whose final jumps have the same position in the source, in their order.
    void inherit_from_jumps(const ListedFunction& before, const ListedFunction& after) {
        std::unordered_map<Offset, std::deque<std::string>> old_labels;
        for (const ListedBlock& block : before.blocks) {
            old_labels[final_position(block)].push_back(block.label);
        }
        for (const ListedBlock& block : after.blocks) {
            give_first_free(block.label, old_labels[final_position(block)]);
        }
    }

    void give_first_free(const std::string& printed, std::deque<std::string>& names) {
        for (; !names.empty() && !names_.contains(printed); names.pop_front()) {
            give(printed, names.front());
        }
    }

    Names names_; ///< for each printed name
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::deque<std::string>> vanished_; ///< for each stem
    std::unordered_map<std::string, int> last_numbers_;
};

} // namespace

ListedFunction with_old_names(ListedFunction after, const ListedFunction& before) {
    const Renaming renaming(before, after);
    const auto rename = [&](const std::string& name) { return renaming.name_for(name); };
    for (ListedBlock& block : after.blocks) {
        block.label = rename(block.label);
        for (ListedQuad& quad : block.quads) {
            quad.text = with_names(quad.text, rename);
            quad.result = rename(quad.result);
        }
    }
    return after;
}

} // namespace quadc::lab::explain
