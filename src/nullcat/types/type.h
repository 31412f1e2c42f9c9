// The types of NullCat and of the Java classes that it uses. Each type exists once, so types are equal if their
// addresses are. A class is named as in a class file: "java/util/Map$Entry".
#pragma once

#include <cstdint>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace quadc::nullcat {

enum class TypeKind : std::uint8_t {
    // The primitives, with the numbers in the order in which they widen.
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,

    Void,
    Null,
    Error, ///< of an expression whose fault has been reported; it fits everywhere, so that one fault is one message
    Class,
    Array,

    // These three stand only in the signatures of Java's members, never in the type of an expression.
    Variable,
    Extends,
    Super,

    /// A type argument that nothing has settled, as in a raw type, `Class<?>` or `List.of()`. It matches any other
    /// type argument, and is read as its bound.
    Open,
};

struct Type;
using TypeRef = const Type*;
using Types = std::vector<TypeRef>;

struct Type {
    TypeKind kind;
    std::string name{};        ///< of a class or a variable
    TypeRef element = nullptr; ///< of an array; or the bound of a wildcard or an open argument
    Types arguments{};         ///< of a generic class; none if it is used raw
    std::size_t size = 1;      ///< its parts, counted as if it were written out

    bool is(TypeKind other) const { return kind == other; }
    bool is_class(std::string_view other) const { return kind == TypeKind::Class && name == other; }
    bool is_primitive() const { return kind <= TypeKind::Double; }
    bool is_numeric() const { return is_primitive() && kind != TypeKind::Boolean; }
    bool is_reference() const { return kind == TypeKind::Class || kind == TypeKind::Array || kind == TypeKind::Null; }

    /// The words that a value takes among the JVM's locals or on its stack.
    int slots() const { return is(TypeKind::Void) ? 0 : is(TypeKind::Long) || is(TypeKind::Double) ? 2 : 1; }
    int dimensions() const { return is(TypeKind::Array) ? 1 + element->dimensions() : 0; }

    bool operator==(const Type&) const = default;
};

/// The JVM's limit on an array type.
constexpr int max_dimensions = 255;

constexpr std::string_view object_class = "java/lang/Object";
constexpr std::string_view string_class = "java/lang/String";

struct Primitive {
    TypeKind kind;
    std::string_view name;
    char descriptor;
    std::string_view box;
    std::string_view unboxing_method;
    std::uint8_t array_code; ///< the operand of `newarray`
};

/// In the order of TypeKind.
inline constexpr Primitive primitives[] = {
    {TypeKind::Boolean, "Boolean", 'Z', "java/lang/Boolean", "booleanValue", 4},
    {TypeKind::Byte, "Byte", 'B', "java/lang/Byte", "byteValue", 8},
    {TypeKind::Short, "Short", 'S', "java/lang/Short", "shortValue", 9},
    {TypeKind::Char, "Char", 'C', "java/lang/Character", "charValue", 5},
    {TypeKind::Int, "Int", 'I', "java/lang/Integer", "intValue", 10},
    {TypeKind::Long, "Long", 'J', "java/lang/Long", "longValue", 11},
    {TypeKind::Float, "Float", 'F', "java/lang/Float", "floatValue", 6},
    {TypeKind::Double, "Double", 'D', "java/lang/Double", "doubleValue", 7},
};

inline const Primitive& primitive_of(TypeRef type) {
    return primitives[static_cast<std::size_t>(type->kind)];
}

/// What a type variable stands for. The first binding of a name counts.
struct Binding {
    std::string_view variable;
    TypeRef type;
};
using Bindings = std::vector<Binding>;

/// Makes and owns types.
class TypeTable {
public:
    TypeTable();
    TypeTable(const TypeTable&) = delete;
    TypeTable& operator=(const TypeTable&) = delete;

    /// A primitive, Void, Null or Error.
    TypeRef basic(TypeKind kind) const { return basic_[static_cast<std::size_t>(kind)]; }
    TypeRef object() const { return object_; }
    TypeRef string() const { return string_; }
    TypeRef class_type(std::string_view name, Types arguments = {});
    TypeRef variable(std::string_view name);
    TypeRef array_of(TypeRef element) { return around(TypeKind::Array, element); }

    /// An array, a wildcard or an open argument.
    TypeRef around(TypeKind kind, TypeRef element);

    /// A primitive's class, and the reverse. Any other type is returned as it is.
    TypeRef boxed(TypeRef type);
    TypeRef unboxed(TypeRef type) const;

    /// The type as the JVM sees it. A variable becomes Object: substitute its bound first where that matters.
    TypeRef erasure(TypeRef type);
    Types erasures(std::span<const TypeRef> types);

    /// Replaces variables. One with no binding is left open.
    TypeRef substitute(TypeRef pattern, const Bindings& bindings);

    /// Replaces each wildcard by its bound, which gives a type that an expression can have.
    TypeRef without_wildcards(TypeRef type);

private:
    struct Hash {
        std::size_t operator()(const Type& type) const;
    };

    TypeRef intern(Type type);
    TypeRef substitute_argument(TypeRef pattern, const Bindings& bindings);

    std::unordered_set<Type, Hash> types_;
    std::unordered_map<std::string_view, TypeRef> raw_classes_;
    Types basic_;
    TypeRef object_;
    TypeRef string_;
};

/// The type as a NullCat programmer writes it: "Map.Entry<String, Integer>".
std::string to_string(TypeRef type);
std::string to_string(std::span<const TypeRef> types);

/// "java.util.Map.Entry" for "java/util/Map$Entry", and "Map.Entry".
std::string dotted(std::string_view class_name);
std::string simple_name(std::string_view class_name);

/// The type in a class file's notation, without and with its type arguments (JVMS 4.3 and 4.7.9.1).
std::string descriptor(TypeRef type);
std::string descriptor(std::span<const TypeRef> parameters, TypeRef result);
std::string signature(TypeRef type);

} // namespace quadc::nullcat
