// Compiles programs in the two test languages.
#pragma once

#include "trees.h"

namespace quadc::testing {

/// The text follows `program test;`.
TestProgram pascal_program(const std::string& text);

/// A dialect with SysY's rules and library, for a test to change.
lang::Dialect c_dialect();
TestProgram c_program(const std::string& text, const lang::Dialect& dialect = c_dialect());

/// What the program gives at -O0, at -O2, under the run-time checks and after its quadruples have been printed and read
/// back. All four must agree.
std::string result_of(const TestProgram& program, const std::string& input = "");

} // namespace quadc::testing
