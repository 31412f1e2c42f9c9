// Infers a generic method's type variables at one call. Matching each parameter against its argument gives bounds on
// the variables; a variable then takes the type that it must equal, or else the least type above its lower bounds, or
// else its upper bound. One that nothing bounds is left open. The caller still has to check that the arguments fit.
#pragma once

#include "nullcat/library/class_table.h"

namespace quadc::nullcat {

class Inference {
public:
    Inference(ClassTable& classes, std::span<const TypeParameter> variables)
        : classes_(classes), variables_(variables), bounds_(variables.size()) {}

    void learn_from_argument(TypeRef parameter, TypeRef argument);
    void learn_from_result(TypeRef result, TypeRef wanted);

    /// The variables' bindings, followed by `outer`. Nothing if a variable would break its declared bounds.
    std::optional<Bindings> solve(const Bindings& outer);

private:
    /// How the actual type must stand to the pattern.
    enum class Relation : std::uint8_t { Equal, Below, Above };

    struct Bounds {
        TypeRef exact = nullptr;
        TypeRef lower = nullptr;
        TypeRef upper = nullptr;
    };

    void match(TypeRef pattern, TypeRef actual, Relation relation);
    void match_arguments(TypeRef pattern, TypeRef actual);
    void add_bound(Bounds& bounds, TypeRef actual, Relation relation);

    ClassTable& classes_;
    std::span<const TypeParameter> variables_;
    std::vector<Bounds> bounds_;
};

} // namespace quadc::nullcat
