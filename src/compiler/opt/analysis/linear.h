// Affine expressions: an integer as a constant plus a few multiples of temporaries, in arithmetic modulo 2^32. Two
// indices with the same terms differ by a known amount modulo 2^32, which alias analysis and the loop passes use.
#pragma once

#include "opt/analysis/definitions.h"

#include <array>

namespace quadc::opt {

struct Term {
    TempId temp{};
    std::int32_t factor = 0;

    bool operator==(const Term&) const = default;
};

class Linear {
public:
    std::int32_t offset = 0;

    /// Looks through additions, subtractions and multiplications by constants, to a small depth. It does not look
    /// into values made before the block `from`.
    static Linear of(Operand value, const Definitions& definitions, BlockId from = entry_block);

    /// Adds a multiple of something. Returns false, and leaves the sum invalid, if there would be too many terms.
    bool add(Term term);
    bool add(const Linear& other, std::int32_t factor = 1);

    /// In the order of their temporaries, and none with the factor 0.
    std::span<const Term> terms() const { return {terms_.data(), count_}; }
    std::int32_t factor_of(TempId temp) const;
    bool is_constant() const { return count_ == 0; }
    bool has_same_terms(const Linear& other) const { return std::ranges::equal(terms(), other.terms()); }
    bool operator==(const Linear& other) const { return offset == other.offset && has_same_terms(other); }

private:
    std::array<Term, 4> terms_{};
    std::uint32_t count_ = 0;
};

/// A quadruple seen as `first * arg1 + second * arg2`.
struct Factors {
    std::int32_t first;
    std::int32_t second;
};

/// Nothing, unless the quadruple is linear in its integer arguments.
std::optional<Factors> linear_factors(const Quad& quad);

} // namespace quadc::opt
