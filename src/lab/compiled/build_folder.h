// A temporary folder with the C code that Flex and Bison make of a user's files, and the means to compile it.
#pragma once

#include "lab/flex/flex_file.h"
#include "support/files.h"
#include "support/process.h"

#include <stdexcept>

namespace quadc::lab::grammar {

struct BuildRequest {
    std::filesystem::path scanner{};        ///< empty for a grammar that has its own yylex
    std::filesystem::path grammar{};        ///< empty if there is none
    std::vector<std::string> extra_words{}; ///< flags and source files for the compiler
};

enum class CLanguage : std::uint8_t { C, Cxx };

/// One step of a build failed. The text has the tool's messages, in terms of the user's files.
struct BuildError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class BuildFolder {
public:
    /// Runs Bison and Flex. Throws BuildError if Flex refuses the scanner.
    explicit BuildFolder(BuildRequest request);

    const BuildRequest& request() const { return request_; }
    const FlexFile& flex_file() const { return flex_file_; }
    std::filesystem::path path(std::string_view name) const { return folder_.path() / name; }

    static constexpr std::string_view scanner_code = "quadc-scanner.c";

    /// The parser's file. Throws BuildError, with Bison's messages, if Bison made none.
    const std::string& parser_code() const;
    bool has_parser() const { return !parser_code_.empty(); }

    /// The extra words that name source files.
    std::vector<std::string> extra_sources() const;

    /// Runs the compiler in the user's current folder, with the folders of the headers and the extra flags.
    ProcessResult run_compiler(CLanguage language, CommandLine words) const;

    /// The same, but it throws BuildError unless the compiler succeeds. Returns its standard output.
    std::string compile(CLanguage language, const CommandLine& words) const;

    /// Supplies the generated files under the names by which a file includes them, such as "y.tab.h".
    /// Returns whether the file includes the scanner's code.
    bool supply_includes(CLanguage language, std::string_view name) const;

private:
    void run_bison();
    void run_flex();
    void supply(const std::filesystem::path& name) const;
    std::string with_users_paths(std::string_view messages) const;

    BuildRequest request_;
    TemporaryDirectory folder_;
    FlexFile flex_file_;
    std::string parser_code_;
    std::string parser_header_;
    std::string bison_errors_;
};

/// The grammar whose header a scanner probably includes: the one with the same name, or the only one in its folder.
std::filesystem::path grammar_beside(const std::filesystem::path& scanner);

} // namespace quadc::lab::grammar
