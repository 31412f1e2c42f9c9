// Numbers the types by their structure, as value numbering does expressions (Dragon book, section 6.1.2).
#include "sema/equivalence.h"

namespace quadc::sema {

lang::TypeId Equivalence::representative(lang::TypeId type) const {
    const bool has_fields = types_.is_record(type) && dialect_.allows(lang::Feature::StructuralRecords);
    const bool has_element =
        types_.is_reference(type) || (types_.is_array(type) && dialect_.allows(lang::Feature::AnyArraySizes));
    if (!has_fields && !has_element) {
        return type;
    }
    if (const auto known = representatives_.find(type); known != representatives_.end()) {
        return known->second;
    }
    Structure structure{types_[type].kind, {}};
    if (has_element) {
        structure.second.push_back(representative(types_[type].element));
    } else {
        for (const lang::Field& field : types_.record(type).fields) {
            structure.second.push_back(representative(field.type));
        }
    }
    return representatives_[type] = first_with_.emplace(std::move(structure), type).first->second;
}

} // namespace quadc::sema
