// Checks each class's methods against those that it inherits. The JVM overrides only by exact descriptor, so where
// a method's differs, through erasure or a narrower result, the class gets a bridge: a method with the inherited
// descriptor that converts the arguments and calls the real one.
#include "nullcat/check/check.h"
#include "nullcat/messages.h"
#include "support/lists.h"

namespace quadc::nullcat {
namespace {

class OverrideChecker {
public:
    OverrideChecker(Program& program, ClassDefinition& definition)
        : program_(program), classes_(program.classes), types_(program.types), class_(definition) {
        for (const MethodDefinition& method : definition.methods) {
            places_[method.method] = method.place;
            descriptors_.insert(method.method->name + method.method->descriptor());
        }
    }

    void check() {
        const auto& own = class_.info->methods;
        for (auto next = own.begin(); next != own.end(); next = own.upper_bound(next->first)) {
            for (const ClassInfo* super : classes_.ancestry().declaring_superclasses(*class_.info, next->first)) {
                for (auto [entry, end] = super->methods.equal_range(next->first); entry != end; ++entry) {
                    check_inherited({&entry->second, {}});
                }
            }
        }
        for (const TypeRef super : std::span(classes_.supertypes(class_.type)).subspan(1)) {
            const ClassInfo& owner = classes_.info(super);
            for (const auto& [name, method] : owner.methods) {
                const bool may_need_us = owner.is_interface() || method.flags.has(Flags::Abstract);
                const bool is_inherited =
                    name != constructor_name && !(owner.is_interface() && method.flags.has(Flags::Static));
                if (is_inherited && (may_need_us || class_.info->methods.contains(name))) {
                    check_inherited({&method, classes_.bindings_of(super)});
                }
            }
        }
        for (const MethodDefinition& method : class_.methods) {
            if (method.node && !overriders_.contains(method.method)) {
                check_new_method(method);
            }
        }
    }

private:
    /// Reports a method that was meant to override, and does not.
    void check_new_method(const MethodDefinition& definition) {
        const Method& method = *definition.method;
        Diagnostics& diagnostics = class_.file->diagnostics();
        const auto is_equals = [](const Method* other) { return other->name == "equals"; };
        if (std::ranges::count(definition.annotations, types_.class_type("java/lang/Override"), &AnnotationUse::type) >
            0) {
            diagnostics.error(definition.place, messages::overrides_nothing, describe(types_, {&method, {}}));
        } else if (is_equals(&method) && method.parameters.size() == 1 &&
                   std::ranges::none_of(overriders_, is_equals)) {
            diagnostics.warning(definition.place, messages::narrow_equals);
        }
    }

    /// Where the inherited method has a type variable, a primitive may stand for its box: `compare(a: Int, b: Int)`.
    bool overrides_by_boxing(const Types& parameters, const Method& inherited, const Types& wanted) {
        for (std::size_t index = 0; index < parameters.size() && parameters.size() == wanted.size(); ++index) {
            const bool may_box = inherited.parameters[index]->is(TypeKind::Variable);
            if ((may_box ? types_.boxed(parameters[index]) : parameters[index]) != wanted[index]) {
                return false;
            }
        }
        return parameters.size() == wanted.size();
    }

    std::optional<Inherited<Method>> implementation_of(const Inherited<Method>& inherited) {
        const Method& method = *inherited.member;
        const Types wanted = classes_.erased_parameters(inherited);
        std::optional<Inherited<Method>> found;
        for (const Inherited<Method>& candidate : classes_.methods_of(class_.type, method.name)) {
            const Types parameters = classes_.erased_parameters(candidate);
            const bool is_own = candidate.member->owner == class_.info;
            if (is_own && parameters == method.erased_parameters) {
                return candidate;
            }
            const bool is_better =
                !found || (is_own && parameters == wanted) || found->member->flags.has(Flags::Abstract);
            if (is_better && (parameters == wanted || overrides_by_boxing(parameters, method, wanted))) {
                found = candidate;
            }
        }
        return found;
    }

