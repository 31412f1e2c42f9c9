// Structs. Each field of a struct variable, however deeply nested, is a variable of its own that is only spelled in a
// special way. So every shape that works on variables and arrays works on fields too.
#pragma once

#include "judge/generate/writer.h"

namespace quadc::judge::generate {

/// Adds a few struct types to the program. A later one may have fields of an earlier one's type.
void define_structs(Context& context);

/// Declares a local struct, or an array of them, and gives every field a value.
void declare_struct(Writer& writer, const Record& record);

/// Makes a struct parameter, and returns its fields. Each is a reference, and a parameter in its own right.
std::vector<Variable*> struct_parameter(Context& context, const Record& record);

} // namespace quadc::judge::generate
