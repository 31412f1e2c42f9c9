// Promotion of globals to locals: a global that only `main` uses becomes variables of `main`, which can live in
// registers. After inlining, that is true of most of a small program's scalars.
//
// The rewrite is legal when nothing calls `main`, no other function mentions the global, and it is used only as the
// base of loads and stores with its own element type and constant indices inside it.
#include "opt/memory/object_uses.h"
#include "opt/passes.h"
#include "support/lists.h"

namespace quadc::opt {

bool localise_globals(Program& program) {
    const FunctionId main = program.module.find_defined("main");
    if (!main || !program.runs_once(main)) {
        return false;
    }
    const IdVector<GlobalId, ObjectUse> uses = find_global_uses(program);
    const auto is_chosen = [&](Operand base) {
        return base.is_global() && uses[base.global()].is_splittable() && uses[base.global()].user == main &&
               (program.module.globals[base.global()].element != Type::I8 || program.costs.has_bit_operations);
    };
    const std::vector<GlobalId> chosen = filtered(program.module.globals.ids(), is_chosen);
    for (const GlobalId global : chosen) {
        program.remark(program.module.functions[main].position, "made the global '{}' local to main",
                       program.module.globals[global].name);
    }
    if (!chosen.empty()) {
        Context context(program, main);
        split_objects(context.function, program.module, is_chosen);
        context.settle(Change::Quads);
    }
    return !chosen.empty();
}

} // namespace quadc::opt
