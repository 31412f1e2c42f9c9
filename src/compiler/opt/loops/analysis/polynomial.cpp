// Addition, multiplication and substitution for small polynomials, and the quadruples that compute one.
#include "opt/loops/analysis/polynomial.h"

namespace quadc::opt {

Polynomial::Polynomial(Operand value) {
    if (value.is_temp()) {
        monomials_.push_back({{value.temp()}, 1});
    } else {
        offset_ = value.int_value();
    }
}

Polynomial::Polynomial(const Linear& linear) : offset_(linear.offset) {
    for (const Term& term : linear.terms()) {
        add({{term.temp}, term.factor});
    }
}

bool Polynomial::all_variables(const std::function<bool(TempId)>& predicate) const {
    return std::ranges::all_of(
        monomials_, [&](const Monomial& monomial) { return std::ranges::all_of(monomial.variables(), predicate); });
}

void Polynomial::add(const Monomial& monomial) {
    const auto place = std::ranges::lower_bound(monomials_, monomial.temps, {}, &Monomial::temps);
    if (place != monomials_.end() && place->temps == monomial.temps) {
        place->factor = wrapped(std::int64_t{place->factor} + monomial.factor);
        if (place->factor == 0) {
            monomials_.erase(place);
        }
    } else if (monomial.factor != 0) {
        monomials_.insert(place, monomial);
    }
}

Polynomial Polynomial::plus_multiple(const Polynomial& other, std::int32_t factor) const {
    Polynomial sum = *this;
    sum.offset_ = wrapped(offset_ + std::int64_t{other.offset_} * factor);
    for (const Monomial& monomial : other.monomials_) {
        sum.add({monomial.temps, wrapped(std::int64_t{monomial.factor} * factor)});
    }
    return sum;
}

std::optional<Polynomial> Polynomial::times(const Polynomial& other) const {
    Polynomial product = other * offset_;
    for (const Monomial& left : monomials_) {
        product.add({left.temps, wrapped(std::int64_t{left.factor} * other.offset_)});
        for (const Monomial& right : other.monomials_) {
            if (left.variables().size() + right.variables().size() > max_degree) {
                return std::nullopt;
            }
            Monomial both{.factor = wrapped(std::int64_t{left.factor} * right.factor)};
            std::ranges::merge(left.variables(), right.variables(), both.temps.begin());
            product.add(both);
        }
    }
    return product;
}

std::optional<Polynomial> Polynomial::substitute(const std::function<Polynomial(TempId)>& replacement) const {
    Polynomial sum(constant(offset_));
    for (const Monomial& monomial : monomials_) {
        std::optional<Polynomial> product = Polynomial(constant(monomial.factor));
        for (const TempId temp : monomial.variables()) {
            product = product->times(replacement(temp));
            if (!product) {
                return std::nullopt;
            }
        }
        sum = sum + *product;
    }
    return sum;
}

Operand Polynomial::build(Builder& builder) const {
    Operand total = constant(0);
    for (const bool is_positive : {true, false}) {
        for (const Monomial& monomial : monomials_) {
            if ((monomial.factor > 0) != is_positive) {
                continue;
            }
            Operand product = constant(1);
            for (const TempId temp : monomial.variables()) {
                product = builder.multiply(product, temp);
            }
            total = builder.add_multiple(total, product, monomial.factor);
        }
    }
    return builder.add(total, constant(offset_));
}

std::optional<Polynomial> expand_arithmetic(const Quad& quad, const OperandExpander& expand) {
    if (const auto factors = linear_factors(quad)) {
        const Polynomial left = expand(quad.arg1, false) * factors->first;
        return factors->second == 0 ? left : left + expand(quad.arg2, false) * factors->second;
    }
    if (quad.op != Op::Mul) {
        return std::nullopt;
    }
    const Polynomial left = expand(quad.arg1, true);
    return left.times(expand(quad.arg2, true));
}

} // namespace quadc::opt
