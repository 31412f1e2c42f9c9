// How the cells of a variable are laid out in memory (Dragon book, sections 6.3.4 to 6.3.6).
//
// The quadruples count cells and not bytes, and each of their objects has one element type. So a record is stored as
// one object for each element type in it: all its ints in one, all its floats in another, and so on. The width of a
// type and the offset of a field are therefore not one number, but one for each element type.
#pragma once

#include "ir/quad.h"

#include <utility>

namespace quadc::lang {

/// One value for each type that a cell of memory can have.
template <typename Value>
struct PerElement {
    std::array<Value, 4> values{};

    Value& operator[](ir::Type element) { return values[static_cast<std::size_t>(element) - 1]; }
    const Value& operator[](ir::Type element) const { return values[static_cast<std::size_t>(element) - 1]; }
};

using CellCounts = PerElement<std::int64_t>;

/// A set of element types, over which a range-based loop can run.
class Elements {
public:
    Elements() = default;
    explicit Elements(ir::Type element) { add(element); }

    void add(ir::Type element) { bits_ |= 1U << static_cast<int>(element); }
    int size() const { return std::popcount(bits_); }
    bool empty() const { return bits_ == 0; }

    Elements begin() const { return *this; }
    Elements end() const { return {}; }
    ir::Type operator*() const { return static_cast<ir::Type>(std::countr_zero(bits_)); }
    void operator++() { bits_ &= bits_ - 1; }
    bool operator==(const Elements&) const = default;

private:
    unsigned bits_ = 0;
};

struct Layout {
    Elements elements{}; ///< an array of no length, or of unknown length, has its elements but no cells
    CellCounts cells{};

    /// Makes room for `count` more cells, and returns the offset of the first.
    std::int64_t reserve(ir::Type element, std::int64_t count) {
        elements.add(element);
        return std::exchange(cells[element], cells[element] + count);
    }
};

} // namespace quadc::lang
