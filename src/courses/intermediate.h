// The courses' own kinds of intermediate code.
#pragma once

namespace quadc::courses {

/// Makes each kind known as a language and as a target. A program calls this once, before it compiles anything.
void add_intermediate_codes();

} // namespace quadc::courses
