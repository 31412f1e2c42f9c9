// A file's name tells its kind. An earlier output may always be replaced, so a command can be run again.
#include "cli/overwrite.h"

#include "lang/dialect.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

namespace quadc::cli {
namespace {

namespace fs = std::filesystem;

struct FileKind {
    std::string_view description;
    std::string_view names; ///< suffixes and whole names, in lower case
};

/// What people write by hand, besides programs in quadc's own languages.
constexpr std::array<FileKind, 6> other_source_kinds{{
    {"assembly code", ".s .asm .mm .tm .ll"},
    {"a grammar", ".y .yy .yacc .ypp .yxx .bnf"},
    {"a scanner", ".l .lex .flex .lpp"},
    {"a program's input", ".in in.txt"},
    {"a shell script", ".sh .bash .zsh"},
    {"source code", ".h .hh .hpp .cc .cpp .cxx .def .cs .java .kt .scala .py .rb .rs .go .js .ts .ml .hs .g4 "
                    ".mk .cmake makefile gnumakefile cmakelists.txt"},
}};

/// Empty for a name that is no source file's.
std::string source_kind(const fs::path& file) {
    std::string name = lower_case(file.filename().string());
    const std::string suffix = name.substr(std::min(name.rfind('.'), name.size()));
    for (const FileKind& kind : other_source_kinds) {
        if (is_listed(kind.names, suffix) || is_listed(kind.names, name)) {
            return std::string(kind.description);
        }
    }
    // Of the .txt files, only the course's testfile.txt and testfile7.txt are programs. The rest are its answers.
    std::erase_if(name, is_digit);
    const lang::Dialect* dialect = syntax::dialect_for_suffix(suffix);
    const bool is_program = dialect != nullptr && (suffix != ".txt" || name == "testfile.txt");
    return is_program ? fmt::format("a {} program", dialect->name) : "";
}

bool is_intermediate_code(const fs::path& suffix) {
    const lang::Dialect* dialect = syntax::dialect_for_suffix(suffix.string());
    return dialect != nullptr && syntax::language_of(*dialect).is_code();
}

/// Nothing unless it is a regular file: a terminal, a pipe or a device loses nothing when it is written.
std::optional<std::pair<std::uint64_t, std::uint64_t>> file_identity(const fs::path& path) {
    struct stat status {};
    if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return std::pair<std::uint64_t, std::uint64_t>(status.st_dev, status.st_ino);
}

} // namespace

Option force_option() {
    return {"force", "", "write an output even if it replaces an input, a source file or a different test"};
}

Option output_file_option() {
    return {"output,o", "FILE", "write to this file instead of standard output"};
}

OverwriteGuard::OverwriteGuard(const Arguments& arguments, std::initializer_list<std::string_view> input_options)
    : arguments_(arguments) {
    std::vector<std::string> files = arguments.operands;
    for (const std::string_view option : input_options) {
        std::ranges::copy(arguments.values(option), std::back_inserter(files));
    }
    for (const std::string& file : files) {
        if (const auto identity = file_identity(file)) {
            inputs_.insert(*identity);
        }
    }
}

void OverwriteGuard::add_input(const fs::path& path) {
    if (const auto identity = file_identity(path)) {
        inputs_.insert(*identity);
        return;
    }
    std::error_code error; // whoever reads the input reports it
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied, error), end;
         entry != end; entry.increment(error)) {
        if (const auto identity = file_identity(entry->path())) {
            inputs_.insert(*identity);
        }
    }
}

bool OverwriteGuard::is_input(const fs::path& path) const {
    if (path == "-") {
        return false;
    }
    const auto identity = file_identity(path);
    return identity && inputs_.contains(*identity);
}

void OverwriteGuard::check(const fs::path& output, const fs::path& usual_name) {
    std::error_code ignored;
    const bool exists = fs::exists(output, ignored);
    if (output == "-" || (exists && !file_identity(output))) {
        return;
    }
    if (is_input(output)) {
        refuse(output, "an input of this command");
    }
    const fs::path resolved = fs::weakly_canonical(fs::absolute(output), ignored);
    if (!resolved.empty() && !outputs_.insert(resolved).second) {
        refuse(output, "another output of this command");
    }
    // An empty file has nothing to lose, and a script may have made it with mktemp.
    if (exists && !fs::is_empty(output, ignored)) {
        for (const std::string& kind : {source_kind(output), source_kind(resolved)}) {
            // A script that tries each target may give every result the same name, such as out.s.
            const bool is_code_again = kind == source_kind(".s") && is_intermediate_code(usual_name);
            if (!kind.empty() && kind != source_kind(usual_name) && !is_code_again) {
                refuse(output, fmt::format("{}, with another kind of file", kind));
            }
        }
    }
}

void OverwriteGuard::check_test(const fs::path& output, std::string_view contents) const {
    if (file_identity(output) && read_file(output, contents.size() + 1) != contents) {
        refuse(output, "part of a different test");
    }
}

void OverwriteGuard::check_new(const fs::path& output) const {
    if (fs::exists(fs::symlink_status(output))) {
        refuse(output, "already there");
    }
}

fs::path OverwriteGuard::output(std::string_view option, const fs::path& usual_name) {
    fs::path file = arguments_.value(option, "-");
    if (file.has_parent_path() && !fs::is_directory(file.parent_path())) {
        throw UsageError(fmt::format("cannot write {}: there is no such folder", file.string()));
    }
    if (file != "-" && fs::is_directory(file)) {
        throw UsageError(fmt::format("cannot write {}: it is a folder", file.string()));
    }
    check(file, usual_name);
    return file;
}

void OverwriteGuard::refuse(const fs::path& output, std::string_view reason) const {
    if (!arguments_.has("force")) {
        throw UsageError(fmt::format("this would replace {}, which is {}; write elsewhere, or add --force",
                                     output.string(), reason));
    }
}

} // namespace quadc::cli
