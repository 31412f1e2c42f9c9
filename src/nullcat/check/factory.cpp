// Builds bound nodes, with Java's widening and boxing made explicit.
#include "nullcat/check/factory.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::nullcat {

std::string text_descriptor(TypeRef type) {
    if (type->is(TypeKind::Byte) || type->is(TypeKind::Short)) {
        return "I";
    }
    return type->is_primitive() || type->is_class(string_class) ? descriptor(type) : "Ljava/lang/Object;";
}

const Expr* Factory::integer(TypeKind kind, std::int64_t value, Range range) {
    return expr({.kind = ExprKind::Constant, .type = types_.basic(kind), .range = range, .integer = value});
}

const Expr* Factory::real(TypeKind kind, double value, Range range) {
    return expr({.kind = ExprKind::Constant, .type = types_.basic(kind), .range = range, .real = value});
}

const Expr* Factory::string(std::u16string text, Range range) {
    const std::u16string_view kept = strings_.emplace_back(std::move(text));
    return expr({.kind = ExprKind::Constant, .type = types_.string(), .range = range, .text = kept});
}

const Expr* Factory::zero(TypeRef type, Range range) {
    return expr({ExprKind::Constant, type->is_primitive() ? type : types_.basic(TypeKind::Null), range});
}

const Expr* Factory::read(const Local* variable, Range range) {
    return expr({.kind = ExprKind::Local, .type = variable->type, .range = range, .local = variable});
}

const Expr* Factory::test(ExprKind kind, Range range, Exprs operands) {
    return expr({kind, types_.basic(TypeKind::Boolean), range, std::move(operands)});
}

const Expr* Factory::arithmetic(Operation operation, const Expr* left, const Expr* right, Range range) {
    const TypeKind kind = left->type->kind;
    const bool is_whole = kind == TypeKind::Int || kind == TypeKind::Long;
    if (!is_whole || !left->is_constant(kind) || !right->is_constant(kind) || operation > Operation::Multiply) {
        return expr({ExprKind::Arithmetic, left->type, range, {left, right}, operation});
    }
    const auto a = static_cast<std::uint64_t>(left->integer);
    const auto b = static_cast<std::uint64_t>(right->integer);
    const std::uint64_t bits = operation == Operation::Add ? a + b : operation == Operation::Subtract ? a - b : a * b;
    return integer(kind, kind == TypeKind::Int ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits),
                   range);
}

const Expr* Factory::compare(Operation operation, const Expr* left, const Expr* right, Range range) {
    return expr({ExprKind::Compare, types_.basic(TypeKind::Boolean), range, {left, right}, operation});
}

const Expr* Factory::convert(const Expr* value, TypeRef type) {
    if (value->type == type || value->failed() || type->is(TypeKind::Error)) {
        return value;
    }
    if (type->is_primitive()) {
        if (!types_.unboxed(value->type)->is_primitive()) {
            value = expr({ExprKind::Cast, types_.boxed(type), value->range, {value}});
        }
        return convert_number(unbox(value), type);
    }
    value = box(value);
    return classes_.is_erased_subtype(value->type, type) ? value : expr({ExprKind::Cast, type, value->range, {value}});
}

const Expr* Factory::convert_number(const Expr* value, TypeRef type) {
    if (value->type == type) {
        return value;
    }
    const bool is_whole_constant = value->is_constant(TypeKind::Int) || value->is_constant(TypeKind::Char);
    if (is_whole_constant && (type->is(TypeKind::Int) || type->is(TypeKind::Long))) {
        return integer(type->kind, value->integer, value->range);
    }
    if (is_whole_constant && type->is(TypeKind::Double)) {
        return real(type->kind, static_cast<double>(value->integer), value->range);
    }
    return expr({ExprKind::Convert, type, value->range, {value}});
}

const Expr* Factory::box(const Expr* value) {
    if (!value->type->is_primitive()) {
        return value;
    }
    const TypeRef boxed = types_.boxed(value->type);
    return library_call(ExprKind::CallStatic, {boxed->name, "valueOf", descriptor({&value->type, 1}, boxed)}, boxed,
                        {value}, value->range);
}

const Expr* Factory::unbox(const Expr* value) {
    if (value->type->is_primitive()) {
        return value;
    }
    const TypeRef primitive = types_.unboxed(value->type);
    MemberRef method{value->type->name, std::string(primitive_of(primitive).unboxing_method),
                     descriptor({}, primitive)};
    return library_call(ExprKind::CallVirtual, std::move(method), primitive, {value}, value->range);
}

const Expr* Factory::narrowed(Expr* value, TypeRef type) {
    if (type->is_reference() && !classes_.is_erased_subtype(value->type, type)) {
        return expr({.kind = ExprKind::Cast,
                     .type = type,
                     .range = value->range,
                     .operands = {value},
                     .restores_erased_type = true,
                     .field = value->field});
    }
    value->type = type;
    return value;
}

