// A condition on one variable narrows that variable's interval. The test of any other condition is exact because the
// intervals, which are tested with it, leave its arithmetic no room to overflow.
#include "opt/loops/analysis/conditions.h"

#include "opt/loops/edit/copies.h"

namespace quadc::opt {
namespace {

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end()) {
        items.push_back(item);
    }
}

/// The ranges meet only if `first.first + distance + u == second.first + v` modulo 2^32, for some offsets u and v into
/// them. So the test is right even if the bases point into different arrays, where their distance means nothing.
Operand build_disjoint_test(Builder& builder, const ElementRange& first, const ElementRange& second) {
    const Operand distance = builder.make({Op::Distance, first.element, first.base, second.base});
    const Operand gap = builder.add(distance, (first.first - second.first + first.length).build(builder));
    return builder.compare(Relation::Above, gap, (first.length + second.length).build(builder));
}

} // namespace

Interval Conditions::assumed(TempId temp) const {
    const auto found = limits_.find(temp);
    return found != limits_.end() ? found->second : known(temp);
}

Interval Conditions::assumed(const Affine& expression) const {
    Interval sum{expression.offset, expression.offset};
    for (const auto& [temp, factor] : expression.terms) {
        const Interval values = assumed(temp);
        sum.low += factor * (factor > 0 ? values.low : values.high);
        sum.high += factor * (factor > 0 ? values.high : values.low);
    }
    return sum;
}

bool Conditions::narrow(TempId temp, Interval interval) {
    const Interval before = assumed(temp);
    const Interval after = intersection(before, interval);
    if (after != before) {
        limits_[temp] = after;
    }
    return !after.is_empty();
}

bool Conditions::require_no_overflow(const Affine& expression) {
    if (!expression.is_small() || std::abs(expression.offset) > INT32_MAX) {
        return false;
    }
    if (assumed(expression).is_within(INT32_MIN, INT32_MAX)) {
        return true;
    }
    // A power of two makes it likely that one limit serves several expressions.
    const auto room = static_cast<std::uint64_t>((INT32_MAX - std::abs(expression.offset)) / expression.weight());
    const auto limit = static_cast<std::int64_t>(std::bit_floor(room));
    return std::ranges::all_of(expression.terms, [&](const auto& term) { return narrow(term.first, {-limit, limit}); });
}

bool Conditions::require_not_negative(const Affine& expression) {
    if (!expression.is_small() || assumed(expression).high < 0) {
        return false;
    }
    if (assumed(expression).low >= 0) {
        return true;
    }
    if (expression.terms.size() == 1) {
        const auto [temp, factor] = *expression.terms.begin();
        const std::int64_t step = std::abs(factor);
        const std::int64_t room = expression.offset / step - (expression.offset % step < 0 ? 1 : 0);
        return narrow(temp, factor > 0 ? Interval{-room, INT32_MAX} : Interval{INT32_MIN, room});
    }
    const auto same = std::ranges::find(inequalities_, expression.terms, &Affine::terms);
    if (same == inequalities_.end()) {
        inequalities_.push_back(expression);
    } else {
        same->offset = std::min(same->offset, expression.offset);
    }
    return require_no_overflow(expression);
}

bool Conditions::require_small_product(const Affine& expression, std::span<const TempId> variables) {
    if (!require_no_overflow(expression) || !require_not_negative(expression)) {
        return false;
    }
    std::int64_t greatest = assumed(expression).high;
    for (const TempId temp : variables) {
        if (!narrow(temp, {0, INT32_MAX})) {
            return false;
        }
        greatest = std::min(greatest * assumed(temp).high, std::int64_t{INT32_MAX} + 1);
    }
    if (greatest > INT32_MAX) {
        add_once(products_, {expression, {variables.begin(), variables.end()}});
    }
    return true;
}

bool Conditions::require_disjoint(const ElementRange& first, const ElementRange& second) {
    constexpr std::size_t max_tests = 12;
    if (std::ranges::find(disjoint_ranges_, std::pair(second, first)) == disjoint_ranges_.end()) {
        add_once(disjoint_ranges_, {first, second});
    }
    return context_->costs.compares_pointers && disjoint_ranges_.size() <= max_tests;
}

bool Conditions::are_proved() const {
    return limits_.empty() && inequalities_.empty() && products_.empty() && disjoint_ranges_.empty();
}

Quad Conditions::build_guard(Builder& builder, Offset position) const {
    Operand all;
    const auto demand = [&](Operand holds) { all = all.is_none() ? holds : builder.make(Op::And, all, holds); };
    for (const auto& [temp, limit] : limits_) {
        if (limit.low > known(temp).low) {
            demand(builder.compare(Relation::Greater, temp, constant(limit.low - 1)));
        }
        if (limit.high < known(temp).high) {
            demand(builder.compare(Relation::Less, temp, constant(limit.high + 1)));
        }
    }
    for (const Affine& inequality : inequalities_) {
        demand(builder.compare(Relation::GreaterOrEqual, inequality.modulo_word().build(builder), constant(0)));
    }
    for (const Product& product : products_) {
        Operand value = product.expression.modulo_word().build(builder);
        for (const TempId temp : product.variables) {
            demand(builder.compare(Relation::Equal, builder.make(Op::MulHigh, value, temp), constant(0)));
            value = builder.multiply(value, temp);
            demand(builder.compare(Relation::GreaterOrEqual, value, constant(0)));
        }
    }
    for (const auto& [first, second] : disjoint_ranges_) {
        demand(build_disjoint_test(builder, first, second));
    }
    return make_guard(all.is_none() ? constant(1) : all, Relation::NotEqual, constant(0), position);
}

} // namespace quadc::opt
