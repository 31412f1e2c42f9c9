// Expansions are cached, and bounded in depth and size. A value past the bounds is treated as one that is unknown.
#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

Evolution::Evolution(Context& function_context, const Loop& analysed_loop)
    : context(function_context), loop(analysed_loop) {
    constexpr std::size_t max_variables = 64;
    const Function& function = context.function;
    for (const Quad& phi : phis(function.blocks[loop.header])) {
        InductionVariable found{
            phi.defined(), input_from(function, phi, loop.preheader()), input_from(function, phi, loop.latch), {}};
        const Quad update = context.definitions().of(found.next);
        if (phi.type == Type::I32) {
            found.step = expand(found.next) - Polynomial(phi.result);
        } else if (update.op == Op::Address && locate(update).base == phi.result) {
            found.step = locate(update).index;
            found.element = update.type;
        } else {
            continue;
        }
        if (is_invariant(found.step) && induction_variables_.size() < max_variables) {
            induction_variables_.push_back(std::move(found));
        }
    }
}

const InductionVariable* Evolution::induction_variable(Operand phi) const {
    const auto found = std::ranges::find_if(induction_variables_,
                                            [&](const InductionVariable& variable) { return variable.phi == phi; });
    return found == induction_variables_.end() ? nullptr : &*found;
}

bool Evolution::is_invariant(const Polynomial& value) const {
    return value.all_variables([&](TempId temp) { return is_invariant(temp); });
}

Polynomial Evolution::expand(Operand value, int depth) {
    constexpr int max_depth = 12;
    constexpr std::size_t max_monomials = 8;
    if (is_invariant(value) || depth == max_depth) {
        return Polynomial(value);
    }
    if (const auto known = expansions_.find(value.temp()); known != expansions_.end()) {
        return known->second;
    }
    const auto expand_operand = [&](Operand operand, bool) { return expand(operand, depth + 1); };
    const auto result = expand_arithmetic(context.definitions().of(value), expand_operand);
    const bool is_small = result && result->monomials().size() <= max_monomials;
    return expansions_[value.temp()] = is_small ? *result : Polynomial(value);
}

Place Evolution::locate(const Quad& access) {
    constexpr int max_steps = 16;
    Place place{access.arg1, expand(access.arg2), access.type};
    for (int step = 0; step < max_steps && !is_invariant(place.base); ++step) {
        const Quad address = context.definitions().of(place.base);
        if (address.op != Op::Address || address.type != access.type) {
            break;
        }
        place.base = address.arg1;
        place.index = place.index + expand(address.arg2);
    }
    return place;
}

Polynomial Evolution::unfold(const Polynomial& value) const {
    const auto linear_form = [&](TempId temp) {
        return is_invariant(temp) ? Polynomial(Linear::of(temp, context.definitions())) : Polynomial(temp);
    };
    return *value.substitute(linear_form); // linear forms do not raise the degree
}

Place Evolution::unfold(const Place& place) const {
    if (!is_invariant(place.base)) {
        return {place.base, unfold(place.index), place.element};
    }
    const Location start = context.aliases().locate({Op::Address, place.element, place.base, constant(0)});
    return {start.base, Polynomial(start.index) + unfold(place.index), place.element};
}

std::optional<Polynomial> Evolution::step_of(const Polynomial& value) const {
    if (!value.all_variables([&](TempId temp) { return is_invariant(temp) || induction_variable(temp) != nullptr; })) {
        return std::nullopt;
    }
    const auto next = value.substitute([&](TempId temp) {
        return is_invariant(temp) ? Polynomial(temp) : Polynomial(temp) + induction_variable(temp)->step;
    });
    if (!next || !is_invariant(*next - value)) {
        return std::nullopt;
    }
    return *next - value;
}

std::optional<std::int32_t> Evolution::constant_step_of(const Polynomial& value) const {
    const auto step = step_of(value);
    return step && step->is_constant() ? std::optional(step->offset()) : std::nullopt;
}

Polynomial Evolution::first_value(const Polynomial& value) const {
    return *value.substitute(
        [&](TempId temp) { return Polynomial(is_invariant(temp) ? temp : induction_variable(temp)->start); });
}

Interval Evolution::interval_of(const Polynomial& value) const {
    Interval sum{value.offset(), value.offset()};
    for (const Polynomial::Monomial& monomial : value.monomials()) {
        Interval product{monomial.factor, monomial.factor};
        for (const TempId temp : monomial.variables()) {
            product = context.ranges().results_of(Op::Mul, product, context.ranges().at(temp, loop.preheader()));
        }
        sum = context.ranges().results_of(Op::Add, sum, product);
    }
    return sum;
}

} // namespace quadc::opt
