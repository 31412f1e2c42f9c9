// The checker. Metadata comes first: every class, then every signature, and only then the bodies, so that the files
// may refer to each other in any order.
#pragma once

#include "nullcat/check/program.h"

namespace quadc::nullcat {

/// Runs the passes below over files that parsed. Afterwards, unless a file has errors, every method has its body.
void check(Program& program, std::deque<SourceFile>& files);

void declare_classes(Program& program);
void declare_supertypes(Program& program);
void declare_members(Program& program);
void check_bodies(Program& program, ClassDefinition& definition);
void check_annotations(Program& program, ClassDefinition& definition);

/// Also adds the bridge methods that erasure makes necessary.
void check_overrides(Program& program, ClassDefinition& definition);

/// Also adds the JVM's `main`, where the entry point does not have that form already.
void choose_entry_point(Program& program);

/// Whether a Mark node is the built-in `@main`.
bool is_main_mark(const Tree& tree, NodeId mark);

} // namespace quadc::nullcat
