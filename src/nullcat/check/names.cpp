// What names mean in an expression. A dotted name is read from the left: in `java.lang.System.out.println()` the
// meaning goes from package to package, then to a class, and then to a value.
#include "nullcat/check/expression_checker.h"
#include "nullcat/messages.h"
#include "support/limits.h"
#include "support/text.h"

namespace quadc::nullcat {

const Expr* ExpressionChecker::postfix(NodeId node, TypeRef wanted) {
    const std::span<const NodeId> parts = tree_.list(node);
    const bool begins_with_name = tree_.kind(parts.front()) == NodeKind::Name;
    Meaning meaning = begins_with_name ? simple_name_meaning(parts.front()) : Meaning{value(parts.front())};
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const NodeId step = parts[index];
        if (meaning.value != nullptr) {
            file_.record_type(parts[index - 1], meaning.value->type);
            meaning.value = meaning.value->type->is(TypeKind::Void) ? fail(meaning.value->range, messages::no_value)
                                                                    : meaning.value;
        }
        switch (tree_.kind(step)) {
        case NodeKind::Name: meaning = member_meaning(meaning, step); break;
        case NodeKind::Call: meaning = {member_call(meaning, step, step == parts.back() ? wanted : nullptr)}; break;
        default: meaning = {element(as_value(meaning), step)}; break;
        }
    }
    const Expr* result = as_value(meaning);
    file_.record_type(parts.back(), result->type);
    return result;
}

ExpressionChecker::Meaning ExpressionChecker::simple_name_meaning(NodeId name) {
    const std::string_view word = tree_.word(name);
    const Range range = tree_.range(name);
    if (const Local* local = locals_.find(word)) {
        return {make_.read(local, range)};
    }
    if (setting_ != Setting::TopLevel) {
        if (const std::optional<Inherited<Field>> field = classes_.field_of(class_.type, word)) {
            const bool has_object = setting_ == Setting::Object && !field->member->flags.has(Flags::Static);
            return {read_field(class_.type, *field, has_object ? self(range) : nullptr, range)};
        }
    }
    if (const auto variable = program_.variables.find(word); variable != program_.variables.end()) {
        return {read_field(types_.class_type(variable->second->owner->name), {variable->second, {}}, nullptr, range)};
    }
    if (const TypeRef type = file_.find_class(word, range)) {
        return class_meaning(type, range);
    }
    if (const Primitive* primitive = find_primitive(word)) {
        return class_meaning(types_.class_type(primitive->box), range); // as in `Int.MAX_VALUE`
    }
    return {.package = std::string(word), .range = range};
}

ExpressionChecker::Meaning ExpressionChecker::class_meaning(TypeRef type, Range range) {
    return type->is(TypeKind::Error) ? Meaning{make_.error(range)} : Meaning{.type = type, .range = range};
}

ExpressionChecker::Meaning ExpressionChecker::member_meaning(const Meaning& left, NodeId name) {
    if (left.value != nullptr) {
        return {field_of_value(left.value, name)};
    }
    const std::string_view word = tree_.word(name);
    const Range range{left.range.begin, tree_.range(name).end};
    if (left.type == nullptr) {
        if (const TypeRef type = file_.find_in_package(left.package, word, range)) {
            return class_meaning(type, range);
        }
        const Meaning longer{.package = fmt::format("{}/{}", left.package, word), .range = range};
        return longer.package.size() > UINT16_MAX ? Meaning{as_value(longer)} : longer;
    }
    if (const std::optional<Inherited<Field>> field = classes_.field_of(left.type, word)) {
        return {read_field(left.type, *field, nullptr, tree_.range(name))};
    }
    const TypeRef nested = file_.find_nested(left.type, word, range);
    return nested != nullptr ? class_meaning(nested, range) : Meaning{unknown_member(left.type, name)};
}

const Expr* ExpressionChecker::as_value(const Meaning& meaning) {
    if (meaning.value != nullptr) {
        return meaning.value;
    }
    if (meaning.type != nullptr) {
        return fail(meaning.range, messages::class_as_value, to_string(meaning.type));
    }
    const std::string first = meaning.package.substr(0, meaning.package.find('/'));
    const bool is_qualified = first != meaning.package;
    if (is_qualified &&
        (first == "java" || first == "javax" || classes_.path().has_package(package_of(meaning.package)))) {
        return fail(meaning.range, messages::unknown_class, dotted(meaning.package),
                    file_.suggest_qualified(meaning.package));
    }
    const Range place{meaning.range.begin, meaning.range.begin + static_cast<Offset>(first.size())};
    if (file_.has_many_errors()) {
        return fail(place, messages::unknown_name, first, "");
    }
    if (program_.functions.contains(first)) {
        return fail(place, messages::unknown_name, first, "; to call the function, add parentheses");
    }
    std::vector<std::string_view> names = locals_.names();
    if (setting_ != Setting::TopLevel) {
        std::ranges::copy(member_names(class_.type, false), std::back_inserter(names));
    }
    std::ranges::copy(keys_of(program_.variables), std::back_inserter(names));
    return fail(place, messages::unknown_name, first, file_.suggest(first, std::move(names)));
}

