// Accesses are told apart first by the objects that they may lie in, and then by their indices.
#include "opt/analysis/aliases.h"

namespace quadc::opt {

Region::Part* Region::part_for(Operand root) {
    constexpr std::size_t max_parts = 128;
    const auto found = std::ranges::find(parts, root, &Part::root);
    if (found != parts.end()) {
        return &*found;
    }
    if (parts.size() < max_parts) {
        return &parts.emplace_back(Part{root});
    }
    is_everything = true;
    return nullptr;
}

void Region::add(const Location& location) {
    constexpr std::size_t max_locations = 32;
    Part* const part = part_for(location.root);
    if (part != nullptr && !part->is_whole && std::ranges::find(part->locations, location) == part->locations.end()) {
        part->locations.push_back(location);
        part->is_whole = part->locations.size() > max_locations;
    }
}

void Region::add_whole(Operand root) {
    if (Part* const part = part_for(root)) {
        part->is_whole = true;
    }
}

Location Aliases::locate(const Quad& access) const {
    constexpr int max_steps = 8;
    Location location{{}, access.arg1, Linear::of(access.arg2, definitions_), access.type};
    for (int step = 0; step < max_steps; ++step) {
        const Quad address = definitions_.of(location.base);
        Linear sum = location.index;
        if (address.op != Op::Address || address.type != access.type ||
            !sum.add(Linear::of(address.arg2, definitions_))) {
            break;
        }
        location.base = address.arg1;
        location.index = sum;
    }
    location.root = root_of(location.base, function_, definitions_);
    return location;
}

void Aliases::add(Region& region, const Quad& call, const Footprint& footprint) const {
    region.is_everything |= footprint.is_everything;
    region.globals |= footprint.globals;
    const std::vector<Operand>& arguments = function_.arguments(call);
    for (std::size_t index = 0; footprint.parameters != 0 && index < arguments.size(); ++index) {
        const Function& callee = module_.functions[call.arg1.function()];
        if ((footprint.parameters & parameter_bit(index)) != 0 &&
            callee.type_of(callee.parameters[index]) == Type::Ptr) {
            region.add_whole(root_of(arguments[index], function_, definitions_));
        }
    }
}

void Aliases::add_writes(Region& region, const Quad& quad) const {
    if (quad.op == Op::Store) {
        region.add(locate(quad));
    } else if (quad.op == Op::Call) {
        add(region, quad, summary_of(quad).writes);
    }
}

Region Aliases::writes_of(const Loop& loop) const {
    Region writes;
    if (!loop.is_shallow()) {
        writes.is_everything = true;
        return writes;
    }
    for_each_quad(function_, loop, [&](const Quad& quad) { add_writes(writes, quad); });
    return writes;
}

bool Aliases::may_share_object(Operand root, Operand other_root) const {
    if (root == other_root || root.is_none() || other_root.is_none()) {
        return true;
    }
    if (!root.is_temp()) {
        std::swap(root, other_root);
    }
    if (!root.is_temp() || other_root.is_local()) {
        return false; // a parameter cannot point into a frame that did not exist when it was passed
    }
    return other_root.is_global() ? targets_of(root)[bit_of(other_root.global())]
                                  : (targets_of(root) & targets_of(other_root)).any();
}

bool Aliases::may_be_among(const ObjectSet& globals, Operand root) const {
    if (root.is_temp()) {
        return (targets_of(root) & globals).any();
    }
    return root.is_global() ? globals[bit_of(root.global())] : root.is_none() && globals.any();
}

bool Aliases::may_alias(const Location& first, const Location& second) const {
    if (!may_share_object(first.root, second.root)) {
        return false;
    }
    return first.index.offset == second.index.offset || !first.is_beside(second);
}

bool Aliases::may_touch(const Region& region, const Location& location) const {
    if (region.is_everything || may_be_among(region.globals, location.root)) {
        return true;
    }
    const auto conflicts = [&](const Location& other) {
        return !other.is_beside(location) || other.index.offset == location.index.offset;
    };
    return std::ranges::any_of(region.parts, [&](const Region::Part& part) {
        return may_share_object(part.root, location.root) &&
               (part.is_whole || std::ranges::any_of(part.locations, conflicts));
    });
}

bool Aliases::may_overlap(const Region& first, const Region& second) const {
    if (first.is_empty() || second.is_empty()) {
        return false;
    }
    if (first.is_everything || second.is_everything || (first.globals & second.globals).any()) {
        return true;
    }
    const auto meets_second = [&](const Region::Part& part) {
        return may_be_among(second.globals, part.root) || std::ranges::any_of(second.parts, [&](const auto& other) {
                   return may_share_object(part.root, other.root);
               });
    };
    return std::ranges::any_of(first.parts, meets_second) ||
           std::ranges::any_of(second.parts, [&](const auto& part) { return may_be_among(first.globals, part.root); });
}

bool Aliases::may_use_frame(const Quad& quad) const {
    const auto may_point_into_frame = [&](Operand pointer) {
        const Operand root = root_of(pointer, function_, definitions_);
        return root.is_none() || root.is_local();
    };
    if (quad.op != Op::Call) {
        return is_access(quad) && may_point_into_frame(quad.arg1);
    }
    return summary_of(quad).reads.is_everything || summary_of(quad).writes.is_everything ||
           std::ranges::any_of(function_.arguments(quad), [&](Operand argument) {
               return function_.type_of(argument) == Type::Ptr && may_point_into_frame(argument);
           });
}

bool Aliases::is_inside_object(const Location& location) const {
    if (!location.index.is_constant() || !(location.base.is_global() || location.base.is_local())) {
        return false;
    }
    const ir::Object& object = object_at(location.base, module_, function_);
    return object.element == location.element && location.index.offset >= 0 && location.index.offset < object.count;
}

} // namespace quadc::opt
