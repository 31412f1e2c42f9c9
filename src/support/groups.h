// A list of values for each id, all held in one vector: a block's predecessors, say, or a temporary's uses.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quadc {

template <typename Key, typename Value>
class Groups {
public:
    Groups() = default;

    /// A counting sort, which keeps the order of the values within each group.
    Groups(std::size_t key_count, const std::vector<std::pair<Key, Value>>& pairs)
        : starts_(key_count + 2), values_(pairs.size()) {
        for (const auto& pair : pairs) {
            ++starts_[pair.first.index() + 2];
        }
        for (std::size_t index = 1; index < starts_.size(); ++index) {
            starts_[index] += starts_[index - 1];
        }
        for (const auto& pair : pairs) {
            values_[starts_[pair.first.index() + 1]++] = pair.second;
        }
    }

    /// Empty for a key that did not exist when the groups were made.
    std::span<const Value> operator[](Key key) const {
        if (key.index() + std::size_t{2} >= starts_.size()) {
            return {};
        }
        return {values_.data() + starts_[key.index()], values_.data() + starts_[key.index() + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Value> values_;
};

} // namespace quadc
