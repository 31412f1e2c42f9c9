// The errors that a file of quadruples can have. The verifier words its own.
#pragma once

#include "support/diagnostics.h"

namespace quadc::ir::messages {

inline constexpr Message bad_syntax{"{}"};
inline constexpr Message broken_rule{"{}"};
inline constexpr Message unknown_operation{"'{}' is not an operation"};
inline constexpr Message defined_twice{"'{}' is defined twice"};
inline constexpr Message not_defined{"'{}' is not defined"};
inline constexpr Message never_assigned{"'{0}' is never assigned; if that is meant, declare it as 'var i32 {0}'"};
inline constexpr Message number_out_of_range{"{} is out of range"};
inline constexpr Message object_too_large{"'{}' is larger than the limit of 2 GiB"};
inline constexpr Message void_object{"an object's elements cannot be void"};
inline constexpr Message expected{"expected {} here"};
inline constexpr Message runs_off_the_end{"'{}' must end with a 'j' or a 'ret'"};
inline constexpr Message label_at_the_end{"a quadruple must follow the label '{}'"};
inline constexpr Message wrong_signature{"the library's '{}' has other parameters or another result"};

} // namespace quadc::ir::messages
