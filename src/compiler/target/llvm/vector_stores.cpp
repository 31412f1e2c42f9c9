// Each group of four stores is the root of a tree, which grows for as long as the four lanes have the same operation.
// The function is not in SSA form, so a value is a temporary together with the place where it is read.
#include "target/llvm/vector_stores.h"

#include "target/llvm/arithmetic.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

namespace quadc::target::llvm {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;
using ir::Type;

using Places = std::array<std::size_t, lane_count>;

constexpr std::size_t longest_group = 400; ///< in quadruples, from the first load to the last store
constexpr std::size_t most_operations = 64;

/// The operands that a quadruple reads. The value of a store is the last.
std::vector<Operand> inputs_of(const ir::Function& function, const Quad& quad) {
    std::vector<Operand> inputs;
    ir::for_each_use(function, quad, [&](Operand input) { inputs.push_back(input); });
    return inputs;
}

bool is_word_at_offset(const Quad& access) {
    return is_word(access.type) && access.arg2.is_int();
}

class StorePlanner {
public:
    StorePlanner(const ir::Function& function, const ir::Block& block) : function_(function), quads_(block.quads) {
        for (std::size_t place = 0; place < quads_.size(); ++place) {
            if (const ir::TempId temp = quads_[place].defined()) {
                assignments_[temp].push_back(place);
            }
        }
    }

    std::vector<VectorStore> find() {
        std::map<std::tuple<Value, Type, std::int64_t>, std::size_t> stores; // by base, type and offset
        for (std::size_t place = 0; place < quads_.size(); ++place) {
            if (const Quad& quad = quads_[place]; quad.op == Op::Store && is_word_at_offset(quad)) {
                stores[{value_at(quad.arg1, place), quad.type, quad.arg2.int_value()}] = place;
            }
        }
        std::vector<VectorStore> found;
        for (auto first = stores.begin(); first != stores.end();) {
            Places places{};
            auto next = first;
            std::size_t count = 0;
            for (; count < lane_count && next != stores.end(); ++next) {
                places[count++] = next->second;
            }
            const bool is_vector = count == lane_count && plan(places);
            if (is_vector) {
                found.push_back(group_);
            }
            first = is_vector ? next : std::next(first);
        }
        return found;
    }

private:
    /// An operand, and the place of the assignment that gave it its value, if that is in the block.
    using Value = std::pair<Operand, std::optional<std::size_t>>;

    Value value_at(Operand operand, std::size_t place) const {
        const auto found = operand.is_temp() ? assignments_.find(operand.temp()) : assignments_.end();
        if (found == assignments_.end() || found->second.front() >= place) {
            return {operand, std::nullopt};
        }
        return {operand, *std::prev(std::ranges::lower_bound(found->second, place))};
    }

    bool plan(const Places& stores) {
        group_ = {stores};
        last_ = std::ranges::max(stores);
        return are_neighbours(stores) && add_input(stores, [](const Quad& quad) { return quad.result; }) &&
               std::ranges::all_of(stores, [&](std::size_t place) { return may_wait(place); });
    }

    /// Whether the accesses go to consecutive elements, through a base that still has its value at the last store.
    bool are_neighbours(const Places& places) const {
        const Quad& first = quads_[places[0]];
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const Quad& quad = quads_[places[lane]];
            if (!is_word_at_offset(quad) || quad.type != first.type ||
                value_at(quad.arg1, places[lane]) != value_at(first.arg1, last_) ||
                quad.arg2.int_value() != first.arg2.int_value() + static_cast<std::int64_t>(lane)) {
                return false;
            }
        }
        return true;
    }

    /// Adds the operations for the vector of one operand of each of the quadruples. The last of them gives that vector.
    template <typename Pick>
    bool add_input(const Places& users, Pick operand_of) {
        std::array<Value, lane_count> values;
        std::ranges::transform(users, values.begin(),
                               [&](std::size_t user) { return value_at(operand_of(quads_[user]), user); });
        if (const Operand scalar = values[0].first; std::ranges::count(values, value_at(scalar, last_)) == lane_count) {
            group_.operations.push_back({{Op::Copy, function_.type_of(scalar), scalar}});
            return true;
        }
        if (!std::ranges::all_of(values, [](const Value& value) { return value.second.has_value(); })) {
            return false;
        }
        Places places{};
        std::ranges::transform(values, places.begin(), [](const Value& value) { return value.second.value_or(0); });
        return add_operation(places);
    }

    bool add_operation(const Places& places) {
        const Quad& first = quads_[places[0]];
        const auto is_alike = [&](std::size_t place) {
            const Quad& quad = quads_[place];
            return last_ - place <= longest_group && quad.op == first.op && quad.type == first.type &&
                   quad.relation == first.relation && (quad.op == Op::Load ? may_wait(place) : has_vector_form(quad));
        };
        if (group_.operations.size() > most_operations || !std::ranges::all_of(places, is_alike) ||
            (first.op == Op::Load && !are_neighbours(places))) {
            return false;
        }
        VectorOperation operation{first};
        for (std::size_t index = 0; first.op != Op::Load && index < inputs_of(function_, first).size(); ++index) {
            if (!add_input(places, [&](const Quad& quad) { return inputs_of(function_, quad)[index]; })) {
                return false;
            }
            operation.inputs.push_back(group_.operations.size() - 1);
        }
        group_.operations.push_back(operation);
        return true;
    }

    /// Whether the access may move down to the last store. The group's own stores move too, and stay after it.
    bool may_wait(std::size_t place) const {
        if (last_ - place > longest_group) {
            return false;
        }
        for (std::size_t later = place + 1; later < last_; ++later) {
            const Op op = quads_[later].op;
            const bool is_passed = op == Op::Load || (op == Op::Store && std::ranges::count(group_.stores, later) == 0);
            if (op == Op::Call || (is_passed && must_keep_order(place, later))) {
                return false;
            }
        }
        return true;
    }

    bool must_keep_order(std::size_t one, std::size_t other) const {
        const Quad& first = quads_[one];
        const Quad& second = quads_[other];
        if (!may_conflict(first, second)) {
            return false;
        }
        const bool are_comparable = is_word_at_offset(first) && is_word_at_offset(second) &&
                                    value_at(first.arg1, one) == value_at(second.arg1, other);
        return !are_comparable || first.arg2 == second.arg2;
    }

    const ir::Function& function_;
    const std::vector<Quad>& quads_;
    std::map<ir::TempId, std::vector<std::size_t>> assignments_; ///< where each is assigned, in rising order
    VectorStore group_{};
    std::size_t last_ = 0; ///< the place of the group's last store
};

} // namespace

std::vector<VectorStore> plan_vector_stores(const ir::Function& function, const ir::Block& block) {
    if (static_cast<std::size_t>(std::ranges::count(block.quads, Op::Store, &Quad::op)) < lane_count) {
        return {};
    }
    return StorePlanner(function, block).find();
}

} // namespace quadc::target::llvm
