// Takes a program through a target's back end, one function at a time: each is selected, allocated and emitted before
// the next is begun. So at level 0 the machine code of only one function is in memory.
#pragma once

#include "codegen/generate.h"
#include "target/target.h"

#include <deque>
#include <map>
#include <optional>

namespace quadc::target {

/// Any step throws InputError if the program is too large for the machine.
class CodeGenerator {
public:
    /// The module must outlive the generator, and the target may rewrite it.
    CodeGenerator(const Target& target, ir::Module& module, CodeOptions options);

    /// The functions to take through the next three steps, in that order. From level 1, callees come before their
    /// callers. There are none if the target has no registers, because `finish` then writes the whole program.
    const std::vector<ir::FunctionId>& functions() const { return functions_; }

    /// Instruction selection: the target's instructions, over virtual registers.
    codegen::Function select(ir::FunctionId id);

    /// Register allocation, with the activation record and the improvements to machine code.
    codegen::Function allocate(codegen::Function code);

    /// Emission: the text of the code, written in one pass with backpatching. The text has `main` first and the other
    /// functions in the module's order, so a function may have to wait for those that stand before it.
    void emit(codegen::Function code);

    /// The whole text, once every function has been emitted.
    Assembly finish();

    /// Only a target with registers has a description.
    const codegen::Description& machine() const { return back_end_.selector->machine(); }

private:
    void print(const codegen::Function& code);

    const Target& target_;
    ir::Module& module_;
    const CodeOptions options_;
    BackEnd back_end_;
    std::optional<codegen::RegisterAllocator> allocator_;
    std::vector<ir::FunctionId> functions_;
    std::deque<ir::FunctionId> unprinted_; ///< in the order of the text
    std::map<ir::FunctionId, codegen::Function> waiting_;
};

/// Takes every function through the three steps.
Assembly generate_code(const Target& target, ir::Module module, CodeOptions options);

} // namespace quadc::target
