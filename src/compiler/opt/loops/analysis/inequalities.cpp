// Equations are solved by substitution, and the variables that remain are eliminated one at a time. A constraint that
// grows too large is dropped. That can only add solutions, so the answer "none" stays right.
#include "opt/loops/analysis/inequalities.h"

#include <numeric>

namespace quadc::opt {
namespace {

std::int64_t gcd_of_factors(const Affine& expression) {
    std::int64_t divisor = 0;
    for (const auto& [temp, factor] : expression.terms) {
        divisor = std::gcd(divisor, factor);
    }
    return divisor;
}

/// Divides by the factors' common divisor and rounds the constant down. For integers, `2x - 1 >= 0` is `x - 1 >= 0`.
void tighten(Affine& expression) {
    const std::int64_t divisor = std::max<std::int64_t>(gcd_of_factors(expression), 1);
    for (auto& [temp, factor] : expression.terms) {
        factor /= divisor;
    }
    expression.offset = expression.offset / divisor - (expression.offset % divisor < 0 ? 1 : 0);
}

/// Removes from the expressions a variable whose factor in the equation is 1 or -1.
void substitute_into(std::vector<Affine>& expressions, const Affine& equation, TempId temp) {
    for (Affine& expression : expressions) {
        expression.add(equation, -expression.factor_of(temp) * equation.factor_of(temp));
    }
    std::erase_if(expressions, [](const Affine& expression) { return !expression.is_small(); });
}

/// Leaves only inequalities. Returns false if an equation has no solution.
bool eliminate_equations(LinearSystem& system) {
    while (!system.equations.empty()) {
        Affine equation = std::move(system.equations.back());
        system.equations.pop_back();
        if (!passes_gcd_test(equation)) {
            return false;
        }
        tighten(equation);
        const auto unit =
            std::ranges::find_if(equation.terms, [](const auto& term) { return std::abs(term.second) == 1; });
        if (unit != equation.terms.end()) {
            substitute_into(system.equations, equation, unit->first);
            substitute_into(system.inequalities, equation, unit->first);
        } else {
            system.inequalities.push_back(equation);
            system.inequalities.push_back(equation * -1);
        }
    }
    return true;
}

/// The variable whose elimination makes the fewest new inequalities.
TempId cheapest_variable(const std::vector<Affine>& inequalities) {
    std::map<TempId, std::pair<int, int>> bounds;
    for (const Affine& inequality : inequalities) {
        for (const auto& [temp, factor] : inequality.terms) {
            ++(factor > 0 ? bounds[temp].first : bounds[temp].second);
        }
    }
    const auto pairs = [](const auto& entry) { return entry.second.first * entry.second.second; };
    return std::ranges::min_element(bounds, {}, pairs)->first;
}

/// One step of Fourier-Motzkin elimination: each lower bound of the variable must not exceed each upper bound.
std::vector<Affine> without_variable(const std::vector<Affine>& inequalities, TempId temp) {
    constexpr std::size_t max_inequalities = 128;
    std::vector<Affine> result;
    for (const Affine& lower : inequalities) {
        if (lower.factor_of(temp) == 0) {
            result.push_back(lower);
        } else if (lower.factor_of(temp) > 0) {
            for (const Affine& upper : inequalities) {
                if (upper.factor_of(temp) < 0 && result.size() < max_inequalities) {
                    result.push_back(lower * -upper.factor_of(temp) + upper * lower.factor_of(temp));
                }
            }
        }
    }
    return result;
}

} // namespace

std::optional<Affine> Affine::of(const Polynomial& polynomial) {
    Affine result{polynomial.offset()};
    for (const Polynomial::Monomial& monomial : polynomial.monomials()) {
        if (monomial.variables().size() > 1) {
            return std::nullopt;
        }
        result.terms[monomial.temps.front()] = monomial.factor;
    }
    return result;
}

Polynomial Affine::modulo_word() const {
    Polynomial result(constant(offset));
    for (const auto& [temp, factor] : terms) {
        result = result + Polynomial(Operand(temp)) * wrapped(factor);
    }
    return result;
}

std::int64_t Affine::factor_of(TempId temp) const {
    const auto found = terms.find(temp);
    return found == terms.end() ? 0 : found->second;
}

std::int64_t Affine::weight() const {
    std::int64_t sum = 0;
    for (const auto& [temp, factor] : terms) {
        sum += std::abs(factor);
    }
    return sum;
}

bool Affine::is_small() const {
    return weight() <= (1 << 29) && std::abs(offset) <= (std::int64_t{1} << 32);
}

void Affine::add(const Affine& other, std::int64_t factor) {
    offset += other.offset * factor;
    for (const auto& [temp, own_factor] : other.terms) {
        terms[temp] += own_factor * factor;
    }
    std::erase_if(terms, [](const auto& term) { return term.second == 0; });
}

Affine Affine::operator+(const Affine& other) const {
    Affine sum = *this;
    sum.add(other, 1);
    return sum;
}

Affine Affine::operator-(const Affine& other) const {
    Affine difference = *this;
    difference.add(other, -1);
    return difference;
}

Affine Affine::operator*(std::int64_t factor) const {
    Affine product;
    product.add(*this, factor);
    return product;
}

bool passes_gcd_test(const Affine& equation) {
    return equation.is_constant() ? equation.offset == 0 : equation.offset % gcd_of_factors(equation) == 0;
}

bool may_have_solution(LinearSystem system) {
    const auto is_large = [](const Affine& expression) { return !expression.is_small(); };
    std::erase_if(system.equations, is_large);
    std::erase_if(system.inequalities, is_large);
    if (!eliminate_equations(system)) {
        return false;
    }
    std::vector<Affine> rest = std::move(system.inequalities);
    while (true) {
        std::ranges::for_each(rest, tighten);
        if (std::ranges::any_of(rest, [](const Affine& one) { return one.is_constant() && one.offset < 0; })) {
            return false;
        }
        std::erase_if(rest, [&](const Affine& one) { return one.is_constant() || is_large(one); });
        if (rest.empty()) {
            return true;
        }
        rest = without_variable(rest, cheapest_variable(rest));
    }
}

} // namespace quadc::opt
