// Reads what a compiler needs from a class file: its supertypes, and the members that other packages may use.
#pragma once

#include "nullcat/types/class_info.h"

namespace quadc::nullcat {

/// Takes any bytes. Throws InputError, saying what is wrong, if they are not a class file.
std::unique_ptr<ClassInfo> read_class_file(std::string_view bytes, TypeTable& types);

} // namespace quadc::nullcat
