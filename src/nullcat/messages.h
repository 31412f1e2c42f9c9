// Every diagnostic of the NullCat compiler.
#pragma once

#include "support/diagnostics.h"

namespace quadc::nullcat::messages {

// Tokens and syntax
inline constexpr Message stray{"unexpected {}"};
inline constexpr Message unclosed_comment{"this comment has no closing '*/'"};
inline constexpr Message unclosed_quote{"this {} has no partner on its line"};
inline constexpr Message malformed_number{"'{}' is not a number; numbers look like 7, 7L, 7.0 and 7.0e3"};
inline constexpr Message unexpected{"expected {}, but found {}"};
inline constexpr Message opened_here{"this '{}' is still open"};
inline constexpr Message brace_on_next_line{"the '{{' must be on this line, since a line break ends a statement"};
inline constexpr Message chained_comparison{"comparisons do not chain; join two with '&&', or add parentheses"};
inline constexpr Message no_compound_assignment{"NullCat has no '+=', '++' or the like; write 'x = x + 1'"};
inline constexpr Message foreign_word{"NullCat has no '{}'; {}"};
inline constexpr Message type_before_name{"a variable is declared as 'var name: Type = value', or with 'val'"};
inline constexpr Message counting_for{"a counting loop is written 'for (i in 0..n)'"};
inline constexpr Message empty_println{"an empty line is printed by 'println' alone, without '()'"};
inline constexpr Message empty_array{"an empty array is written 'new Array<Type>(0)'"};
inline constexpr Message empty_type_arguments{"state the type arguments, as in 'new ArrayList<String>()'"};
inline constexpr Message missing_new{"to make an object, write 'new' before its type"};
inline constexpr Message operator_after_type{"put the 'as' or 'is' before this in parentheses"};
inline constexpr Message array_brackets{"an array's type is written 'Array<Type>', and 'new Array<Type>(n)' makes one"};
inline constexpr Message cast_in_parentheses{"a cast is written 'value as Type'"};
inline constexpr Message assignment_as_value{"an assignment is a statement, and has no value; '==' compares"};
inline constexpr Message no_lambdas{"NullCat has no lambdas; declare a class that implements the interface"};
inline constexpr Message result_after_arrow{"a function's result type follows a ':'"};
inline constexpr Message untyped_parameter{"a parameter is written 'name: Type'"};
inline constexpr Message named_constructor{
    "a method begins with 'fn', and a constructor is a member with no name, as in '(size: Int) {{ }}'"};
inline constexpr Message statement_at_top{"a statement must be inside a function, such as 'fn main() {{ }}'"};
inline constexpr Message declaration_in_body{"this cannot be declared inside a function; is a '}}' missing above?"};
inline constexpr Message nested_too_deeply{"this nests more than {} levels deep"};

// Literals
inline constexpr Message int_out_of_range{"this number is too large for an Int; a Long is written with a final 'L'"};
inline constexpr Message out_of_range{"this number is outside the range of a {}"};
inline constexpr Message unknown_escape{"unknown escape '{}'"};
inline constexpr Message not_utf8{"this literal is not UTF-8; save the file as UTF-8"};
inline constexpr Message not_one_character{"a Char holds exactly one UTF-16 unit; a string takes double quotes"};
inline constexpr Message string_too_long{"this string is longer than the JVM's limit of 65,535 bytes"};

// Names and types
inline constexpr Message unknown_name{"'{}' is not declared{}"};
inline constexpr Message unknown_class{"there is no class '{}'{}"};
inline constexpr Message unknown_package{"there is no package '{}'{}"};
inline constexpr Message members_by_using{"'{0}' is a class, and 'using' cannot name its members; write 'using {0}'"};
inline constexpr Message unknown_function{"there is no function '{}'{}"};
inline constexpr Message unknown_member{"{} has no {} '{}'{}"};
inline constexpr Message ambiguous_class{"'{}' could be {} or {}; choose one with a 'using' of its own"};
inline constexpr Message conflicting_using{"'{}' already means {}"};
inline constexpr Message class_not_public{"the class {} is not public"};
inline constexpr Message class_not_exported{"the class {} is internal to the JDK"};
inline constexpr Message type_argument_count{"{} takes {}, not {}"};
inline constexpr Message outside_bound{"{} needs a type argument that inherits from {}, and {} does not"};
inline constexpr Message too_many_dimensions{"an array can have at most {} dimensions"};
inline constexpr Message class_as_value{"'{}' is a class, not a value"};

// Declarations
inline constexpr Message redeclared{"'{}' is already declared{}"};
inline constexpr Message declared_here{"it is declared here"};
inline constexpr Message reserved_class_name{"'{}' is a built-in type"};
inline constexpr Message file_class_taken{
    "this file's functions and variables go into a class named '{}', but {} has one already; rename the file"};
inline constexpr Message too_many_parameters{"the JVM allows at most 255 parameters, a Long or Double counting as two"};
inline constexpr Message bad_supertype{"cannot inherit from {}, which is {}"};
inline constexpr Message second_superclass{"only one supertype may be a class, and {} is one already"};
inline constexpr Message listed_twice{"{} is listed twice"};
inline constexpr Message cyclic_inheritance{"'{}' inherits from itself"};
inline constexpr Message inherits_too_deeply{"'{}' has more than {} superclasses"};
inline constexpr Message cannot_override{"'{}' cannot override the {} method of {}"};
inline constexpr Message override_result{"'{}' must return {}, as it does in {}, but returns {}"};
inline constexpr Message overrides_nothing{"'{}' is marked '@Override', but no supertype has such a method"};
inline constexpr Message narrow_equals{"'==' and Java's collections will not call this; they call 'equals(Object)'"};
inline constexpr Message missing_method{"'{}' does not define '{}', which {} requires; calling it will fail"};
inline constexpr Message cyclic_inference{"the type of '{}' depends on itself; state it"};
inline constexpr Message inference_too_deep{"the type of '{}' depends on too long a chain of others; state it"};
inline constexpr Message null_needs_type{"'null' does not say what type this has; state the type"};
inline constexpr Message read_before_initialised{"'{}' gets its value further down, and is still zero or null here"};

// Annotations and the entry point
inline constexpr Message not_an_annotation{"{} is not an annotation"};
inline constexpr Message bad_element_type{"an annotation can hold primitives, strings and arrays of them, not {}"};
inline constexpr Message reserved_element{"an annotation's element cannot be named '{}', which is a method of Object"};
inline constexpr Message unnamed_element{"say which element of {} this is, as in 'name = value'"};
inline constexpr Message repeated_element{"'{}' already has a value"};
inline constexpr Message missing_element{"{} needs a value for '{}'"};
inline constexpr Message misplaced_main{"'@main' takes no arguments, and marks a function outside any class"};
inline constexpr Message second_main{"only one function may be marked '@main'"};
inline constexpr Message bad_main{"the entry point must take nothing, an Array<String> or a List<String>"};

// Expressions
inline constexpr Message wrong_type{"expected {}, but this is {}{}"};
inline constexpr Message no_value{"this call returns nothing, so it has no value"};
inline constexpr Message bad_operand{"'{}' cannot be applied to {}"};
inline constexpr Message bad_operands{"'{}' cannot be applied to {} and {}"};
inline constexpr Message impossible_cast{"{} cannot be converted to {}"};
inline constexpr Message never_instance{"this test is always false: no {} is a {}"};
inline constexpr Message never_equal{"{} and {} are never equal, unless both are null"};
inline constexpr Message not_an_array{"only an array can be indexed, and this is {}{}"};
inline constexpr Message no_this{"there is no '{}' {}"};
inline constexpr Message needs_object{"'{}' belongs to an object of {}, and there is none here"};
inline constexpr Message is_protected{"'{}' is protected in {}"};
inline constexpr Message no_overload{"no '{}' takes ({}); the candidates are:{}"};
inline constexpr Message ambiguous_call{"the call of '{}' with ({}) is ambiguous between:{}"};
inline constexpr Message cannot_instantiate{"cannot make an object of {}, which {}"};
inline constexpr Message array_needs_size{"a new array takes one argument, its length"};
inline constexpr Message signature_polymorphic{
    "NullCat cannot call {}.{}, which Java compiles by a rule of its own; use a MethodHandle's invokeWithArguments"};
inline constexpr Message abstract_super_call{"'{}' is abstract in {}, so there is nothing to call"};
inline constexpr Message builtin_arguments{"'{}' takes {}"};

// Statements
inline constexpr Message not_assignable{"only a variable, a field or an array's element can be assigned"};
inline constexpr Message assignment_to_val{"'{}' cannot be assigned, since it is {}"};
inline constexpr Message self_assignment{"this assigns '{0}' to itself; a field of that name is 'this.{0}'"};
inline constexpr Message not_iterable{"'for' needs an array, an Iterable or a range, but this is {}{}"};
inline constexpr Message unused_value{"this value is computed, but not used"};
inline constexpr Message bad_range{"the ends of a range must be whole numbers, but this is {}"};
inline constexpr Message outside_loop{"'{}' is not inside a loop"};
inline constexpr Message return_needs_value{"this function must return {}"};
inline constexpr Message return_has_value{"this returns a value, but no result type is declared"};
inline constexpr Message missing_return{"'{}' can reach its end without returning {}"};
inline constexpr Message misplaced_super{"'super(...)' can only be the first statement of a constructor"};
inline constexpr Message needs_super_call{"{} has no constructor without parameters; begin one with 'super(...)'"};

// The JVM's limits
inline constexpr Message method_too_large{"{} needs more than the JVM's limit of 65,535 bytes of code; split it"};
inline constexpr Message class_too_large{"the class '{}' is too large for the JVM: it {}; split it"};

} // namespace quadc::nullcat::messages