Expr* Factory::field(TypeRef through, const Field& found, const Expr* object, Range range) {
    const MemberRef* member = shared({through->name, found.name, descriptor(found.erased_type)});
    return expr({.kind = ExprKind::Field,
                 .type = found.erased_type,
                 .range = range,
                 .operands = object != nullptr ? Exprs{object} : Exprs{},
                 .field = &found,
                 .member = member});
}

const Expr* Factory::call(ExprKind kind, TypeRef through, const Choice& choice, const Expr* receiver,
                          std::span<const Expr* const> arguments, Range range) {
    const Method& method = *choice.method;
    Exprs operands;
    operands.reserve(choice.parameters.size() + 1);
    if (receiver != nullptr) {
        operands.push_back(receiver);
    }
    for (std::size_t index = 0; index < choice.parameters.size(); ++index) {
        const TypeRef parameter = types_.erasure(choice.parameters[index]);
        const Expr* argument = nullptr;
        if (choice.gathers_arguments && index + 1 == choice.parameters.size()) {
            Expr* array = expr({ExprKind::ArrayOf, parameter, range});
            for (const Expr* element : arguments.subspan(index)) {
                array->operands.push_back(convert(element, parameter->element));
            }
            argument = array;
        } else {
            argument = convert(arguments[index], parameter);
        }
        operands.push_back(convert(argument, method.erased_parameters[index]));
    }

    // The instruction names the receiver's type, since the class that declares the method need not be public.
    const bool is_objects_own = method.owner->name == object_class && kind == ExprKind::CallVirtual;
    const ClassInfo& owner = is_objects_own ? *method.owner : classes_.info(through);
    Expr* made = expr({kind, kind == ExprKind::New ? through : method.erased_result, range, std::move(operands)});
    const MemberRef*& member = methods_[{&owner, &method}];
    if (member == nullptr) {
        member = shared({owner.name, method.name, method.descriptor(), owner.is_interface()});
    }
    made->member = member;
    return kind == ExprKind::New ? made : narrowed(made, choice.result);
}

const Expr* Factory::library_call(ExprKind kind, MemberRef member, TypeRef result, Exprs operands, Range range) {
    Expr* made = expr({kind, result, range, std::move(operands)});
    made->member = shared(std::move(member));
    return made;
}

const Expr* Factory::println(const Expr* value, Range range) {
    const TypeRef stream = types_.class_type("java/io/PrintStream");
    Exprs operands{library_call(ExprKind::Field, {"java/lang/System", "out", descriptor(stream)}, stream, {}, range)};
    std::string parameter;
    if (value != nullptr) {
        operands.push_back(value);
        const bool is_characters = value->type == types_.array_of(types_.basic(TypeKind::Char));
        parameter = is_characters ? descriptor(value->type) : text_descriptor(value->type);
    }
    return library_call(ExprKind::CallVirtual, {stream->name, "println", "(" + parameter + ")V"},
                        types_.basic(TypeKind::Void), std::move(operands), range);
}

const Expr* Factory::write_file(const Expr* path, const Expr* text, Range range) {
    const auto none = [&](std::string_view element) {
        return expr({ExprKind::ArrayOf, types_.array_of(types_.class_type(element)), range});
    };
    const TypeRef path_type = types_.class_type("java/nio/file/Path");
    const Expr* file =
        library_call(ExprKind::CallStatic,
                     {"java/nio/file/Paths", "get", "(Ljava/lang/String;[Ljava/lang/String;)Ljava/nio/file/Path;"},
                     path_type, {path, none(string_class)}, range);
    return library_call(
        ExprKind::CallStatic,
        {"java/nio/file/Files", "writeString",
         "(Ljava/nio/file/Path;Ljava/lang/CharSequence;[Ljava/nio/file/OpenOption;)Ljava/nio/file/Path;"},
        path_type, {file, text, none("java/nio/file/OpenOption")}, range);
}

const Stmt* Factory::declare(const Local* variable, const Expr* value, Range range) {
    return stmt({.kind = StmtKind::Declare, .range = range, .value = value, .local = variable});
}

const Stmt* Factory::assign(const Expr* target, const Expr* value, Range range) {
    return stmt({StmtKind::Assign, range, value, target});
}

const Stmt* Factory::leave(const Expr* value, Range range) {
    return stmt({.kind = StmtKind::Return, .range = range, .value = value, .can_complete = false});
}

const Stmt* Factory::block(Stmts parts, Range range) {
    const bool can_complete = std::ranges::all_of(parts, &Stmt::can_complete);
    return stmt({.kind = StmtKind::Block, .range = range, .parts = std::move(parts), .can_complete = can_complete});
}

} // namespace quadc::nullcat
