// What `--emit` shows of each stage.
#pragma once

#include "nullcat/jvm/class_writer.h"
#include "support/outline.h"

namespace quadc::nullcat {

/// The syntax tree of a checked file, with the types of its expressions and variables.
Outline syntax_outline(const SourceFile& file);

/// The classes of a checked file, with their members, parameters and locals. As text or JSON.
std::string print_symbols(const Program& program, const Source& source, Format format);

/// The class's bytecode, decoded from the bytes that were written, under the source lines that it came from.
std::string list_bytecode(TypeTable& types, const ClassFile& file);

} // namespace quadc::nullcat
