// The options that every command which compiles a program shares.
#pragma once

#include "cli/command.h"
#include "compiler/options.h"
#include "lang/dialect.h"
#include "nullcat/driver.h"
#include "support/source.h"

#include <filesystem>

namespace quadc::cli {

/// --lang, --target, -O and --parser, followed by `more`.
std::vector<Option> with_compile_options(std::vector<Option> more);

/// --trace, --classpath and the options that choose and watch passes, followed by `more`.
std::vector<Option> with_watching_options(std::vector<Option> more);

/// Reads those options. Where none is named, the language follows from the file's suffix and the target from the
/// language. Throws UsageError if they cannot be told, or do not go together.
compiler::Options read_compile_options(const Arguments& arguments, const std::filesystem::path& file);

/// Makes `--remarks` print against a source, which must outlive the options.
void attach_remarks(compiler::Options& options, const Arguments& arguments, const Source& source);

/// What `-o` names; or else the first operand with that suffix, or standard output if the suffix is empty.
std::filesystem::path output_path(const Arguments& arguments, std::string_view suffix);

/// SysY, MiniDecaf and MiniC have two parsers each, and one syntax tree among them.
bool has_two_parsers(const lang::Dialect& dialect);

bool is_for_jvm(const compiler::Options& options);
nullcat::JvmJob read_jvm_job(const Arguments& arguments, const compiler::Options& options);

} // namespace quadc::cli
