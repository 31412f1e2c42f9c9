// Checks calls of functions, methods and constructors.
#include "nullcat/check/expression_checker.h"
#include "nullcat/messages.h"
#include "support/lists.h"
#include "support/text.h"

namespace quadc::nullcat {

ExpressionChecker::CallSite ExpressionChecker::call_site(std::string_view name, Range place, NodeId arguments,
                                                         const Candidates& candidates, TypeRef wanted) {
    CallSite site{.name = std::string(name), .place = place, .wanted = wanted};
    const std::span<const NodeId> nodes = tree_.list(arguments);
    const Types guides = wanted_arguments(classes_, candidates, nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Expr* argument = site.arguments.emplace_back(value(nodes[index], guides[index]));
        site.argument_types.push_back(argument->type);
    }
    return site;
}

/// Reports a call that has no one best method. There is at least one candidate.
std::optional<Choice> ExpressionChecker::choose(const CallSite& site, Candidates candidates, TypeRef through) {
    if (std::ranges::any_of(site.arguments, &Expr::failed)) {
        return std::nullopt;
    }
    const ClassInfo& owner = *candidates.front().member->owner;
    std::erase_if(candidates, [&](const Inherited<Method>& candidate) {
        return !is_accessible(*candidate.member->owner, candidate.member->flags, through);
    });
    if (candidates.empty()) {
        fail(site.place, messages::is_protected, site.name, simple_name(owner.name));
        return std::nullopt;
    }
    std::vector<Choice> best = choose_overload(classes_, candidates, site.argument_types, site.wanted);
    if (best.size() == 1) {
        return std::move(best.front());
    }
    if (!best.empty()) {
        std::erase_if(candidates, [&](const Inherited<Method>& candidate) {
            return std::ranges::count(best, candidate.member, &Choice::method) == 0;
        });
    }
    report_overloads(site, best.empty() ? messages::no_overload : messages::ambiguous_call, candidates);
    return std::nullopt;
}

void ExpressionChecker::report_overloads(const CallSite& site, const Message& message, const Candidates& candidates) {
    constexpr std::size_t most_shown = 20;
    const auto line_for = [&](const Inherited<Method>& candidate) { return "\n    " + describe(types_, candidate); };
    std::string list = joined(std::span(candidates).first(std::min(candidates.size(), most_shown)), "", line_for);
    if (candidates.size() > most_shown) {
        list += fmt::format("\n    and {} more", candidates.size() - most_shown);
    }
    fail(site.place, message, site.name, to_string(site.argument_types), list);
}

const Expr* ExpressionChecker::invoke(const CallSite& site, const Choice& choice, TypeRef through,
                                      const Expr* receiver) {
    if (choice.result->dimensions() > max_dimensions ||
        (choice.gathers_arguments && choice.parameters.back()->dimensions() > max_dimensions)) {
        return fail(site.place, messages::too_many_dimensions, max_dimensions);
    }
    if (is_signature_polymorphic(*choice.method)) {
        return fail(site.place, messages::signature_polymorphic, simple_name(choice.method->owner->name), site.name);
    }
    if (choice.method->flags.has(Flags::Static)) {
        const Expr* call = make_.call(ExprKind::CallStatic, through, choice, nullptr, site.arguments, site.place);
        return receiver == nullptr ? call : make_.expr({ExprKind::Sequence, call->type, site.place, {receiver, call}});
    }
    if (receiver == nullptr) {
        return fail(site.place, messages::needs_object, site.name, to_string(through));
    }
    return make_.call(ExprKind::CallVirtual, through, choice, receiver, site.arguments, site.place);
}

/// A method of the enclosing class that takes the arguments comes before the functions of that name.
const Expr* ExpressionChecker::function_call(NodeId node, TypeRef wanted) {
    const std::string_view name = tree_.word(node);
    Candidates methods = setting_ == Setting::TopLevel ? Candidates() : classes_.methods_of(class_.type, name);
    std::erase_if(methods, [](const Inherited<Method>& method) {
        return method.member->owner->is_from_source && method.member->flags.has(Flags::Static);
    });
    Candidates all = methods;
    for (auto [entry, end] = program_.functions.equal_range(name); entry != end; ++entry) {
        all.push_back({entry->second, {}});
    }
    const CallSite site = call_site(name, tree_.place(node), tree_.first(node), all, wanted);
    if (all.empty()) {
        return unknown_function(site);
    }

    const bool is_method =
        all.size() == methods.size() || !choose_overload(classes_, methods, site.argument_types).empty();
    const std::optional<Choice> choice = choose(site, is_method ? std::move(methods) : std::move(all), class_.type);
    if (!choice) {
        return make_.error(site.place);
    }
    const bool has_object = setting_ == Setting::Object && !choice->method->flags.has(Flags::Static);
    const TypeRef through = is_method ? class_.type : types_.class_type(choice->method->owner->name);
    return invoke(site, *choice, through, has_object ? self(site.place) : nullptr);
}

const Expr* ExpressionChecker::unknown_function(const CallSite& site) {
    std::string advice;
    if (file_.find_class(site.name, site.place) != nullptr) {
        advice = fmt::format("; to make an object, write 'new {}(...)'", site.name);
    } else if (!file_.has_many_errors()) {
        std::vector<std::string_view> names;
        if (setting_ != Setting::TopLevel) {
            names = member_names(class_.type, true);
        }
        std::ranges::copy(keys_of(program_.functions), std::back_inserter(names));
        names.emplace_back("println");
        advice = did_you_mean(site.name, names);
    }
    return fail(site.place, messages::unknown_function, site.name, advice);
}

const Expr* ExpressionChecker::array_copy(const Expr* array, Range place) {
    const Expr* copy =
        make_.library_call(ExprKind::CallVirtual, {descriptor(array->type), "clone", "()Ljava/lang/Object;"},
                           types_.object(), {array}, place);
    return make_.expr({ExprKind::Cast, array->type, place, {copy}});
}

const Expr* ExpressionChecker::member_call(const Meaning& left, NodeId node, TypeRef wanted) {
    const std::string_view name = tree_.word(node);
    if (!left.package.empty()) {
        return builtin_call(left, call_site(name, tree_.place(node), tree_.first(node), {}));
    }
    const TypeRef type = left.value != nullptr ? left.value->type : left.type;
    // A primitive is boxed for the call, and an array has the methods of Object.
    const TypeRef through = type->is(TypeKind::Array) ? types_.object() : types_.boxed(type);
    Candidates candidates = through->is(TypeKind::Class) ? classes_.methods_of(through, name) : Candidates();
    const CallSite site = call_site(name, tree_.place(node), tree_.first(node), candidates, wanted);
    if (type->is(TypeKind::Error)) {
        return left.value;
    }
    if (type->is(TypeKind::Array) && name == "clone" && site.arguments.empty()) {
        return array_copy(left.value, site.place);
    }
    if (candidates.empty()) {
        return unknown_member(type, node);
    }
    const std::optional<Choice> choice = choose(site, std::move(candidates), through);
    if (!choice) {
        return make_.error(site.place);
    }
    return invoke(site, *choice, through, left.value != nullptr ? make_.convert(left.value, through) : nullptr);
}

const Expr* ExpressionChecker::builtin_call(const Meaning& package, const CallSite& site) {
    const Exprs& arguments = site.arguments;
    if (package.package == "std" && site.name == "println") {
        return arguments.size() > 1 ? fail(site.place, messages::builtin_arguments, site.name, "at most one argument")
                                    : make_.println(arguments.empty() ? nullptr : arguments.front(), site.place);
    }
    if ((package.package == "io" || package.package == "std/io") && site.name == "writeFile") {
        const auto is_string = [&](TypeRef type) { return widens(classes_, type, types_.string()); };
        return arguments.size() == 2 && std::ranges::all_of(site.argument_types, is_string)
                   ? make_.write_file(arguments[0], arguments[1], site.place)
                   : fail(site.place, messages::builtin_arguments, site.name, "two strings: a path and a text");
    }
    if (package.package == "std" || package.package == "io" || package.package == "std/io") {
        return fail(site.place, messages::unknown_function, site.name,
                    "; the built-in ones are std.println and io.writeFile");
    }
    return as_value(package);
}

/// The superclass's methods of that name, and the default methods of the interfaces that the class itself names.
ExpressionChecker::Candidates ExpressionChecker::super_methods(std::string_view name) {
    Candidates all = classes_.methods_of(class_.info->superclass, name);
    for (const TypeRef interface : class_.info->interfaces) {
        for (const Inherited<Method>& method : classes_.methods_of(interface, name)) {
            const bool is_default = method.member->owner->is_interface() &&
                                    !method.member->flags.has(Flags::Abstract) &&
                                    !method.member->flags.has(Flags::Static);
            if (is_default && std::ranges::count(all, method.member, &Inherited<Method>::member) == 0) {
                all.push_back(method);
            }
        }
    }
    return filtered(all, [&](const Inherited<Method>& method) {
        return std::ranges::none_of(all, [&](const Inherited<Method>& rival) { return takes_place_of(rival, method); });
    });
}

/// Of two inherited methods with the same parameters, one with a body comes first, then a class's, and then that of the
/// more specific interface.
bool ExpressionChecker::takes_place_of(const Inherited<Method>& rival, const Inherited<Method>& method) {
    const ClassInfo& owner = *method.member->owner;
    const ClassInfo& rival_owner = *rival.member->owner;
    if (&owner == &rival_owner || rival.member->flags.has(Flags::Abstract) ||
        classes_.erased_parameters(rival) != classes_.erased_parameters(method)) {
        return false;
    }
    if (method.member->flags.has(Flags::Abstract)) {
        return true;
    }
    return owner.is_interface() && (!rival_owner.is_interface() ||
                                    classes_.as_supertype(types_.class_type(rival_owner.name), owner.name) != nullptr);
}

/// The JVM wants a call of `super.f()` to name the direct supertype from which the method is inherited.
TypeRef ExpressionChecker::supertype_with(const Method& method) {
    for (const TypeRef interface : class_.info->interfaces) {
        const Candidates& methods = classes_.methods_of(interface, method.name);
        if (method.owner->is_interface() && std::ranges::count(methods, &method, &Inherited<Method>::member) > 0) {
            return interface;
        }
    }
    return class_.info->superclass;
}

const Expr* ExpressionChecker::super_call(NodeId node, TypeRef wanted) {
    const TypeRef super = class_.info->superclass;
    Candidates candidates = super_methods(tree_.word(node));
    const CallSite site = call_site(tree_.word(node), tree_.place(node), tree_.first(node), candidates, wanted);
    if (setting_ != Setting::Object) {
        return lacks_this(tree_.range(node), "super");
    }
    if (candidates.empty()) {
        return unknown_member(super, node);
    }
    const std::optional<Choice> choice = choose(site, std::move(candidates), class_.type);
    if (!choice) {
        return make_.error(site.place);
    }
    if (choice->method->flags.has(Flags::Abstract)) {
        return fail(site.place, messages::abstract_super_call, site.name, simple_name(choice->method->owner->name));
    }
    if (choice->method->flags.has(Flags::Static)) {
        return invoke(site, *choice, super, nullptr);
    }
    const TypeRef through = supertype_with(*choice->method);
    return make_.call(ExprKind::CallSuper, through, *choice, self(site.place), site.arguments, site.place);
}

const Expr* ExpressionChecker::super_constructor_call(NodeId node, Range place) {
    const TypeRef super = class_.info->superclass;
    Candidates candidates = classes_.methods_of(super, constructor_name);
    setting_ = Setting::SuperArguments;
    const CallSite site = call_site(simple_name(super->name), place, node ? tree_.first(node) : NodeId(), candidates);
    setting_ = Setting::Object;

    if (candidates.empty()) {
        return fail(place, messages::bad_supertype, to_string(super), "without a public or protected constructor");
    }
    if (!node && choose_overload(classes_, candidates, {}).empty()) {
        return fail(place, messages::needs_super_call, to_string(super));
    }
    const std::optional<Choice> choice = choose(site, std::move(candidates), class_.type);
    return choice ? make_.call(ExprKind::CallSuper, super, *choice, self(place), site.arguments, place)
                  : make_.error(place);
}

const Expr* ExpressionChecker::new_object(NodeId node) {
    const auto [type_node, arguments] = tree_.parts<2>(node);
    const Range place = tree_.range(type_node);
    const TypeRef type = file_.resolve_type(type_node);
    if (type->is(TypeKind::Array)) {
        if (tree_.list(arguments).size() != 1) {
            return fail(tree_.range(arguments), messages::array_needs_size);
        }
        return make_.expr(
            {ExprKind::NewArray, type, place, {value_of_type(tree_.first(arguments), types_.basic(TypeKind::Int))}});
    }
    Candidates candidates = type->is(TypeKind::Class) ? classes_.methods_of(type, constructor_name) : Candidates();
    const CallSite site = call_site(to_string(type), place, arguments, candidates);
    if (!type->is(TypeKind::Class)) {
        return type->is_primitive() ? fail(place, messages::cannot_instantiate, site.name, "is a primitive")
                                    : make_.error(place);
    }
    if (const ClassInfo& info = classes_.info(type); info.flags.has(Flags::Abstract)) {
        return fail(place, messages::cannot_instantiate, site.name,
                    info.is_interface() ? "is an interface" : "is abstract");
    }
    std::erase_if(candidates,
                  [](const Inherited<Method>& candidate) { return !candidate.member->flags.has(Flags::Public); });
    if (candidates.empty()) {
        return fail(place, messages::cannot_instantiate, site.name, "has no public constructor");
    }
    const std::optional<Choice> choice = choose(site, std::move(candidates), type);
    return choice ? make_.call(ExprKind::New, type, *choice, nullptr, site.arguments, place) : make_.error(place);
}

} // namespace quadc::nullcat
