// Gathers bounds on type variables from a call's arguments, and solves them.
#include "nullcat/check/inference.h"

#include <algorithm>

namespace quadc::nullcat {

void Inference::learn_from_argument(TypeRef parameter, TypeRef argument) {
    if (!variables_.empty()) {
        match(parameter, classes_.types().boxed(argument), Relation::Below);
    }
}

void Inference::learn_from_result(TypeRef result, TypeRef wanted) {
    match(result, classes_.types().boxed(wanted), Relation::Above);
}

void Inference::match(TypeRef pattern, TypeRef actual, Relation relation) {
    if (!actual->is(TypeKind::Class) && !actual->is(TypeKind::Array)) {
        return;
    }
    if (pattern->is(TypeKind::Variable)) {
        const auto variable = std::ranges::find(variables_, pattern->name, &TypeParameter::name);
        if (variable != variables_.end()) {
            add_bound(bounds_[variable - variables_.begin()], actual, relation);
        }
    } else if (pattern->is(TypeKind::Array) && actual->is(TypeKind::Array)) {
        match(pattern->element, actual->element, relation);
    } else if (!pattern->arguments.empty() && actual->is(TypeKind::Class)) {
        // The lower of the two types is viewed as the other's class, so that their arguments line up.
        if (relation == Relation::Above) {
            match_arguments(classes_.as_supertype(pattern, actual->name), actual);
        } else {
            match_arguments(pattern, classes_.as_supertype(actual, pattern->name));
        }
    }
}

void Inference::match_arguments(TypeRef pattern, TypeRef actual) {
    if (pattern == nullptr || actual == nullptr || pattern->arguments.size() != actual->arguments.size()) {
        return;
    }
    for (std::size_t index = 0; index < pattern->arguments.size(); ++index) {
        const TypeRef part = pattern->arguments[index];
        if (part->is(TypeKind::Extends) || part->is(TypeKind::Super)) {
            match(part->element, actual->arguments[index],
                  part->is(TypeKind::Extends) ? Relation::Below : Relation::Above);
        } else {
            match(part, actual->arguments[index], Relation::Equal);
        }
    }
}

void Inference::add_bound(Bounds& bounds, TypeRef actual, Relation relation) {
    if (relation == Relation::Below) {
        bounds.lower = bounds.lower == nullptr ? actual : classes_.common_supertype(bounds.lower, actual);
    } else if (relation == Relation::Equal && bounds.exact == nullptr) {
        bounds.exact = actual;
    } else if (relation == Relation::Above && (bounds.upper == nullptr || classes_.is_subtype(actual, bounds.upper))) {
        bounds.upper = actual;
    }
}

std::optional<Bindings> Inference::solve(const Bindings& outer) {
    Bindings bindings = classes_.open_bindings(variables_, outer);
    for (std::size_t index = 0; index < variables_.size(); ++index) {
        for (const TypeRef choice : {bounds_[index].exact, bounds_[index].lower, bounds_[index].upper}) {
            if (choice != nullptr) {
                bindings[index].type = choice;
                break;
            }
        }
    }
    for (std::size_t index = 0; index < variables_.size(); ++index) {
        const TypeRef chosen = bindings[index].type;
        const auto admits_it = [&](TypeRef bound) {
            return classes_.is_erased_subtype(chosen, classes_.types().substitute(bound, bindings));
        };
        if (!chosen->is(TypeKind::Open) && !std::ranges::all_of(variables_[index].bounds, admits_it)) {
            return std::nullopt;
        }
    }
    return bindings;
}

} // namespace quadc::nullcat
