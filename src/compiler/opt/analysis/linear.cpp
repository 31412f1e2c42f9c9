// Expands values into linear sums.
#include "opt/analysis/linear.h"

namespace quadc::opt {
namespace {

Linear expand(Operand value, const Definitions& definitions, BlockId from, int depth) {
    Linear sum;
    if (!value.is_temp()) {
        sum.offset = value.int_value();
        return sum;
    }
    if (depth > 0 && definitions.block(value) >= from) {
        const Quad quad = definitions.of(value);
        if (const auto factors = linear_factors(quad)) {
            if (sum.add(expand(quad.arg1, definitions, from, depth - 1), factors->first) &&
                (factors->second == 0 || sum.add(expand(quad.arg2, definitions, from, depth - 1), factors->second))) {
                return sum;
            }
        }
    }
    Linear atom;
    atom.add({value.temp(), 1});
    return atom;
}

} // namespace

std::optional<Factors> linear_factors(const Quad& quad) {
    if (quad.type != Type::I32) {
        return std::nullopt;
    }
    if (quad.op == Op::Mul && quad.arg2.is_int()) {
        return Factors{quad.arg2.int_value(), 0};
    }
    if (quad.op == Op::Shl && quad.arg2.is_int()) {
        return Factors{wrapped(std::int64_t{1} << (quad.arg2.int_value() & 31)), 0};
    }
    switch (quad.op) {
    case Op::Copy: return Factors{1, 0};
    case Op::Neg: return Factors{-1, 0};
    case Op::Add: return Factors{1, 1};
    case Op::Sub: return Factors{1, -1};
    default: return std::nullopt;
    }
}

Linear Linear::of(Operand value, const Definitions& definitions, BlockId from) {
    constexpr int depth = 7;
    return expand(value, definitions, from, depth);
}

bool Linear::add(Term term) {
    Term* const end = terms_.data() + count_;
    Term* const place = std::find_if(terms_.data(), end, [&](const Term& other) { return other.temp >= term.temp; });
    if (place != end && place->temp == term.temp) {
        place->factor = wrapped(std::int64_t{place->factor} + term.factor);
        if (place->factor == 0) {
            std::copy(place + 1, end, place);
            --count_;
        }
    } else if (term.factor != 0) {
        if (count_ == terms_.size()) {
            return false;
        }
        std::copy_backward(place, end, end + 1);
        *place = term;
        ++count_;
    }
    return true;
}

bool Linear::add(const Linear& other, std::int32_t factor) {
    offset = wrapped(offset + std::int64_t{other.offset} * factor);
    return std::ranges::all_of(other.terms(), [&](Term term) {
        return add({term.temp, wrapped(std::int64_t{term.factor} * factor)});
    });
}

std::int32_t Linear::factor_of(TempId temp) const {
    const auto found = std::ranges::find(terms(), temp, &Term::temp);
    return found == terms().end() ? 0 : found->factor;
}

} // namespace quadc::opt
