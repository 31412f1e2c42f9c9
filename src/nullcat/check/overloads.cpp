// Finds the methods that apply to a call, and the most specific of them.
#include "nullcat/check/overloads.h"

#include "nullcat/check/inference.h"
#include "support/lists.h"

#include <algorithm>
#include <utility>

namespace quadc::nullcat {
namespace {

enum class Phase : std::uint8_t { Strict, Boxing, VariableArity };

/// The parameter that an argument goes to, where the last parameter may stand for any number of its elements.
TypeRef parameter_at(const Types& parameters, std::size_t index, Phase phase) {
    return phase == Phase::VariableArity && index + 1 >= parameters.size() ? parameters.back()->element
                                                                           : parameters[index];
}

class OverloadResolver {
public:
    OverloadResolver(ClassTable& classes, const Types& arguments, TypeRef wanted, Phase phase)
        : classes_(classes), types_(classes.types()), arguments_(arguments), wanted_(wanted), phase_(phase) {}

    std::vector<Choice> most_specific(std::span<const Inherited<Method>> candidates) {
        std::vector<Applicable> applicable;
        for (const Inherited<Method>& candidate : candidates) {
            if (std::optional<Choice> choice = apply(candidate)) {
                applicable.push_back({std::move(*choice), &candidate});
            }
        }
        std::vector<Choice> best;
        if (applicable.size() == 1) {
            best.push_back(std::move(applicable.front().choice));
            return best;
        }
        for (Applicable& contender : applicable) {
            contender.declared = classes_.erased_parameters(*contender.method);
        }
        for (const Applicable& contender : applicable) {
            const auto beats_it = [&](const Applicable& rival) {
                return is_as_specific(rival.declared, contender.declared) &&
                       !is_as_specific(contender.declared, rival.declared);
            };
            if (std::ranges::none_of(applicable, beats_it)) {
                best.push_back(contender.choice);
            }
        }
        return best;
    }

private:
    struct Applicable {
        Choice choice;
        const Inherited<Method>* method;
        Types declared{}; ///< the parameters before inference, erased
    };

    std::optional<Choice> apply(const Inherited<Method>& candidate) {
        const Method& method = *candidate.member;
        const bool count_fits = phase_ == Phase::VariableArity ? method.flags.has(Flags::VariableArity) &&
                                                                     arguments_.size() + 1 >= method.parameters.size()
                                                               : arguments_.size() == method.parameters.size();
        if (!count_fits) {
            return std::nullopt;
        }
        std::optional<Choice> choice = instantiate(candidate, nullptr);
        // As in `val shapes: List<Shape> = List.of(square)`, where the arguments alone would give List<Square>.
        if (choice && wanted_ != nullptr && !method.type_parameters.empty()) {
            if (std::optional<Choice> guided = instantiate(candidate, wanted_);
                guided && is_assignable(classes_, guided->result, wanted_)) {
                return guided;
            }
        }
        return choice;
    }

    std::optional<Choice> instantiate(const Inherited<Method>& candidate, TypeRef wanted) {
        const Method& method = *candidate.member;
        Inference inference(classes_, method.type_parameters);
        if (wanted != nullptr) {
            inference.learn_from_result(method.result, wanted);
        }
        for (std::size_t index = 0; index < arguments_.size(); ++index) {
            inference.learn_from_argument(parameter_at(method.parameters, index, phase_), arguments_[index]);
        }
        const std::optional<Bindings> bindings = inference.solve(candidate.bindings);
        if (!bindings) {
            return std::nullopt;
        }
        Types parameters =
            transformed(method.parameters, [&](TypeRef parameter) { return types_.substitute(parameter, *bindings); });
        const auto fits = phase_ == Phase::Strict ? widens : is_assignable;
        for (std::size_t index = 0; index < arguments_.size(); ++index) {
            if (!fits(classes_, arguments_[index], parameter_at(parameters, index, phase_))) {
                return std::nullopt;
            }
        }
        const TypeRef result = types_.without_wildcards(types_.substitute(method.result, *bindings));
        return Choice{&method, std::move(parameters), result, phase_ == Phase::VariableArity};
    }

