// The whole compiler as a library: the way from a source to each artefact, for every language but NullCat.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"
#include "target/target.h"

#include <optional>

namespace quadc::compiler {

/// The target whose code is the quadruples' own text, and whose machine is the interpreter.
constexpr std::string_view quads_target = "quads";

/// Every name that `--target` takes but NullCat's `jvm`.
std::vector<std::string_view> target_names();

/// The suffix of a target's output files, with the dot.
std::string_view suffix_of(std::string_view target);

/// The unoptimised quadruples of a program that the target can run, or nothing and at least one error.
std::optional<ir::Module> read_program(const Source& source, const Options& options, Diagnostics& diagnostics);

/// Runs the passes that the options ask for, with the target's costs.
opt::Report optimise(ir::Module& module, const Options& options);

/// Links the run-time library with optimised quadruples, and makes the target's code.
target::Assembly generate(ir::Module module, const Source& source, const Options& options);

/// All the stages up to `options.emit`: the text of its value, or nothing and at least one error.
std::optional<std::string> compile(const Source& source, const Options& options, Diagnostics& diagnostics);

} // namespace quadc::compiler
