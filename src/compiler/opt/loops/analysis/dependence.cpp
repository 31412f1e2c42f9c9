// Only simple cases are proved independent. Any other two accesses to one array are taken to depend on each other.
#include "opt/loops/analysis/dependence.h"

#include "opt/loops/analysis/termination.h"

namespace quadc::opt {

bool never_reaches(Evolution& evolution, const Quad& walking, BlockId block, const Quad& fixed) {
    constexpr std::int64_t near = 1 << 20;
    const Place moving = evolution.locate(walking);
    const auto step = evolution.is_invariant(moving.base) ? evolution.constant_step_of(moving.index) : std::nullopt;
    if (!step || *step == 0 || *step < -near || *step > near) {
        return false;
    }
    const Place first = evolution.unfold(Place{moving.base, evolution.first_value(moving.index), moving.element});
    const Place target = evolution.unfold(evolution.locate(fixed));
    if (first.base != target.base || first.element != target.element) {
        return false;
    }
    // An index that wraps could come to the element from the other side. It cannot wrap if it travels a short way, or
    // if it is used in every iteration, because it would then leave the array first.
    const auto count = TripCount::of(evolution);
    const std::int32_t stride = std::abs(*step);
    const auto travels_short_way = [&] { return count && count->max_trips() <= (std::int64_t{3} << 30) / stride; };
    if (!evolution.context.runs_every_iteration(evolution.loop, block) && !travels_short_way()) {
        return false;
    }
    const Polynomial ahead = (first.index - target.index) * (*step > 0 ? 1 : -1);
    if (ahead.is_constant() && ahead.offset() > 0 && ahead.offset() < near) {
        return true;
    }
    if (!count || count->is_on_pointer() || count->stride() != 1 || !count->is_exact() ||
        count->relation == Relation::NotEqual) {
        return false;
    }
    // This product wraps too. A loop that stops early may have a span far longer than the array.
    const Polynomial ahead_at_end = ahead + evolution.unfold(*count->span()) * stride;
    return ahead_at_end.is_constant() && ahead_at_end.offset() <= 0 && ahead_at_end.offset() > -near &&
           (travels_short_way() || runs_to_completion(evolution.context, evolution.loop));
}

bool Nest::is_shared(TempId phi) const {
    const InductionVariable* const found = inner_.induction_variable(phi);
    return found != nullptr && found->element == Type::Void && outer_.is_invariant(found->start) &&
           outer_.is_invariant(found->step);
}

std::optional<Strides> Nest::strides_of(const Access& access) const {
    const Polynomial& index = access.place.index;
    const Polynomial by_outer =
        *index.substitute([&](TempId temp) { return is_shared(temp) ? Polynomial() : Polynomial(temp); });
    const auto outer = outer_.step_of(by_outer);
    const auto inner = inner_.step_of(index - by_outer);
    const auto is_same_each_time = [&](TempId temp) { return outer_.is_invariant(temp) || is_shared(temp); };
    if (!outer_.is_invariant(access.place.base) || !outer || !inner ||
        !(index - by_outer).all_variables(is_same_each_time)) {
        return std::nullopt;
    }
    return Strides{*outer, *inner};
}

/// The GCD test, for powers of two, which survive wrapping. `a[i][j]` and `a[k][j + 1]` differ by a multiple of the
/// row's length and one more, so if that length is even they are never the same element.
bool Nest::differ_in_low_bits(const Access& first, const Access& second) const {
    const auto one = strides_of(first);
    const auto other = strides_of(second);
    if (!one || !other || first.unfolded.base != second.unfolded.base || first.quad.type != second.quad.type ||
        one->outer != other->outer || !one->outer.is_constant()) {
        return false;
    }
    const Polynomial difference = first.unfolded.index - second.unfolded.index;
    std::int32_t factors = one->inner.offset() | other->inner.offset();
    for (const Polynomial* part : {&difference, &one->inner, &other->inner}) {
        for (const Polynomial::Monomial& monomial : part->monomials()) {
            factors |= monomial.factor;
        }
    }
    const std::int32_t low_bits = wrapped((std::int64_t{factors} - 1) & ~factors);
    for (std::int64_t apart = 1 - width_; apart < width_; ++apart) {
        if (apart != 0 && (wrapped(difference.offset() + apart * one->outer.offset()) & low_bits) == 0) {
            return false;
        }
    }
    return true;
}

bool Nest::keeps_order(const Access& store, const Access& other, std::vector<Polynomial>& row_lengths) const {
    const Loop& inner = inner_.loop;
    const bool are_both_before = store.block < inner.header && other.block < inner.header;
    const bool are_both_after = store.block > inner.latch && other.block > inner.latch;
    if (are_both_before || are_both_after || !outer_.context.aliases().may_share_object(store.root, other.root) ||
        differ_in_low_bits(store, other)) {
        return true;
    }
    const auto strides = store.unfolded == other.unfolded ? strides_of(store) : std::nullopt;
    if (!strides) {
        return false;
    }
    const bool are_both_inside = inner.contains(store.block) && inner.contains(other.block);
    const bool walks_row =
        are_both_inside && strides->inner.is_constant() && std::abs(std::int64_t{strides->inner.offset()}) == 1;
    if (strides->outer.is_zero()) {
        return walks_row; // they meet only in the same inner iteration, where the order is kept
    }
    if (!walks_row && !strides->inner.is_zero()) {
        return false;
    }
    if (std::ranges::find(row_lengths, strides->outer) == row_lengths.end()) {
        row_lengths.push_back(strides->outer); // each has a row to itself, if the inner loop stays within one
    }
    return true;
}

const Access* Nest::find_dependent_store(const std::vector<Access>& accesses,
                                         std::vector<Polynomial>& row_lengths) const {
    for (const Access& store : accesses) {
        for (const Access& other : accesses) {
            if (store.is_store() && !keeps_order(store, other, row_lengths)) {
                return &store;
            }
        }
    }
    return nullptr;
}

} // namespace quadc::opt
