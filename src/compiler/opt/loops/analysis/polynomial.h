// Polynomials in temporaries, modulo 2^32. Wrapping arithmetic is a ring, so the usual algebra holds whatever
// overflows.
#pragma once

#include "opt/analysis/linear.h"
#include "opt/edit/builder.h"

#include <functional>

namespace quadc::opt {

class Polynomial {
public:
    static constexpr std::size_t max_degree = 3;

    struct Monomial {
        std::array<TempId, max_degree> temps{}; ///< in rising order, and then no ids
        std::int32_t factor = 0;

        std::span<const TempId> variables() const { return {temps.begin(), std::ranges::find(temps, TempId())}; }
        bool operator==(const Monomial&) const = default;
    };

    Polynomial() = default;

    /// An integer constant or a temporary.
    explicit Polynomial(Operand value);
    explicit Polynomial(const Linear& linear);

    /// Those with variables, in a fixed order, and none with the factor 0.
    const std::vector<Monomial>& monomials() const { return monomials_; }
    std::int32_t offset() const { return offset_; }
    bool is_constant() const { return monomials_.empty(); }
    bool is_zero() const { return is_constant() && offset_ == 0; }

    /// Whether the two differ by a constant.
    bool is_beside(const Polynomial& other) const { return monomials_ == other.monomials_; }
    bool operator==(const Polynomial&) const = default;
    bool all_variables(const std::function<bool(TempId)>& predicate) const;

    Polynomial operator+(const Polynomial& other) const { return plus_multiple(other, 1); }
    Polynomial operator-(const Polynomial& other) const { return plus_multiple(other, -1); }
    Polynomial operator+(std::int64_t addend) const { return *this + Polynomial(constant(addend)); }
    Polynomial operator*(std::int32_t factor) const { return Polynomial().plus_multiple(*this, factor); }

    /// These two give nothing if the degree would be too high.
    std::optional<Polynomial> times(const Polynomial& other) const;
    std::optional<Polynomial> substitute(const std::function<Polynomial(TempId)>& replacement) const;

    /// Makes the quadruples that compute it.
    Operand build(Builder& builder) const;

private:
    Polynomial plus_multiple(const Polynomial& other, std::int32_t factor) const;
    void add(const Monomial& monomial);

    std::vector<Monomial> monomials_;
    std::int32_t offset_ = 0;
};

/// Expands an operand of a quadruple. The flag is set if the quadruple multiplies two variables.
using OperandExpander = std::function<Polynomial(Operand value, bool is_factor)>;

/// The result of an integer sum, difference or product, from the expansions of its operands. There is none for any
/// other quadruple, or if the degree would be too high.
std::optional<Polynomial> expand_arithmetic(const Quad& quad, const OperandExpander& expand);

} // namespace quadc::opt
