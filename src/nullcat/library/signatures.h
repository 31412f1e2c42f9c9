// Parses descriptors and generic signatures (JVMS 4.3 and 4.7.9.1). A descriptor is a signature with nothing generic
// in it, so one recursive-descent parser reads both. Malformed text is an InputError.
#pragma once

#include "nullcat/types/class_info.h"

namespace quadc::nullcat {

struct MethodSignature {
    std::vector<TypeParameter> type_parameters{};
    Types parameters{};
    TypeRef result = nullptr;
};

struct ClassSignature {
    std::vector<TypeParameter> type_parameters{};
    Types supertypes{}; ///< the superclass first
};

TypeRef parse_field_signature(std::string_view text, TypeTable& types);
MethodSignature parse_method_signature(std::string_view text, TypeTable& types);
ClassSignature parse_class_signature(std::string_view text, TypeTable& types);

} // namespace quadc::nullcat
