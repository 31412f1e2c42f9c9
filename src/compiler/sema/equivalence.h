// Type equivalence (Dragon book, section 6.3.2). Types are equivalent when their ids are equal, unless the dialect
// ignores the sizes of arrays, or compares records by their structure.
#pragma once

#include "lang/dialect.h"
#include "lang/types.h"

#include <map>
#include <unordered_map>
#include <vector>

namespace quadc::sema {

class Equivalence {
public:
    Equivalence(const lang::Types& types, const lang::Dialect& dialect) : types_(types), dialect_(dialect) {}

    bool holds(lang::TypeId left, lang::TypeId right) const {
        return left == right || representative(left) == representative(right);
    }

    /// The one type that stands for all those that are equivalent to this one. A record must have all its fields.
    /// The answer is kept, so a comparison never walks the same type twice.
    lang::TypeId representative(lang::TypeId type) const;

private:
    /// A kind of type, and the representatives of its parts.
    using Structure = std::pair<lang::TypeKind, std::vector<lang::TypeId>>;

    const lang::Types& types_;
    const lang::Dialect& dialect_;
    mutable std::unordered_map<lang::TypeId, lang::TypeId> representatives_;
    mutable std::map<Structure, lang::TypeId> first_with_;
};

} // namespace quadc::sema
