// Strength reduction for a conditional induction variable: an index that steps only on some paths, as the three indices
// of a merge do. The index is then a family of phis that differ by constants. A pointer follows it, with a phi beside
// each of them.
//
// The rewrite is legal when the loop calls no timer, and every input of the family's phis from inside the loop is a
// member plus a constant. Where addresses have more than 32 bits, every step must also follow an access in the same
// iteration, so that the index stays near its array and cannot wrap.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/accesses.h"
#include "opt/passes.h"
#include "support/lists.h"

#include <map>

namespace quadc::opt {
namespace {

/// One input of a phi of the family, which is the phi `source` plus a constant.
struct FamilyInput {
    TempId phi;
    BlockId from;
    TempId source;
    std::int32_t distance;
};

/// The inputs of a family's phis, but for the first value. That of the header's phi comes last.
using Family = std::vector<FamilyInput>;

/// The accesses to `place`, where a phi of the family is added to its index, and to elements close by.
struct IndexedAccesses {
    Place place;
    std::vector<std::pair<const Access*, TempId>> accesses{};
};

bool is_member(const Family& family, TempId temp) {
    return std::ranges::count(family, temp, &FamilyInput::phi) > 0;
}

/// The inputs from inside the loop, or none unless each is a short way from `head` or from another of its family.
std::vector<FamilyInput> family_inputs(Evolution& evolution, const Quad& phi, TempId head, const Family& family) {
    constexpr int max_distance = 64;
    std::vector<FamilyInput> inputs;
    for (const PhiInput& input : evolution.context.function.phi_inputs(phi)) {
        if (!evolution.loop.contains(input.from)) {
            continue;
        }
        const Polynomial value = evolution.expand(input.value);
        const TempId source = value.is_constant() ? TempId() : value.monomials().front().temps.front();
        if ((source != head && !is_member(family, source)) || !value.is_beside(Polynomial(source)) ||
            std::abs(std::int64_t{value.offset()}) > max_distance) {
            return {};
        }
        inputs.push_back({phi.defined(), input.from, source, value.offset()});
    }
    return inputs;
}

/// Empty unless the header's phi gets its next value from itself by small constant steps alone.
Family family_of(Evolution& evolution, const Quad& head) {
    Family family;
    for (const BlockId block : BlockRange{BlockId(evolution.loop.header.index() + 1), evolution.loop.latch}) {
        for (const Quad& phi : phis(evolution.context.function.blocks[block])) {
            if (phi.type == Type::I32) {
                std::ranges::copy(family_inputs(evolution, phi, head.defined(), family), std::back_inserter(family));
            }
        }
    }
    const std::vector<FamilyInput> back = family_inputs(evolution, head, head.defined(), family);
    std::ranges::copy(back, std::back_inserter(family));
    return back.empty() ? Family() : family;
}

std::vector<IndexedAccesses> group_accesses(const Evolution& evolution, const Family& family,
                                            const std::vector<Access>& accesses) {
    std::vector<IndexedAccesses> groups;
    for (const Access& access : accesses) {
        const auto is_index = [&](const FamilyInput& input) {
            return evolution.is_invariant(access.place.index - Polynomial(input.phi));
        };
        const auto input = std::ranges::find_if(family, is_index);
        if (input == family.end() || !evolution.is_invariant(access.place.base)) {
            continue;
        }
        const Place place{access.place.base, access.place.index - Polynomial(input->phi), access.quad.type};
        const auto found = std::ranges::find_if(groups, [&](const IndexedAccesses& group) {
            return group.place.is_beside(place) &&
                   fits_offset(std::int64_t{place.index.offset()} - group.place.index.offset(),
                               evolution.context.costs);
        });
        (found != groups.end() ? *found : groups.emplace_back(IndexedAccesses{place}))
            .accesses.emplace_back(&access, input->phi);
    }
    return groups;
}

/// An index wraps at 32 bits, and a wide pointer does not. They agree if every step follows an access in the same
/// iteration, since the index then never gets far from its array. An array of bytes may be too long for that.
bool stays_near_array(Context& context, const Loop& loop, const Family& family, const IndexedAccesses& group) {
    std::map<BlockId, bool> has_passed_access;
    for (const auto& [access, phi] : group.accesses) {
        has_passed_access[access->block] = true;
    }
    for (const BlockId block : BlockRange{BlockId(loop.header.index() + 1), loop.latch}) {
        if (std::ranges::all_of(context.flow().predecessors(block),
                                [&](BlockId from) { return has_passed_access[from]; })) {
            has_passed_access[block] = true;
        }
    }
    return group.place.element != Type::I8 && std::ranges::all_of(family, [&](const FamilyInput& input) {
               return input.distance == 0 || has_passed_access[input.from];
           });
}

/// Each address saves a shift and an addition, and each step costs an addition.
bool pays(Context& context, const Loop& loop, const Family& family, const IndexedAccesses& group) {
    constexpr double least_saving = 0.4;
    std::map<TempId, double> uses;
    for (const auto& [access, phi] : group.accesses) {
        uses[phi] += runs_per_iteration(context, loop, access->block);
    }
    double saving = 0;
    for (const auto& [phi, runs] : uses) {
        saving += 2 * std::min(runs, runs_per_iteration(context, loop, context.definitions().block(phi)));
    }
    for (const FamilyInput& input : family) {
        saving -= input.distance != 0 ? runs_per_iteration(context, loop, input.from) : 0;
    }
    return saving >= least_saving;
}

/// Returns the pointer's phis with their blocks, since inserting them would move the accesses of other groups.
std::vector<std::pair<BlockId, Quad>> add_pointer(Evolution& evolution, const Family& family,
                                                  const IndexedAccesses& group) {
    Context& context = evolution.context;
    Function& function = context.function;
    const Place& place = group.place;
    const Offset position = group.accesses.front().first->quad.position;
    std::map<TempId, TempId> pointers;
    for (const FamilyInput& input : family) {
        if (!pointers.contains(input.phi)) {
            pointers[input.phi] = function.add_temp(Type::Ptr);
        }
    }
    for (const auto& [access, phi] : group.accesses) {
        Quad& quad = function.blocks[access->block].quads[access->index];
        quad.arg1 = pointers[phi];
        quad.arg2 = constant(std::int64_t{access->place.index.offset()} - place.index.offset());
    }

    Builder builder(function, position);
    std::map<TempId, std::vector<PhiInput>> inputs;
    const TempId head = family.back().phi;
    const BlockId preheader = evolution.loop.preheader();
    const Polynomial first = place.index + Polynomial(input_from(function, context.definitions().of(head), preheader));
    inputs[head].push_back({preheader, builder.address(place.element, place.base, first.build(builder))});
    builder.place_at_end(preheader);
    for (const FamilyInput& input : family) {
        inputs[input.phi].push_back(
            {input.from, builder.address(place.element, pointers[input.source], constant(input.distance))});
        builder.place_at_end(input.from);
    }
    context.program.remark(position, "array access now uses a pointer that is updated with its index");
    return transformed(pointers, [&](const auto& entry) {
        const auto [phi, pointer] = entry;
        return std::pair(context.definitions().block(phi), make_phi(function, pointer, inputs[phi], position));
    });
}

bool follow_indices_in(Context& context, const Loop& loop) {
    Evolution evolution(context, loop);
    const std::vector<Access> accesses = find_accesses(evolution).value_or(std::vector<Access>());
    const std::span<const Quad> header_phis = phis(context.function.blocks[loop.header]);
    std::vector<std::pair<BlockId, Quad>> new_phis;
    int registers_left = context.costs.registers / 6;
    for (const Quad& head : std::vector(header_phis.begin(), header_phis.end())) {
        const Family family = head.type == Type::I32 ? family_of(evolution, head) : Family();
        for (const IndexedAccesses& group : group_accesses(evolution, family, accesses)) {
            if (registers_left > 0 && pays(context, loop, family, group) &&
                (!context.costs.has_wide_addresses || stays_near_array(context, loop, family, group))) {
                --registers_left;
                std::ranges::copy(add_pointer(evolution, family, group), std::back_inserter(new_phis));
            }
        }
    }
    for (const auto& [block, phi] : new_phis) {
        insert_after_phis(context.function.blocks[block], {&phi, 1});
    }
    return !new_phis.empty();
}

} // namespace

Change follow_indices(Context& context) {
    constexpr int max_size = 120;
    constexpr std::size_t max_phis = 24;
    const Function& function = context.function;
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops()) {
        if (loop.is_innermost() && loop.header != loop.latch && context.costs.word_size > 0 &&
            size_of(function, loop) <= max_size && phi_count(function.blocks[loop.header]) <= max_phis &&
            !uses_timers(context, loop)) {
            change |= change_if(follow_indices_in(context, loop));
        }
    }
    return change;
}

} // namespace quadc::opt
