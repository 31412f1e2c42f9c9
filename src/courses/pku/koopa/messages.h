// The diagnostics of the Koopa reader.
#pragma once

#include "support/diagnostics.h"

namespace quadc::courses::pku::koopa::messages {

// Syntax.
inline constexpr Message bad_token{"{}"};
inline constexpr Message unexpected{"expected {}, but found {}"};
inline constexpr Message value_after_ret{"what follows 'ret' on its line must be its value; start a new line here"};
inline constexpr Message too_deep{"this is nested more than {} levels deep"};
inline constexpr Message integer_too_large{"this number does not fit in 64 bits"};
inline constexpr Message bad_length{"an array must have at least one element"};
inline constexpr Message array_too_large{"this array is larger than the limit of {} GiB"};
inline constexpr Message empty_block{"the block {} is empty; it needs at least a 'br', a 'jump' or a 'ret'"};
inline constexpr Message unended_block{"the block {} does not end in 'br', 'jump' or 'ret'; nothing falls through"};
inline constexpr Message after_end{"the block {} has already ended, so this instruction needs a new label before it"};
inline constexpr Message ended_here{"it ends here"};

// Names.
inline constexpr Message defined_twice{"{} is defined twice"};
inline constexpr Message first_defined{"the other definition is here"};
inline constexpr Message declared_and_defined{
    "{} has both a 'decl' and a 'fun', which Koopa does not allow; put the 'fun' above its callers"};
inline constexpr Message named_like_global{"{} is already the name of a global variable"};
inline constexpr Message label_and_value{"{} names both a block and a value, which the course's LLVM step refuses"};
inline constexpr Message undefined_symbol{"{} is not defined"};
inline constexpr Message defined_below{"{} is used above its definition"};
inline constexpr Message defined_in_dropped_block{"{} is defined only in a block that cannot be reached"};
inline constexpr Message defined_here{"it is defined here"};
inline constexpr Message not_dominated{"{} is not defined on every path that leads here"};
inline constexpr Message function_as_value{"{} is a function, and not a value"};
inline constexpr Message not_a_function{"{} is a global variable, and not a function"};
inline constexpr Message undeclared_routine{"{} must be declared above its use, as 'decl {}{}'"};
inline constexpr Message undefined_label{"this function has no block {}"};

// The course's library.
inline constexpr Message library_name{"{} belongs to the course's library, so a program must not define it"};
inline constexpr Message library_type{"the course's library declares this as 'decl {}{}'"};
inline constexpr Message not_in_library{"{} is declared, but the course's library does not define it"};
inline constexpr Message bad_main{"the program starts at 'fun @main(): i32', so @main must have that type"};

// Types and the flow of control.
inline constexpr Message wrong_type{"{} has the type {}, but {} is needed here"};
inline constexpr Message not_a_pointer{"{} has the type {}, but a pointer is needed here"};
inline constexpr Message not_an_array{"'getelemptr' needs a pointer to an array, but {} has the type {}; use 'getptr'"};
inline constexpr Message list_for_scalar{"a list in braces cannot have the type {}"};
inline constexpr Message wrong_length{"this list has {}, but the type {} needs {}"};
inline constexpr Message too_few_arguments{"{} takes {}, but it is given {}"};
inline constexpr Message no_result_to_name{"{} has no result, so its call cannot be given a name"};
inline constexpr Message needs_value{"{} returns {}, so 'ret' needs a value on the same line"};
inline constexpr Message needs_no_value{"{} has no result, so 'ret' cannot have a value"};
inline constexpr Message jump_to_first{"nothing may jump to a function's first block"};
inline constexpr Message first_has_parameters{"a function's first block cannot have parameters"};
inline constexpr Message same_arms{"both arms go to {}, which has parameters"};
inline constexpr Message unreachable{"the block {} cannot be reached, so it is dropped{}"};

// What the course's tools accept by accident. These are warnings, and `run --check` makes them errors.
inline constexpr Message cut_integer{"this number does not fit in 32 bits, so it is cut to {}"};
inline constexpr Message surplus_arguments{"{} takes {}, so the rest are dropped"};
inline constexpr Message hidden_parameter{"the global variable {} hides this parameter; give it another name"};
inline constexpr Message alloc_not_dominating{"the 'alloc' of {} is not on every path that leads here"};
inline constexpr Message replaces_routine{"{} may replace a function that the course's library calls; rename it"};

} // namespace quadc::courses::pku::koopa::messages
