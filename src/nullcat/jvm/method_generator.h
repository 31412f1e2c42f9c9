// Turns the bound statements of a method into bytecode.
#pragma once

#include "nullcat/check/program.h"
#include "nullcat/jvm/code_buffer.h"

namespace quadc::nullcat {

/// The method must have a body, free of errors. Throws MethodTooLarge or ClassTooLarge.
Code generate_method(Program& program, const ClassDefinition& owner, const MethodDefinition& definition,
                     ConstantPool& pool, const Trace& trace);

} // namespace quadc::nullcat
