// Shortens an example that shows a difference.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace quadc::lab::compare {

/// Removes runs of items, the longest first, as long as what remains still shows the difference.
template <typename Item, typename Predicate>
std::vector<Item> shortened(std::vector<Item> items, const Predicate& still_differs) {
    for (std::ptrdiff_t length = std::ssize(items); length > 0; --length) {
        for (std::ptrdiff_t start = 0; start + length <= std::ssize(items); ++start) {
            std::vector<Item> fewer = items;
            fewer.erase(fewer.begin() + start, fewer.begin() + start + length);
            if (still_differs(fewer)) {
                return shortened(std::move(fewer), still_differs);
            }
        }
    }
    return items;
}

} // namespace quadc::lab::compare
