// Typed 32-bit indices, and the vectors that they index. An id of one kind cannot index a vector of another.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace quadc {

/// An index whose `Tag` says what it counts. A default id names nothing, and tests false.
template <typename Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != none; }
    friend constexpr auto operator<=>(Id, Id) = default;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t index_ = none;
};

/// The first `count` ids in order, for a range-based loop.
template <typename Key>
struct IdRange {
    struct Iterator {
        std::size_t index;
        Key operator*() const { return Key(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    std::size_t count;
    Iterator begin() const { return {0}; }
    Iterator end() const { return {count}; }
};

/// A vector indexed by ids of one kind.
template <typename Key, typename Value>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t count) : values_(count) {}
    IdVector(std::size_t count, const Value& value) : values_(count, value) {}

    Key add(Value value) {
        values_.push_back(std::move(value));
        return Key(values_.size() - 1);
    }

    decltype(auto) operator[](Key key) { return values_[key.index()]; }
    decltype(auto) operator[](Key key) const { return values_[key.index()]; }

    /// The ids that exist now; those added during a loop over them are not visited.
    IdRange<Key> ids() const { return {values_.size()}; }
    bool contains(Key key) const { return key.index() < values_.size(); }
    std::size_t size() const { return values_.size(); }
    bool empty() const { return values_.empty(); }
    void clear() { values_.clear(); }
    void reserve(std::size_t count) { values_.reserve(count); }
    void resize(std::size_t count) { values_.resize(count); }
    void resize(std::size_t count, const Value& value) { values_.resize(count, value); }

    auto begin() { return values_.begin(); }
    auto end() { return values_.end(); }
    auto begin() const { return values_.begin(); }
    auto end() const { return values_.end(); }

    bool operator==(const IdVector&) const = default;

private:
    std::vector<Value> values_;
};

} // namespace quadc

template <typename Tag>
struct std::hash<quadc::Id<Tag>> {
    std::size_t operator()(quadc::Id<Tag> id) const noexcept { return id.index(); }
};
