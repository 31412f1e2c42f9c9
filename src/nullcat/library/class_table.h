// The one table of classes, NullCat's and Java's alike, and what follows from how they inherit from each other.
#pragma once

#include "nullcat/library/ancestry.h"
#include "nullcat/library/class_path.h"

#include <unordered_map>

namespace quadc::nullcat {

/// A member as it is seen through some type: `add` of `List<String>` comes with E bound to String.
template <typename Member>
struct Inherited {
    const Member* member;
    Bindings bindings;
};

class ClassTable {
public:
    ClassTable(ClassPath& path, TypeTable& types) : path_(path), types_(types) {}

    ClassPath& path() { return path_; }
    TypeTable& types() { return types_; }

    /// Adds a class of the program being compiled. It hides any class of that name on the class path.
    ClassInfo& declare(const std::string& name);

    /// Null if there is no such class.
    const ClassInfo* find(const std::string& name);

    /// The class of a class type. Throws InputError if the class path lacks it.
    const ClassInfo& info(TypeRef type);

    /// The class type itself, its superclasses in order, and then its interfaces, each with its type arguments.
    /// A class of the program skips its superclasses in the program, which may be thousands: see `ancestry`.
    const Types& supertypes(TypeRef type);

    /// The superclasses that `supertypes` skips, in order. This takes time for each of them.
    Types skipped_superclasses(TypeRef type);

    /// Call once the program's classes have all their members, and before any question about subtypes or members.
    void index_ancestry(const Ancestry::Classes& classes) { ancestry_ = Ancestry(classes); }
    const Ancestry& ancestry() const { return ancestry_; }

    /// Call after changing a class's supertypes.
    void forget_supertypes() { supertypes_.clear(); }

    /// `List<String>` for `ArrayList<String>` and "java/util/List". Null if the type does not inherit from that class.
    TypeRef as_supertype(TypeRef type, std::string_view class_name);

    /// The class's type parameters with the type's arguments. Those of a raw type are open.
    Bindings bindings_of(TypeRef type);

    /// Among references only. Type arguments must agree, as in Java.
    bool is_subtype(TypeRef type, TypeRef super);
    bool is_erased_subtype(TypeRef type, TypeRef super) { return is_subtype(type, types_.erasure(super)); }

    /// Whether some object could have both reference types.
    bool may_overlap(TypeRef left, TypeRef right);

    /// The nearest class above two reference types, or else the one interface that they share, or else Object.
    TypeRef common_supertype(TypeRef left, TypeRef right);

    /// The methods of that name that a class type declares or inherits, without those that are overridden.
    /// The answer is remembered, so all members must have been declared.
    const std::vector<Inherited<Method>>& methods_of(TypeRef type, std::string_view name);
    std::optional<Inherited<Field>> field_of(TypeRef type, std::string_view name);

    /// A method's parameters after substitution and erasure. An override has the same as the method that it overrides.
    Types erased_parameters(const Inherited<Method>& method);

    /// Leaves each of the type parameters open, at its bound.
    Bindings open_bindings(std::span<const TypeParameter> parameters, const Bindings& outer = {});

private:
    /// `supertypes`, with those of the skipped superclasses that declare the name.
    Types supertypes_for(TypeRef type, std::string_view name);
    std::vector<Inherited<Method>> collect_methods(TypeRef type, std::string_view name);
    bool argument_fits(TypeRef argument, TypeRef wanted);
    bool arguments_fit(TypeRef type, TypeRef wanted);

    ClassPath& path_;
    TypeTable& types_;
    Ancestry ancestry_;
    std::unordered_map<std::string, std::unique_ptr<ClassInfo>> classes_; ///< null for a name that was sought in vain
    std::unordered_map<TypeRef, Types> supertypes_;
    std::unordered_map<TypeRef, std::map<std::string, std::vector<Inherited<Method>>, std::less<>>> methods_;
};

} // namespace quadc::nullcat
