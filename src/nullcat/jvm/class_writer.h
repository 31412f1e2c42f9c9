// Writes class files of version 52 (JVMS 4), the first in which code may call an interface's static methods.
#pragma once

#include "nullcat/check/program.h"
#include "nullcat/jvm/code_buffer.h"

namespace quadc::nullcat {

struct ClassFile {
    const ClassDefinition* definition;
    ConstantPool pool{};
    std::vector<Code> code{}; ///< of each of the definition's methods; empty for one that has no body
    std::string bytes{};
};

/// The program must be free of errors. What is too large for the JVM is reported as an error of the class's file.
ClassFile write_class(Program& program, const ClassDefinition& definition, const Trace& backpatch_trace);

} // namespace quadc::nullcat
