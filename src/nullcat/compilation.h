// NullCat's stages in order: sources to syntax trees, to a checked program, to class files. A stage returns whether
// it found no error, and may be run only after those before it have succeeded.
#pragma once

#include "nullcat/jvm/class_writer.h"

namespace quadc::nullcat {

class Compilation {
public:
    explicit Compilation(std::vector<Source> sources);

    bool parse(const Trace& trace = {});

    /// Throws InputError if the class path is damaged or incomplete, and UsageError if it cannot be read.
    bool check(const std::filesystem::path& jdk, std::span<const std::filesystem::path> class_path = {});

    bool generate(const Trace& backpatch_trace = {});

    std::deque<SourceFile>& files() { return files_; }
    Program& program() { return *program_; }
    const std::vector<ClassFile>& classes() const { return classes_; }
    bool has_errors() const;

private:
    std::deque<SourceFile> files_;
    std::unique_ptr<Program> program_;
    std::vector<ClassFile> classes_;
};

} // namespace quadc::nullcat