    void check_inherited(const Inherited<Method>& inherited) {
        const Method& method = *inherited.member;
        const std::optional<Inherited<Method>> found = implementation_of(inherited);
        if (!found) {
            return;
        }
        const Method& implementation = *found->member;
        if (implementation.owner == class_.info) {
            overriders_.insert(&implementation);
        }
        const std::string owner = simple_name(method.owner->name);
        const Range place = places_.contains(&implementation) ? places_.at(&implementation) : class_.place;
        Diagnostics& diagnostics = class_.file->diagnostics();
        if (implementation.flags.has(Flags::Abstract)) {
            if (reported_.insert(&implementation).second) {
                diagnostics.warning(place, messages::missing_method, class_.info->name, describe(types_, inherited),
                                    owner);
            }
            return;
        }
        // What a supertype overrides for itself has been checked and bridged there.
        const TypeRef home = types_.class_type(implementation.owner->name);
        if (home != class_.type && classes_.as_supertype(home, method.owner->name) != nullptr) {
            return;
        }
        if (method.flags.has(Flags::Final) || method.flags.has(Flags::Static) ||
            implementation.flags.has(Flags::Static)) {
            const char* kind = method.flags.has(Flags::Static)  ? "static"
                               : method.flags.has(Flags::Final) ? "final"
                                                                : "instance";
            diagnostics.error(place, messages::cannot_override, method.name, kind, owner);
        } else if (!result_fits(result_of(*found), result_of(inherited))) {
            if (reported_.insert(&implementation).second) {
                diagnostics.error(place, messages::override_result, method.name, to_string(result_of(inherited)), owner,
                                  to_string(result_of(*found)));
            }
        } else if (descriptors_.insert(method.name + method.descriptor()).second &&
                   needs_bridge(method, implementation)) {
            add_bridge(method, implementation, place);
        }
    }

    TypeRef result_of(const Inherited<Method>& method) {
        return types_.substitute(method.member->result,
                                 classes_.open_bindings(method.member->type_parameters, method.bindings));
    }

    bool result_fits(TypeRef result, TypeRef wanted) {
        return result == wanted || result->is(TypeKind::Error) || wanted->is(TypeKind::Error) ||
               classes_.is_subtype(types_.boxed(types_.without_wildcards(result)), wanted);
    }

    /// A final method may hold the descriptor already, and then it cannot be replaced.
    bool needs_bridge(const Method& inherited, const Method& implementation) {
        const std::string wanted = inherited.descriptor();
        const auto holds_it = [&](const Inherited<Method>& other) {
            return other.member->flags.has(Flags::Final) && other.member->descriptor() == wanted;
        };
        return implementation.descriptor() != wanted &&
               std::ranges::none_of(classes_.methods_of(class_.info->superclass, inherited.name), holds_it);
    }

    void add_bridge(const Method& inherited, const Method& implementation, Range place) {
        Factory& make = program_.make;
        const int flags = Flags::Public | Flags::Bridge | Flags::Synthetic;
        MethodDefinition& bridge = program_.add_hidden_method(
            class_, make_method(types_, inherited.name, flags, inherited.erased_parameters, inherited.erased_result),
            place);
        const Exprs arguments =
            transformed(bridge.parameters, [&](const Local* parameter) { return make.read(parameter, place); });
        const Choice choice{&implementation, implementation.erased_parameters, implementation.erased_result};
        const Expr* self = make.expr({ExprKind::This, class_.type, place});
        const Expr* call = make.call(ExprKind::CallVirtual, class_.type, choice, self, arguments, place);
        bridge.body = call->type->is(TypeKind::Void) ? make.evaluate(call)
                                                     : make.leave(make.convert(call, inherited.erased_result), place);
    }

    Program& program_;
    ClassTable& classes_;
    TypeTable& types_;
    ClassDefinition& class_;
    std::map<const Method*, Range> places_;
    std::set<std::string> descriptors_;  ///< each with its method's name
    std::set<const Method*> overriders_; ///< the class's own methods that override
    std::set<const Method*> reported_;
};

} // namespace

void check_overrides(Program& program, ClassDefinition& definition) {
    if (definition.node && !definition.info->is_interface()) {
        OverrideChecker(program, definition).check();
    }
}

} // namespace quadc::nullcat