const Expr* ExpressionChecker::field_of_value(const Expr* object, NodeId name) {
    const Range range = tree_.range(name);
    if (object->failed()) {
        return object;
    }
    if (object->type->is(TypeKind::Array) && tree_.word(name) == "length") {
        return make_.expr({ExprKind::Length, types_.basic(TypeKind::Int), range, {object}});
    }
    const std::optional<Inherited<Field>> field =
        object->type->is(TypeKind::Class) ? classes_.field_of(object->type, tree_.word(name)) : std::nullopt;
    if (!field) {
        return unknown_member(object->type, name);
    }
    if (field->member->flags.has(Flags::Static)) {
        const Expr* result = read_field(object->type, *field, nullptr, range);
        return make_.expr({ExprKind::Sequence, result->type, range, {object, result}});
    }
    return read_field(object->type, *field, object, range);
}

const Expr* ExpressionChecker::read_field(TypeRef through, const Inherited<Field>& found, const Expr* object,
                                          Range range) {
    const Field& field = *found.member;
    if (object == nullptr && !field.flags.has(Flags::Static)) {
        return fail(range, messages::needs_object, field.name, to_string(through));
    }
    if (!is_accessible(*field.owner, field.flags, through)) {
        return fail(range, messages::is_protected, field.name, simple_name(field.owner->name));
    }
    if (field.owner->is_from_source && (!settle_type(field, range) || field.type->is(TypeKind::Error))) {
        return make_.error(range);
    }
    if (initialised_field_ != nullptr && field.owner == class_.info &&
        (object == nullptr || object->kind == ExprKind::This)) {
        const NodeId declaration = program_.field_definitions.at(&field)->node;
        const bool is_initialised_alike =
            field.flags.has(Flags::Static) == initialised_field_->field->flags.has(Flags::Static);
        if (is_initialised_alike && declaration >= initialised_field_->node && tree_.parts<3>(declaration)[2]) {
            file_.diagnostics().warning(range, messages::read_before_initialised, field.name);
        }
    }
    const TypeRef type = types_.without_wildcards(types_.substitute(field.type, found.bindings));
    return make_.narrowed(make_.field(through, field, object, range), type);
}

/// Infers the type of a NullCat field that is used before its own turn has come.
bool ExpressionChecker::settle_type(const Field& field, Range use) {
    if (field.type != nullptr) {
        return true;
    }
    FieldDefinition& definition = *program_.field_definitions.at(&field);
    const bool is_cyclic = definition.progress == FieldDefinition::Progress::BeingChecked;
    if (is_cyclic || depth_ > limits::nesting) {
        fail(use, is_cyclic ? messages::cyclic_inference : messages::inference_too_deep, field.name);
        return false;
    }
    check_field(program_, definition, depth_);
    return true;
}

/// A protected member is for subclasses, and unless it is static only for their own objects (JLS 6.6.2).
bool ExpressionChecker::is_accessible(const ClassInfo& owner, Flags flags, TypeRef through) {
    return flags.has(Flags::Public) || (classes_.as_supertype(class_.type, owner.name) != nullptr &&
                                        (flags.has(Flags::Static) || classes_.is_subtype(through, class_.type)));
}

std::vector<std::string_view> ExpressionChecker::member_names(TypeRef type, bool of_methods) {
    if (!type->is(TypeKind::Class)) {
        return type->is(TypeKind::Array) && !of_methods ? std::vector<std::string_view>{"length"}
                                                        : std::vector<std::string_view>{};
    }
    std::vector<std::string_view> names;
    Types supertypes = classes_.supertypes(type);
    const Types skipped = classes_.skipped_superclasses(type);
    supertypes.insert(supertypes.begin() + 1, skipped.begin(), skipped.end());
    for (const TypeRef super : supertypes) {
        const ClassInfo& info = classes_.info(super);
        std::ranges::copy(of_methods ? keys_of(info.methods) : keys_of(info.fields), std::back_inserter(names));
    }
    std::erase(names, constructor_name);
    return names;
}

/// `name` is a Name for a field, or a Call or SuperCall for a method.
const Expr* ExpressionChecker::unknown_member(TypeRef type, NodeId name) {
    const std::string_view word = tree_.word(name);
    const bool is_method = tree_.kind(name) != NodeKind::Name;
    std::string advice;
    if (!file_.has_many_errors()) {
        if (std::ranges::count(member_names(type, !is_method), word) > 0) {
            advice = is_method ? "; it is a field, so drop the parentheses" : "; it is a method, so add parentheses";
        } else if (type->is(TypeKind::Array) && word == "size") {
            advice = "; use its field 'length'";
        } else if (word == "length" && std::ranges::count(member_names(type, true), "size") > 0) {
            advice = "; use 'size()'";
        } else {
            advice = did_you_mean(word, member_names(type, is_method));
        }
    }
    return fail(tree_.place(name), messages::unknown_member, to_string(type), is_method ? "method" : "field", word,
                advice);
}

} // namespace quadc::nullcat
