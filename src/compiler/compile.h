// The whole compiler, for every language but NullCat. Start reading at `compile` in compile.cpp.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"
#include "target/quads/quads.h"
#include "target/target.h"

#include <optional>
#include <variant>

namespace quadc::compiler {

enum class LastStage : std::uint8_t { Lower, Optimise, Emit };

/// Quadruples after lowering or optimisation, and assembly after emission.
using Value = std::variant<ir::Module, target::Assembly>;

/// Runs the stages from the first to `last`. Gives the value of that stage, or nothing and at least one error.
std::optional<Value> compile(const Source& source, const Options& options, Diagnostics& diagnostics, LastStage last);

// A tool that examines or runs the quadruples on their way takes the stages in three steps.

/// `compile` as far as lowering: the unoptimised quadruples of a program that the target can run.
std::optional<ir::Module> read_program(const Source& source, const Options& options, Diagnostics& diagnostics);

/// Runs the passes that the options ask for, with the target's costs. `report`, if given, learns what they did.
[[nodiscard]] ir::Module optimise(ir::Module quads, const Options& options, opt::Report* report = nullptr);

/// The stages after optimisation.
target::Assembly generate(ir::Module quads, const Source& source, const Options& options);

/// The target whose code is the quadruples' own text, and whose machine is the interpreter.
constexpr std::string_view quads_target = target::quads::name;

/// Every name that `--target` takes but NullCat's `jvm`.
std::vector<std::string_view> target_names();

/// The suffix of a target's output files, with the dot.
std::string_view suffix_of(std::string_view target);

} // namespace quadc::compiler
