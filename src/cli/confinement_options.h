// The options with which `quadc judge` and `quadc lab check` confine other people's work.
#pragma once

#include "cli/command.h"
#include "judge/confinement.h"

namespace quadc::cli {

/// `options`, followed by --expose, --hide, --no-sandbox and --wrap.
std::vector<Option> with_confinement_options(std::vector<Option> options);

struct SandboxRequest {
    std::vector<std::filesystem::path> secrets;   ///< besides the values of --hide
    std::vector<std::filesystem::path> exposed{}; ///< besides the values of --expose
    bool is_required = true;                      ///< if not, the work runs without a sandbox where none can start
};

/// The sandbox, unless an option replaces it. Throws UsageError if it is required and cannot start.
judge::Confinement read_confinement(const Arguments& arguments, SandboxRequest request);

} // namespace quadc::cli
