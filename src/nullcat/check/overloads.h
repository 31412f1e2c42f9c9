// Chooses among overloads as Java does (JLS 15.12.2): by subtyping and widening, then with boxing, then with variable
// arity. The first of those phases in which any method applies decides, and there the most specific method wins.
#pragma once

#include "nullcat/check/bound.h"
#include "nullcat/library/class_table.h"

namespace quadc::nullcat {

/// Whether a value of one type is also one of another, at most by widening a number.
bool widens(ClassTable& classes, TypeRef from, TypeRef to);

/// The same, where boxing and unboxing may help.
bool is_assignable(ClassTable& classes, TypeRef from, TypeRef to);

/// The same for an assignment, where an Int constant may also become a Byte or a Short that can hold it.
bool is_assignable_value(ClassTable& classes, const Expr& value, TypeRef to);

/// A method with its type variables settled for one call.
struct Choice {
    const Method* method;
    Types parameters;
    TypeRef result;
    bool gathers_arguments = false; ///< the last arguments go into an array
};

/// The most specific of the methods that apply: one if the call is good, none or several if it is not.
/// `wanted`, unless it is null, is the type that the result should have, and guides the inference of type variables.
std::vector<Choice> choose_overload(ClassTable& classes, std::span<const Inherited<Method>> candidates,
                                    const Types& arguments, TypeRef wanted = nullptr);

/// For each of `count` arguments, the type that may guide it, or null. Arguments have guides only where their number
/// leaves one method that could be meant, so a guide never changes which is chosen.
Types wanted_arguments(ClassTable& classes, std::span<const Inherited<Method>> candidates, std::size_t count);

/// "add(Int, String): Boolean", as a message shows it.
std::string describe(TypeTable& types, const Inherited<Method>& method);

/// "Tally : Thread, Comparable<Tally>".
std::string describe(const ClassInfo& info);

} // namespace quadc::nullcat
