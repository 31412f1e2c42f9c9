// Affine expressions over the integers, and Fourier-Motzkin elimination for systems of them (Dragon book, section
// 11.6.4). Unlike a Polynomial, an Affine does not wrap.
#pragma once

#include "opt/loops/analysis/polynomial.h"

#include <map>

namespace quadc::opt {

/// A constant plus multiples of variables.
struct Affine {
    std::int64_t offset = 0;
    std::map<TempId, std::int64_t> terms{}; ///< none with the factor 0

    static Affine variable(TempId temp) { return {0, {{temp, 1}}}; }

    /// Equal to the polynomial modulo 2^32. Nothing, if that multiplies two variables.
    static std::optional<Affine> of(const Polynomial& polynomial);
    Polynomial modulo_word() const;

    bool is_constant() const { return terms.empty(); }
    std::int64_t factor_of(TempId temp) const;

    /// The sum of the magnitudes of the factors.
    std::int64_t weight() const;

    /// Whether the numbers are so small that multiplying by one of them and adding cannot overflow 64 bits.
    bool is_small() const;

    void add(const Affine& other, std::int64_t factor);
    Affine operator+(const Affine& other) const;
    Affine operator-(const Affine& other) const;
    Affine operator*(std::int64_t factor) const;
    bool operator==(const Affine&) const = default;
};

/// The GCD test: `equation == 0` has a solution in integers only if the greatest common divisor of its factors divides
/// its constant.
bool passes_gcd_test(const Affine& equation);

struct LinearSystem {
    std::vector<Affine> equations{};    ///< each says `expression == 0`
    std::vector<Affine> inequalities{}; ///< each says `expression >= 0`
};

/// False only if the system has no solution in integers.
bool may_have_solution(LinearSystem system);

} // namespace quadc::opt
