// Makes the marking scheme for a test that has no expected file. marking.h describes the format.
#pragma once

#include "courses/nju/errors.h"

namespace quadc::courses::nju {

/// The scheme for a program that has these errors in lab 1 or 2.
std::string marking_scheme(const std::vector<Error>& errors, const Source& source, int lab, Without without);

} // namespace quadc::courses::nju
