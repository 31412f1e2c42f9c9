// The LLVM target's description, and the layout of a module: declarations, globals, functions.
#include "target/llvm/llvm.h"

#include "ir/link.h"
#include "support/text.h"
#include "target/llvm/function_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace quadc::target::llvm {
namespace {

/// LLVM code usually runs on a desktop processor. That runs instructions out of order, and so hides most of a miss.
constexpr ir::MemoryHierarchy desktop_memory{
    .line_size = 64,
    .first = {.size = 32 << 10, .ways = 8, .miss_penalty = 4},
    .second = {.size = 1 << 20, .ways = 16, .miss_penalty = 24},
    .prefetched_penalty = 6,
    .issue_width = 4,
    .float_latency = 4,
};

/// LLVM's own llvm.memset is not used, because it calls `memset`, and the program may export a function of that name.
/// It clears eight elements at a time, and then the rest one by one.
constexpr std::string_view clearing_text = R"(
define internal void {0}({1}* %array, i64 %count) {{
entry:
    br label %test.group
test.group:
    %start = phi i64 [0, %entry], [%end, %group]
    %end = add i64 %start, 8
    %fits = icmp ule i64 %end, %count
    br i1 %fits, label %group, label %test
group:
    %first = getelementptr {1}, {1}* %array, i64 %start
    %eight = bitcast {1}* %first to <8 x {1}>*
    store <8 x {1}> zeroinitializer, <8 x {1}>* %eight, align 1
    br label %test.group
test:
    %index = phi i64 [%start, %test.group], [%next, %body]
    %is_inside = icmp ult i64 %index, %count
    br i1 %is_inside, label %body, label %done
body:
    %element = getelementptr {1}, {1}* %array, i64 %index
    store {1} zeroinitializer, {1}* %element
    %next = add i64 %index, 1
    br label %test
done:
    ret void
}})";

void define_clearing_functions(Assembly& assembly, const ir::Module& module) {
    std::set<ir::Type> elements;
    for (const ir::Function& function : module.functions) {
        for (const ir::Object& local : function.locals) {
            elements.insert(local.element);
        }
    }
    for (const ir::Type element : elements) {
        const std::string text = fmt::format(clearing_text, clearing_function(element), type_text(element));
        for (const std::string_view line : split(text, '\n')) {
            assembly.add_line(line);
        }
    }
}

/// Those of a processor that runs instructions out of order, with the registers of x86-64.
constexpr ir::Costs host_costs{
    .load = 1,
    .divide = 10,
    .misprediction = 20,
    .select = 2,
    .registers = 15,
    .overlaps_arithmetic = true,
    .is_out_of_order = true,
    .vectorises_loops = true,
    .has_cheap_strings = true,
    .memory = desktop_memory,
};

/// LLVM's instructions are so close to quadruples that they are chosen as they are printed. LLVM allocates registers.
Assembly write_program(ir::Module& module, const CodeOptions& options) {
    ir::give_main_a_result(module);
    const ModuleSpelling spelling(module, options.course_year);
    Assembly assembly;
    std::set<std::string> declared;
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (declared.insert(spelling.symbol(id)).second) {
            ir::demand_not_exported(module, spelling.linker_name(id));
            assembly.add_line(fmt::format("declare {} {}({})", spelling.result_type(id), spelling.symbol(id),
                                          fmt::join(spelling.parameter_types(id), ", ")));
        }
    }
    for (const ir::GlobalId id : module.globals.ids()) {
        assembly.add_line(spelling.definition(id));
    }
    for (const ir::FunctionId id : module.functions.ids()) {
        if (!module.functions[id].is_external()) {
            write_function(assembly, module, spelling, id, options.source, options.level);
        }
    }
    define_clearing_functions(assembly, module);
    return assembly;
}

} // namespace

Target describe() {
    using enum ir::Routine;
    return {
        .name = "llvm",
        .suffix = ".ll",
        .costs = host_costs,
        .why_no_address_casts = "its addresses have 64 bits",
        .primitives = {GetIntLine, GetChar, GetLine, PutInt, PutChar, PutString},
        .write = write_program,
    };
}

} // namespace quadc::target::llvm
