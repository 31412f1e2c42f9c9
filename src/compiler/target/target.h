// What the compiler knows of a target, and the table of targets.
#pragma once

#include "codegen/allocation/observer.h"
#include "codegen/printer.h"
#include "codegen/selector.h"
#include "support/diagnostics.h"
#include "target/architecture.h"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace quadc::target {

using codegen::Assembly;

struct CodeOptions {
    int level = 0;                  ///< 0 is the plain translation; from 1, the code is improved and allocated globally
    bool verify = false;            ///< checks the register allocation and the schedule
    const Source* source = nullptr; ///< for comments; the positions of quadruples refer to it
    Trace backpatch{};
    codegen::StorageMap* storage = nullptr; ///< if given, a target with registers fills it in
    int course_year = 0;                    ///< of a BUAA edition, whose library LLVM code calls
    std::string_view architecture{};        ///< if not empty, RISC-V code tells it to the assembler
    codegen::AllocationObserver observer{};
    codegen::TextSink sink{}; ///< if given, it may receive the start of the text, and the result then has only the rest
};

/// The two parts of the back end that a machine with registers provides. The register allocator is shared.
struct BackEnd {
    std::unique_ptr<codegen::Selector> selector;
    std::unique_ptr<codegen::Printer> printer; ///< has already printed all that comes before the functions
};

struct Target {
    std::string_view name;
    std::string_view suffix; ///< of its output files, with the dot
    ir::Costs costs;
    std::string_view why_no_float{};         ///< empty where `float` works
    std::string_view why_no_address_casts{}; ///< empty where an address is 32 bits that count bytes

    /// The routines that need no definition: the target emits them itself, or they are found at link time.
    /// The compiler links the others from runtime/. GetChar and PutChar are always among them.
    std::vector<ir::Routine> primitives{};

    /// If not null, reports whatever else the program uses and the target lacks.
    void (*check)(const ir::Module& module, Diagnostics& diagnostics) = nullptr;

    /// If not null, rewrites operations that the machine lacks. It runs after the optimiser and before linking, so it
    /// may call external functions that runtime/ defines.
    void (*legalise)(ir::Module& module) = nullptr;

    /// A target has one of these two. A machine with registers makes its back end for a program. Any other target, such
    /// as LLVM, writes its text straight from the quadruples. Either may first rewrite the module.
    BackEnd (*make_back_end)(ir::Module& module, const CodeOptions& options) = nullptr;
    Assembly (*write)(ir::Module& module, const CodeOptions& options) = nullptr;

    /// If not null, gives the same target with the costs that suit the weights of that year's BUAA race.
    const Target& (*tuned_for)(int year) = nullptr;

    /// If not null, gives the same target with those extensions of its instruction set.
    const Target& (*extended_by)(Extensions extensions) = nullptr;

    bool has_registers() const { return make_back_end != nullptr; }
};

std::span<const Target> all_targets();

/// Adds a target that is defined outside the compiler. Call it before anything is compiled.
void add_target(Target target);

/// Throws UsageError if there is none of that name.
const Target& target_named(std::string_view name);

/// Reports the first use of each feature that the target lacks. It should see the quadruples before the optimiser
/// does, so that a program is accepted or refused at every level alike.
void check_features(const ir::Module& module, const Target& target, Diagnostics& diagnostics);

} // namespace quadc::target
