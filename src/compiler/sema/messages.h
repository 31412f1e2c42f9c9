// Semantic errors. A letter is the error's code in the BUAA course.
#pragma once

#include "support/diagnostics.h"

namespace quadc::sema::messages {

// Names
inline constexpr Message redeclared{"'{}' is already declared in this scope; choose another name", 'b'};
inline constexpr Message undeclared{"'{}' is not declared{}", 'c'};
inline constexpr Message not_a_function{"'{}' is a {} here, so it cannot be called", 'c'};
inline constexpr Message function_as_value{"'{0}' is a function; to call it, write '{0}(...)'", 'c'};
inline constexpr Message no_such_helper{"the grammar calls the helper '{}', which grammar/prelude.sy does not define"};
inline constexpr Message stray_temporary{"the grammar uses a temporary outside the body of its build.with"};
inline constexpr Message declared_here{"'{}' is declared here"};
inline constexpr Message first_declared_here{"'{}' was first declared here"};
inline constexpr Message defined_later{"'{}' is defined here, but must come before its first use"};
inline constexpr Message instead_of_scanf{"; a number is read with 'x = {}();'"};
inline constexpr Message instead_of_getchar{"; a character is read with 'c = {}();'"};
inline constexpr Message instead_of_putchar{"; a character is written with '{}(c);'"};
inline constexpr Message printf_instead{"; text is written with 'printf'"};
inline constexpr Message absent_keyword{", and {} has no such keyword"};

// Values and operators
inline constexpr Message void_value{"this gives no value to use: its function is 'void'"};
inline constexpr Message array_value{"a single value is needed here, but this is an array, {}; add an index"};
inline constexpr Message string_value{"a string can only be the text to print, or the initialiser of a 'char' array"};
inline constexpr Message wrong_type{"{} is needed here, but this is {}"};
inline constexpr Message bad_test{"a test is needed here, but this is {}"};
inline constexpr Message needs_cast{"; {} converts nothing implicitly, so write a cast"};
inline constexpr Message not_a_test{"a test must be a comparison, such as 'x > 0', but this is {}"};
inline constexpr Message pointer_test{"a pointer cannot be a test; compare it with a null pointer"};
inline constexpr Message bad_operand{"'{}' cannot be applied to {}"};
inline constexpr Message bad_operands{"this operator cannot be applied to {} and {}"};
inline constexpr Message different_arms{"the two results of '?' must have one type, but these are {} and {}"};
inline constexpr Message bad_cast{"{} cannot be cast to {}"};
inline constexpr Message not_an_array{"this is {}, not an array, so it cannot be indexed"};
inline constexpr Message too_many_indices{"one index too many: this is already a single {}"};
inline constexpr Message bad_index{"an index must be an integer, but this is {}"};
inline constexpr Message assigns_constant{"'{}' is a constant, so it cannot be assigned", 'h'};
inline constexpr Message assigns_array{"a whole array cannot be assigned; assign its elements one by one"};
inline constexpr Message not_assignable{"only a variable or an element can be assigned"};
inline constexpr Message two_signs{"there is no operator '{}': these are two signs, and the statement changes nothing"};
inline constexpr Message no_address{"only a variable or an element has an address"};

// Calls
inline constexpr Message argument_count{"'{}' takes {}, but this call gives {}", 'd'};
inline constexpr Message argument_type{"argument {} of '{}' must be {}, but it is {}", 'e'};
inline constexpr Message constant_argument{"'{}' is constant, and cannot be passed to '{}', which could change it"};
inline constexpr Message reference_argument{"argument {} of '{}' is passed by reference, so it must be a variable"};
inline constexpr Message format_count{"this format prints {}, but is given {}", 'l'};
inline constexpr Message format_missing{"the first argument of '{}' must be a string in double quotes"};
inline constexpr Message format_unsupported{"a format cannot hold '{}'; it may hold %d, %c, %f, %.2f, %a and %%"};
inline constexpr Message format_type{"'{}' prints {}, but this is {}"};
inline constexpr Message format_float{"'{}' prints an integer, but this is a float; use '%f'"};

// Constants
inline constexpr Message not_constant{"{} must be known before the program runs, so it cannot {}"};
inline constexpr Message own_value{"'{}' is used in its own definition"};
inline constexpr Message constant_division{"this constant divides by zero"};
inline constexpr Message constant_overflow{"signed overflow: {} {} {} does not fit in {}"};
inline constexpr Message constant_index{"the index {} is outside an array of {}"};
inline constexpr Message constant_range{"{} is too large for {}"};

// Declarations
inline constexpr Message void_variable{"'{}' cannot be 'void'; only a function's result can"};
inline constexpr Message void_list{"an empty list of parameters is written '()'"};
inline constexpr Message bad_size{"an array's size must be an integer, but this is {}"};
inline constexpr Message small_size{"an array's size must be at least {}, but this is {}"};
inline constexpr Message huge_array{"'{}' is larger than the limit of {} GiB"};
inline constexpr Message list_for_scalar{"'{}' is not an array, so its value takes no braces"};
inline constexpr Message scalar_for_array{"'{}' is an array, so its values go in braces: {{1, 2}}"};
inline constexpr Message extra_braces{"no row of '{}' begins here, so this value takes no braces"};
inline constexpr Message extra_value{"too many values: there is room for {}"};
inline constexpr Message float_in_list{"an array of {} cannot be initialised with {}"};
inline constexpr Message long_string{"this string has {} characters, but there is room for {}"};
inline constexpr Message global_static{"'static' belongs inside a function; a global keeps its value anyway"};
inline constexpr Message nothing_to_infer{"'{}' takes its type from its value, so it needs a value and no size"};
inline constexpr Message no_initialiser_here{"'{}' is {}, so it cannot have a value here"};

// Types and records
inline constexpr Message not_a_type{"'{}' is not a type"};
inline constexpr Message type_as_value{"'{}' is a type, but a value is needed here"};
inline constexpr Message empty_bounds{"an array's upper bound cannot be less than its lower one, but these are {}..{}"};
inline constexpr Message bad_element{"an array's elements cannot be 'void'"};
inline constexpr Message bad_pointer{"a pointer cannot point to {}; use a reference parameter"};
inline constexpr Message not_a_record{"this is {}, not a record, so it has no field '{}'"};
inline constexpr Message no_such_field{"'{}' has no field '{}'{}"};
inline constexpr Message repeated_field{"this record has a field '{}' already"};
inline constexpr Message not_a_field{"a record can hold only plain variables"};
inline constexpr Message other_record{"these two records have different types, although each is called '{}'"};

// Functions and statements
inline constexpr Message no_main{"the program has no function '{0}'; it starts at 'int {0}()'"};
inline constexpr Message bad_main{"'{0}' must be 'int {0}()', with no parameters"};
inline constexpr Message unnamed_parameter{"this parameter needs a name"};
inline constexpr Message conflicting_types{"'{}' was declared before with other types"};
inline constexpr Message unlike_library{"'{}' is not defined here, and the library's function has other types"};
inline constexpr Message value_from_void{"'{}' is a 'void' function, so its 'return' takes no value", 'f'};
inline constexpr Message no_value_returned{"'{}' returns {}, so its 'return' needs a value"};
inline constexpr Message no_final_return{"in {} the last statement of '{}' must be a 'return'", 'g'};
inline constexpr Message outside_loop{"'{}' must be inside a loop", 'm'};
inline constexpr Message never_defined{"'{}' is declared here, but is never defined"};
inline constexpr Message repeated_case{"there is already a case for {}", 'n'};
inline constexpr Message repeated_default{"there is already a default case", 'n'};
inline constexpr Message first_case_here{"the first one is here"};
inline constexpr Message repeated_label{"there is already a label '{}'"};
inline constexpr Message unknown_label{"there is no label '{}' to go to"};

// What a dialect lacks. The first argument is its name.
inline constexpr Message no_comparison_here{"in {} '{}' can only stand in a condition, outside any parentheses"};
inline constexpr Message no_not_here{"in {} '!' can only stand in a condition"};
inline constexpr Message no_assignment_lists{"in {} each part of a 'for' takes only one assignment"};
inline constexpr Message no_declaration_lists{"in {} a declaration takes only one name"};
inline constexpr Message no_computed_sizes{"in {} an array's size must be a plain number"};
inline constexpr Message no_computed_globals{"in {} a global's value must be a plain number"};
inline constexpr Message no_array_initialisers{"in {} an array cannot have an initialiser"};
inline constexpr Message no_array_parameters{"in {} a parameter cannot be an array; pass a pointer"};
inline constexpr Message no_pointers{"{} has no pointers or casts"};
inline constexpr Message many_dimensions{"in {} an array has at most {}"};
inline constexpr Message short_list{"in {} a list must give all {} values; the rest are taken as 0"};
inline constexpr Message wrong_order{"in {} the globals come first, then the functions, and 'main' last"};

} // namespace quadc::sema::messages
