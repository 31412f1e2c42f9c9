// The standard transform and copy_if, for when the result is a new vector. C++20 has no std::ranges::to.
#pragma once

#include <functional>
#include <vector>

namespace quadc {

/// The result of the function for each item, in order.
template <typename Items, typename Function>
auto transformed(const Items& items, Function function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items) {
        results.push_back(std::invoke(function, item));
    }
    return results;
}

/// Copies of the items that are wanted, in order.
template <typename Items, typename Predicate>
auto filtered(const Items& items, Predicate is_wanted) {
    std::vector<std::decay_t<decltype(*items.begin())>> results;
    for (const auto& item : items) {
        if (is_wanted(item)) {
            results.push_back(item);
        }
    }
    return results;
}

} // namespace quadc