    bool is_as_specific(const Types& left, const Types& right) {
        for (std::size_t index = 0; index < std::max({left.size(), right.size(), arguments_.size()}); ++index) {
            if (!widens(classes_, parameter_at(left, index, phase_), parameter_at(right, index, phase_))) {
                return false;
            }
        }
        return true;
    }

    ClassTable& classes_;
    TypeTable& types_;
    const Types& arguments_;
    TypeRef wanted_;
    Phase phase_;
};

} // namespace

bool widens(ClassTable& classes, TypeRef from, TypeRef to) {
    if (from == to || from->is(TypeKind::Error) || to->is(TypeKind::Error)) {
        return true;
    }
    if (from->is_numeric() && to->is_numeric()) {
        return from->kind < to->kind && !to->is(TypeKind::Char);
    }
    return classes.is_subtype(from, to);
}

bool is_assignable(ClassTable& classes, TypeRef from, TypeRef to) {
    TypeTable& types = classes.types();
    return widens(classes, to->is_primitive() ? types.unboxed(from) : types.boxed(from), to);
}

bool is_assignable_value(ClassTable& classes, const Expr& value, TypeRef to) {
    if (value.is_constant(TypeKind::Int) && (to->is(TypeKind::Byte) || to->is(TypeKind::Short))) {
        return to->is(TypeKind::Byte) ? std::in_range<std::int8_t>(value.integer)
                                      : std::in_range<std::int16_t>(value.integer);
    }
    return is_assignable(classes, value.type, to);
}

std::vector<Choice> choose_overload(ClassTable& classes, std::span<const Inherited<Method>> candidates,
                                    const Types& arguments, TypeRef wanted) {
    for (const Phase phase : {Phase::Strict, Phase::Boxing, Phase::VariableArity}) {
        std::vector<Choice> best = OverloadResolver(classes, arguments, wanted, phase).most_specific(candidates);
        if (!best.empty()) {
            return best;
        }
    }
    return {};
}

Types wanted_arguments(ClassTable& classes, std::span<const Inherited<Method>> candidates, std::size_t count) {
    const auto could_be_meant = [&](const Inherited<Method>& candidate) {
        return candidate.member->parameters.size() == count || candidate.member->flags.has(Flags::VariableArity);
    };
    const auto meant = std::ranges::find_if(candidates, could_be_meant);
    Types wanted(count, nullptr);
    if (std::ranges::count_if(candidates, could_be_meant) != 1 || meant->member->flags.has(Flags::VariableArity)) {
        return wanted;
    }
    const Method& method = *meant->member;
    const Bindings bindings = classes.open_bindings(method.type_parameters, meant->bindings);
    for (std::size_t index = 0; index < count; ++index) {
        // The variable of an Array<T> is to be learnt from the argument, so its bound must not be forced on that.
        if (method.type_parameters.empty() || !method.parameters[index]->is(TypeKind::Array)) {
            wanted[index] =
                classes.types().without_wildcards(classes.types().substitute(method.parameters[index], bindings));
        }
    }
    return wanted;
}

std::string describe(TypeTable& types, const Inherited<Method>& method) {
    const Method& declared = *method.member;
    Bindings bindings = transformed(declared.type_parameters, [&](const TypeParameter& parameter) {
        return Binding{parameter.name, types.variable(parameter.name)};
    });
    bindings.insert(bindings.end(), method.bindings.begin(), method.bindings.end());

    std::string text = declared.name == constructor_name ? simple_name(declared.owner->name) : declared.name;
    text += '(';
    for (std::size_t index = 0; index < declared.parameters.size(); ++index) {
        const TypeRef type = types.substitute(declared.parameters[index], bindings);
        const bool gathers = declared.flags.has(Flags::VariableArity) && index + 1 == declared.parameters.size();
        text += (index > 0 ? ", " : "") + (gathers ? to_string(type->element) + "..." : to_string(type));
    }
    text += ')';
    return declared.result->is(TypeKind::Void) ? text
                                               : text + ": " + to_string(types.substitute(declared.result, bindings));
}

std::string describe(const ClassInfo& info) {
    Types supertypes = info.interfaces;
    if (!info.superclass->is_class(object_class)) {
        supertypes.insert(supertypes.begin(), info.superclass);
    }
    return info.name + (supertypes.empty() ? "" : " : " + to_string(supertypes));
}

} // namespace quadc::nullcat
