// Two accesses to one array are compared only if they have the same index. Any other pair is taken to conflict.
#include "opt/loops/analysis/dependence.h"

namespace quadc::opt {

bool Nest::is_shared(TempId counter) const {
    const Counter* const found = inner_.counter(counter);
    return found != nullptr && found->element == Type::Void && outer_.is_invariant(found->start) &&
           outer_.is_invariant(found->step);
}

std::optional<Strides> Nest::strides_of(const Access& access) const {
    const Polynomial& index = access.place.index;
    const Polynomial by_outer =
        *index.substitute([&](TempId temp) { return is_shared(temp) ? Polynomial() : Polynomial(temp); });
    const auto outer = outer_.step_of(by_outer);
    const auto inner = inner_.step_of(index - by_outer);
    if (!outer_.is_invariant(access.place.base) || !outer || !inner || !outer_.is_invariant(*inner)) {
        return std::nullopt;
    }
    return Strides{*outer, *inner};
}

bool Nest::keeps_order(const Access& store, const Access& other, std::vector<Polynomial>& row_lengths) const {
    const Loop& inner = inner_.loop;
    const bool are_both_before = store.block < inner.header && other.block < inner.header;
    const bool are_both_after = store.block > inner.latch && other.block > inner.latch;
    if (are_both_before || are_both_after || !outer_.context.aliases().may_share_object(store.root, other.root)) {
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
    if (strides->inner.is_zero() && strides->outer.is_constant()) {
        return strides->outer.offset() % (1 << 28) != 0; // each outer iteration has an element to itself
    }
    if (!walks_row && !strides->inner.is_zero()) {
        return false;
    }
    if (std::ranges::find(row_lengths, strides->outer) == row_lengths.end()) {
        row_lengths.push_back(strides->outer); // each has a row to itself, if the inner loop stays within one
    }
    return true;
}

const Access* Nest::find_obstacle(const std::vector<Access>& accesses, std::vector<Polynomial>& row_lengths) const {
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
