// The options that every command which compiles a program shares.
#pragma once

#include "cli/command.h"
#include "compiler/options.h"
#include "lab/language/load.h"
#include "lang/dialect.h"
#include "nullcat/driver.h"
#include "support/source.h"

#include <filesystem>

namespace quadc::cli {

/// --lang, --grammar, --target, -march, -O and --parser, followed by `more`.
std::vector<Option> with_compile_options(std::vector<Option> more);

/// --trace, --classpath and the options that choose and watch passes, followed by `more`.
std::vector<Option> with_watching_options(std::vector<Option> more);

/// Reads those options, and loads the grammar if one is named.
/// By default, the language follows from the file's suffix, and the target from the language.
/// Throws UsageError if the language is unknown, or does not compile for the target.
compiler::Options read_compile_options(const Arguments& arguments, const std::filesystem::path& file);

/// What -march names; the option must be given. Throws UsageError if --target names another machine.
target::Architecture read_architecture(const Arguments& arguments);

/// Throws UsageError if -mabi names a calling convention that the target does not use.
void check_abi(const Arguments& arguments, std::string_view target);

/// Whether --target or -march chooses the machine.
bool names_target(const Arguments& arguments);

/// Whether --lang or --grammar says that the file is a source, whatever its suffix.
bool names_language(const Arguments& arguments);

/// --allow-conflicts, and what it says.
Option conflict_option();
lab::language::Conflicts read_conflict_option(const Arguments& arguments);

/// Makes `--remarks` print against a source, which must outlive the options.
void attach_remarks(compiler::Options& options, const Arguments& arguments, const Source& source);

/// What `-o` names; or else the first operand with that suffix, or standard output if the suffix is empty.
std::filesystem::path output_path(const Arguments& arguments, std::string_view suffix);

/// The choices for an option that only some languages suit.
std::vector<std::string_view> language_names(bool (*is_wanted)(const lang::Dialect&));
bool has_generated_parser(const lang::Dialect& dialect);

/// Whether the language has a hand-written parser as well as a generated one.
bool has_two_parsers(const lang::Dialect& dialect);

bool is_for_jvm(const compiler::Options& options);
nullcat::JvmJob read_jvm_job(const Arguments& arguments, const compiler::Options& options);

} // namespace quadc::cli
