// Where the variables of one function are kept. A temporary that is assigned once, and used only later in the same
// block, becomes an LLVM value. Any other lives in an alloca, as a variable does under `clang -O0`.
#pragma once

#include "ir/module.h"
#include "ir/names.h"
#include "target/llvm/instruction_writer.h"
#include "target/llvm/spelling.h"

#include <map>
#include <string>
#include <string_view>

namespace quadc::target::llvm {

class Variables {
public:
    Variables(InstructionWriter& out, const ModuleSpelling& spelling, const ir::Function& function);

    /// The temporaries that live in allocas. They include all that are used outside the block that assigns them.
    const IdVector<ir::TempId, bool>& in_memory() const { return in_memory_; }

    std::string parameter_name(ir::TempId parameter) const;

    /// Writes the allocas. Everything starts as zero, so that a read before the first write does not give undef.
    void write_frame();

    std::string value(ir::Operand operand, ir::Type type);

    /// An address as a pointer of the wanted type.
    std::string pointer(ir::Operand address, std::string_view wanted);
    std::string cast_pointer(const std::string& address, std::string_view from, std::string_view to);

    void assign(ir::TempId temp, std::string value);

    /// Makes `value` give this for the temporary, without assigning it, until `clear_overrides` is called.
    void override_value(ir::TempId temp, std::string value);
    void clear_overrides() { overrides_.clear(); }

private:
    InstructionWriter& out_;
    const ModuleSpelling& spelling_;
    const ir::Function& function_;
    ir::FunctionNames names_;
    IdVector<ir::TempId, bool> in_memory_;
    IdVector<ir::TempId, std::string> values_; ///< of the temporaries that are not in memory
    std::map<ir::TempId, std::string> overrides_;
};

} // namespace quadc::target::llvm
