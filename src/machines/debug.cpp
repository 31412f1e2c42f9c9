// Puts a machine, its listing and the debugger together.
#include "machines/debug.h"

#include "compiler/debug_info.h"
#include "machines/intermediate.h"
#include "machines/run.h"
#include "support/failure.h"

namespace quadc::machines {
namespace {

using debug::DebugOptions;
using debug::User;

std::unique_ptr<debug::Subject> load_subject(MachineKind kind, const Source& code, const DebugOptions& options,
                                             Diagnostics& diagnostics) {
    switch (kind) {
    case MachineKind::MiniMachine: return debug::load_minimachine(code, diagnostics);
    case MachineKind::Mips: return debug::load_mips(code, options.mips_system, diagnostics);
    default: return debug::load_riscv(code, kind == MachineKind::Riscv64, options.architecture, diagnostics);
    }
}

/// `load_other` serves where there is no kind: for a course's intermediate code.
int start_debugger(std::optional<MachineKind> kind, SubjectLoader load_other, const Source& code, const Source* source,
                   std::span<const Offset> positions, const User& user, const DebugOptions& debug_options,
                   const compiler::DebugInfo* info = nullptr) {
    check_mips_system(debug_options.mips_system, kind == MachineKind::Mips);
    Diagnostics diagnostics;
    const std::unique_ptr<debug::Subject> subject =
        kind ? load_subject(*kind, code, debug_options, diagnostics) : load_other(code, diagnostics);
    report(diagnostics, code);
    if (!subject) {
        return exit_status::bad_input;
    }
    const Listing listing{code, subject->machine().code_map(), source, positions};
    debug::Debugger debugger(*subject, listing, user, debug_options, info);
    debugger.converse();
    if (debug_options.take_state) {
        debug_options.take_state(debugger.state_json(debug_options.input.value_or("")));
    }
    return exit_status::success;
}

} // namespace

int debug_code(MachineKind kind, const Source& code, const User& user, const DebugOptions& debug_options) {
    return start_debugger(kind, nullptr, code, nullptr, {}, user, debug_options);
}

int debug_source(const Source& source, const compiler::Options& options, const User& user,
                 const DebugOptions& debug_options) {
    const std::optional<MachineKind> kind = simulator_for_target(options.target);
    const SubjectLoader load_other = subject_loader(options.target);
    if (!kind && load_other == nullptr) {
        throw UsageError("the debugger works on the targets mm, mips, riscv32 and riscv64, and on irsim");
    }
    if (options.language == options.target && options.level == 0) { // the file is code for the machine already
        return start_debugger(kind, load_other, source, nullptr, {}, user, debug_options);
    }
    compiler::DebugInfo info;
    compiler::Options recording = options;
    recording.debug_info = kind && options.level == 0 && options.optimiser.passes.empty() ? &info : nullptr;
    std::optional<ir::Module> module = prepare_to_run(source, recording);
    if (!module) {
        return exit_status::bad_input;
    }
    target::Assembly assembly = compiler::generate(std::move(*module), source, recording);
    const Source code(source.name() + std::string(compiler::suffix_of(options.target)), std::move(assembly.text));
    return start_debugger(kind, load_other, code, &source, assembly.positions, user, debug_options,
                          info.homes.empty() ? nullptr : &info);
}

} // namespace quadc::machines
