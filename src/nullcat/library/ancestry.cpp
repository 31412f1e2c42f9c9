// A depth-first walk of the inheritance forest keeps a scoped symbol table, in which each class is a scope. Every
// version of the table's entries is kept, so a binary search finds what any class inherits.
#include "nullcat/library/ancestry.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace quadc::nullcat {
namespace {

bool redeclares_all(const ClassInfo& info, const ClassInfo& super, std::string_view name) {
    const auto own = info.methods.equal_range(name);
    const auto [inherited, inherited_end] = super.methods.equal_range(name);
    const auto is_redeclared = [&](const auto& old) {
        return std::any_of(own.first, own.second, [&](const auto& entry) {
            return entry.second.parameters == old.second.parameters && entry.second.result == old.second.result;
        });
    };
    return (info.fields.contains(name) || !super.fields.contains(name)) &&
           std::all_of(inherited, inherited_end, is_redeclared);
}

std::set<std::string_view> inheritable_names(const ClassInfo& info) {
    std::set<std::string_view> names;
    std::ranges::copy(keys_of(info.fields), std::inserter(names, names.end()));
    std::ranges::copy(keys_of(info.methods), std::inserter(names, names.end()));
    names.erase(constructor_name);
    return names;
}

} // namespace

Ancestry::Ancestry(const Classes& classes) {
    std::unordered_map<std::string_view, Classes> subclasses;
    for (const ClassInfo* info : classes) {
        intervals_[info->name] = {};
        subclasses[info->superclass->name].push_back(info);
    }
    for (const ClassInfo* info : classes) {
        if (!intervals_.contains(info->superclass->name)) {
            visit(*info, subclasses);
        }
    }
}

void Ancestry::visit(const ClassInfo& info, const std::unordered_map<std::string_view, Classes>& subclasses) {
    const std::size_t entry = ++clock_;
    intervals_[info.name].entry = entry;
    const std::set<std::string_view> names = inheritable_names(info);
    for (const std::string_view name : names) {
        Classes declarers{&info};
        std::ranges::copy_if(declaring_superclasses(info, name), std::back_inserter(declarers),
                             [&](const ClassInfo* super) { return !redeclares_all(info, *super, name); });
        versions_[name].push_back({entry + 1, std::move(declarers)});
    }
    if (const auto found = subclasses.find(info.name); found != subclasses.end()) {
        for (const ClassInfo* subclass : found->second) {
            visit(*subclass, subclasses);
        }
    }
    intervals_[info.name].exit = ++clock_;
    for (const std::string_view name : names) {
        const std::span<const ClassInfo* const> outer = declaring_superclasses(info, name);
        versions_[name].push_back({clock_, {outer.begin(), outer.end()}});
    }
}

bool Ancestry::is_subclass(const ClassInfo& info, std::string_view super) const {
    const auto inner = intervals_.find(info.name);
    const auto outer = intervals_.find(super);
    return inner != intervals_.end() && outer != intervals_.end() && outer->second.entry <= inner->second.entry &&
           inner->second.exit <= outer->second.exit;
}

std::span<const ClassInfo* const> Ancestry::declaring_superclasses(const ClassInfo& info, std::string_view name) const {
    const auto interval = intervals_.find(info.name);
    const auto versions = versions_.find(name);
    if (interval == intervals_.end() || versions == versions_.end()) {
        return {};
    }
    const auto later = std::ranges::upper_bound(versions->second, interval->second.entry, {}, &Version::time);
    return later == versions->second.begin() ? std::span<const ClassInfo* const>() : std::prev(later)->declarers;
}

} // namespace quadc::nullcat
