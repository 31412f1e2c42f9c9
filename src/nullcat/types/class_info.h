// What the compiler knows of a class, whether it was read from a class file or declared in NullCat.
#pragma once

#include "nullcat/types/type.h"

#include <map>
#include <memory>
#include <optional>

namespace quadc::nullcat {

/// The access flags of a class or member, with their values in a class file (JVMS 4.1, 4.5 and 4.6).
struct Flags {
    enum Bit : std::uint16_t {
        Public = 0x0001,
        Protected = 0x0004,
        Static = 0x0008,
        Final = 0x0010,
        Super = 0x0020,
        Bridge = 0x0040,
        VariableArity = 0x0080,
        Native = 0x0100,
        Interface = 0x0200,
        Abstract = 0x0400,
        Synthetic = 0x1000,
        Annotation = 0x2000,
    };

    int bits = Public;

    bool has(Bit bit) const { return (bits & bit) != 0; }
};

constexpr std::string_view constructor_name = "<init>";
constexpr std::string_view class_initialiser_name = "<clinit>";

struct ClassInfo;

struct TypeParameter {
    std::string name;
    Types bounds{}; ///< at least one
};

struct Field {
    const ClassInfo* owner = nullptr;
    std::string name{};
    Flags flags{};
    TypeRef type = nullptr; ///< null until the type of a NullCat field has been inferred
    TypeRef erased_type = nullptr;
};

struct Method {
    const ClassInfo* owner = nullptr;
    std::string name{};
    Flags flags{};
    std::vector<TypeParameter> type_parameters{};
    Types parameters{};
    TypeRef result = nullptr;
    Types erased_parameters{}; ///< as the descriptor has them
    TypeRef erased_result = nullptr;
    bool has_default_value = false; ///< for an element of an annotation

    std::string descriptor() const { return nullcat::descriptor(erased_parameters, erased_result); }
};

/// Where a class that is a member of another belongs.
struct Nesting {
    std::string outer;
    std::string name;
    Flags flags;
};

/// Holds only the members that other packages may use. They point back to it, so it never moves.
struct ClassInfo {
    std::string name;
    Flags flags;
    bool is_sealed = false;
    bool is_from_source = false;
    std::optional<Nesting> nesting;
    std::vector<TypeParameter> type_parameters;
    TypeRef superclass = nullptr; ///< null for Object
    Types interfaces;
    std::map<std::string, Field, std::less<>> fields;
    std::multimap<std::string, Method, std::less<>> methods;
    std::vector<std::string> exports; ///< of a module-info: the packages that anyone may use

    bool is_interface() const { return flags.has(Flags::Interface); }
};

/// Whether each call of the method must have a descriptor of its own (JVM specification, section 2.9.3).
inline bool is_signature_polymorphic(const Method& method) {
    const std::string& owner = method.owner->name;
    return (owner == "java/lang/invoke/MethodHandle" || owner == "java/lang/invoke/VarHandle") &&
           method.flags.has(Flags::Native) && method.flags.has(Flags::VariableArity);
}

} // namespace quadc::nullcat
