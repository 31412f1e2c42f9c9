// The target's description, and the layout of a Koopa file: declarations, globals, and then each function below those
// that it calls.
#include "courses/pku/koopa/write/target.h"

#include "courses/pku/koopa/vocabulary.h"
#include "courses/pku/koopa/write/flat_memory.h"
#include "courses/pku/koopa/write/function_writer.h"
#include "courses/pku/koopa/write/mutual_recursion.h"
#include "courses/pku/koopa/write/spelling.h"
#include "ir/call_graph.h"
#include "ir/link.h"
#include "opt/edit/arrange.h"
#include "opt/edit/ssa.h"
#include "support/text.h"

#include <fmt/format.h>

#include <set>

namespace quadc::courses::pku::koopa {
namespace {

/// Every instruction counts as one. Koopa has no `select`, and no instruction for the upper half of a product.
constexpr ir::Costs instruction_counts{
    .load = 2,
    .store = 2,
    .multiply = 1,
    .multiply_high = 16,
    .divide = 1,
    .branch = 2,
    .select = 8,
    .word_size = 0,
    .compares_pointers = false,
};

/// Rewrites what Koopa cannot express. From -O1, each function then goes back to SSA form, whose phis Koopa writes as
/// the parameters of blocks.
void prepare_program(ir::Module& module, int level) {
    ir::give_main_a_result(module);
    if (needs_flat_memory(module) || has_mutual_pointer_result(module)) {
        flatten_memory(module);
    }
    merge_mutual_recursion(module);
    for (ir::Function& function : module.functions) {
        if (level > 0 && !function.is_external()) {
            opt::construct_ssa(function, opt::arrange(function));
        }
    }
}

std::string declaration_of(const ir::Function& external, const std::string& symbol) {
    if (external.routine()) {
        return fmt::format("decl {}{}", symbol, find_library_function(symbol)->type);
    }
    const auto type_of = [&](ir::TempId parameter) { return type_text(external.temps[parameter].type); };
    return fmt::format("decl {}({}){}", symbol, joined(external.parameters, ", ", type_of), result_text(external));
}

target::Assembly write_program(ir::Module& module, const target::CodeOptions& options) {
    prepare_program(module, options.level);
    const ModuleSpelling spelling(module);
    target::Assembly assembly;
    std::set<std::string> declared;
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (declared.insert(spelling.symbol(id)).second) {
            assembly.add_line(declaration_of(module.functions[id], spelling.symbol(id)));
        }
    }
    const auto separate = [&] {
        if (!assembly.text.empty()) {
            assembly.add_line("");
        }
    };
    if (!module.globals.empty()) {
        separate();
    }
    for (const ir::GlobalId id : module.globals.ids()) {
        const ir::Global& global = module.globals[id];
        assembly.add_line(fmt::format("global {} = alloc {}, {}", spelling.symbol(id),
                                      type_text(global.element, shape_of(global)), initialiser_text(global)));
    }
    const ir::CallGraph calls(module);
    for (const ir::FunctionId id : calls.bottom_up()) {
        separate();
        write_function(assembly, module, spelling, id, options);
    }
    return assembly;
}

} // namespace

target::Target describe_target() {
    using enum ir::Routine;
    return {
        .name = "koopa",
        .suffix = ".koopa",
        .costs = instruction_counts,
        .why_no_float = "Koopa has only integers",
        .why_no_address_casts = "Koopa has no casts",
        .primitives = {GetInt, GetChar, GetArray, PutInt, PutChar, PutArray, StartTime, StopTime},
        .write = write_program,
    };
}

} // namespace quadc::courses::pku::koopa
