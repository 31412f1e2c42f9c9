// Runs NullCat's stages over all the files of a program.
#include "nullcat/compilation.h"

#include "nullcat/check/check.h"
#include "nullcat/syntax/parse.h"
#include "support/lists.h"

namespace quadc::nullcat {

Compilation::Compilation(std::vector<Source> sources) {
    for (Source& source : sources) {
        files_.push_back({std::move(source)});
    }
}

bool Compilation::has_errors() const {
    return std::ranges::any_of(files_, [](const SourceFile& file) { return file.diagnostics.has_errors(); });
}

bool Compilation::parse(const Trace& trace) {
    for (SourceFile& file : files_) {
        file.tree = nullcat::parse(file.source, file.diagnostics, {trace});
    }
    return !has_errors();
}

bool Compilation::check(const std::filesystem::path& jdk, std::span<const std::filesystem::path> class_path) {
    program_ = std::make_unique<Program>(jdk, class_path);
    nullcat::check(*program_, files_);
    return !has_errors();
}

bool Compilation::generate(const Trace& backpatch_trace) {
    classes_ = transformed(program_->definitions,
                           [&](const ClassDefinition& each) { return write_class(*program_, each, backpatch_trace); });
    return !has_errors();
}

} // namespace quadc::nullcat
