// Packs class files into a jar.
#pragma once

#include "nullcat/jvm/class_writer.h"

namespace quadc::nullcat {

struct Manifest {
    std::string main_class;              ///< empty for a library
    std::vector<std::string> class_path; ///< relative to the jar's folder; a folder ends in '/'
};

/// The same classes and manifest give the same bytes.
std::string make_jar(std::span<const ClassFile> classes, const Manifest& manifest);

} // namespace quadc::nullcat
