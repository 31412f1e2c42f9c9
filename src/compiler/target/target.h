// What the driver knows of a target, and the one list of them.
#pragma once

#include "codegen/code_buffer.h"
#include "ir/costs.h"
#include "ir/module.h"
#include "support/trace.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::target {

struct EmitOptions {
    int level = 0;                  ///< 0 is the plain translation; from 1, registers are allocated
    const Source* source = nullptr; ///< for comments; the positions of quadruples refer to it
    bool verify = false;            ///< check the register allocation too
    Trace backpatch{};
};

using codegen::Assembly;

struct Target {
    std::string_view name;
    std::string_view suffix; ///< of its output files, with the dot
    ir::Costs costs;
    std::string_view why_no_float{};         ///< empty where `float` works
    std::string_view why_no_address_casts{}; ///< empty where an address is 32 bits that count bytes

    /// The routines that need no definition: the target emits them itself, or they are found at link time.
    /// The driver links the others from runtime/. GetChar and PutChar are always among them.
    std::vector<ir::Routine> primitives{};

    /// If not null, rewrites operations that the machine lacks. It runs after the optimiser and before linking, so it
    /// may call external functions that runtime/ defines.
    void (*legalise)(ir::Module& module) = nullptr;

    /// Takes a module without phis, which may have unreachable blocks at level 0. Throws InputError if the program is
    /// too large for the machine.
    Assembly (*emit)(const ir::Module& module, const EmitOptions& options) = nullptr;
};

std::span<const Target> all_targets();

/// Null if there is none of that name.
const Target* find_target(std::string_view name);

} // namespace quadc::target
