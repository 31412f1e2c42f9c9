// Writes a function's heading and its frame, and then chooses how each block is written.
#include "target/llvm/function_writer.h"

#include "ir/printer.h"
#include "support/text.h"
#include "target/llvm/block_writer.h"
#include "target/llvm/loop_writer.h"
#include "target/llvm/scalar_writer.h"
#include "target/llvm/vector_loops.h"
#include "target/llvm/vector_stores.h"

#include <fmt/format.h>

#include <string>

namespace quadc::target::llvm {
namespace {

std::string heading_of(const ir::Function& function, const std::string& symbol, const Variables& variables) {
    const std::string parameters = joined(function.parameters, ", ", [&](ir::TempId temp) {
        return fmt::format("{} {}", type_text(function.temps[temp].type), variables.parameter_name(temp));
    });
    return fmt::format("define {}{} {}({}) {{", function.is_exported ? "" : "internal ",
                       type_text(function.return_type), symbol, parameters);
}

} // namespace

void write_function(Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling, ir::FunctionId id,
                    const Source* source, int level) {
    const ir::Function& function = module.functions[id];
    InstructionWriter out(assembly, source, function.position);
    ScalarWriter scalars(out, module, spelling, function);
    assembly.add_line("");
    assembly.add_line(heading_of(function, spelling.symbol(id), scalars.variables()), function.position);
    for (const ir::BlockId block : function.blocks.ids()) {
        const ir::Block& code = function.blocks[block];
        out.open_block(ir::label_of(block));
        if (block == ir::entry_block) {
            scalars.variables().write_frame();
        }
        if (level < 2) {
            write_block(scalars, code, {});
        } else if (const auto loop = plan_vector_loop(function, block, scalars.variables().in_memory())) {
            write_vector_loop(scalars, *loop, code, block);
        } else {
            write_block(scalars, code, plan_vector_stores(function, code));
        }
    }
    assembly.add_line("}");
}

} // namespace quadc::target::llvm
