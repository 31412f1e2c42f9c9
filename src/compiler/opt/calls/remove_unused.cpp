// Dead function and dead global elimination.
//
// The rewrite is legal when no chain of calls leads from an exported function to the function, or no remaining function
// mentions the global. Functions have no addresses, and code outside the module cannot name a global.
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// Drops the items that are not used, and gives the new ids of the others.
template <typename Key, typename Item>
IdVector<Key, Key> keep_used(IdVector<Key, Item>& items, const IdVector<Key, bool>& is_used) {
    IdVector<Key, Key> renamed(items.size());
    IdVector<Key, Item> kept;
    for (const Key id : items.ids()) {
        if (is_used[id]) {
            renamed[id] = kept.add(std::move(items[id]));
        }
    }
    items = std::move(kept);
    return renamed;
}

template <typename Visitor>
void for_each_operand(Function& function, Visitor visit) {
    for_each_quad(function, [&](Quad& quad) {
        ir::for_each_use(function, quad, visit);
        if (quad.op == Op::Call) {
            visit(quad.arg1);
        }
    });
}

} // namespace

bool remove_unused(Program& program) {
    Module& module = program.module;
    IdVector<FunctionId, bool> is_called(module.functions.size());
    IdVector<GlobalId, bool> is_mentioned(module.globals.size());
    std::vector<FunctionId> reached;
    const auto note = [&](Operand value) {
        if (value.is_global()) {
            is_mentioned[value.global()] = true;
        } else if (value.kind() == Operand::Kind::Function && !is_called[value.function()]) {
            is_called[value.function()] = true;
            reached.push_back(value.function());
        }
    };
    for (const FunctionId id : module.functions.ids()) {
        if (module.functions[id].is_exported) {
            note(id);
        }
    }
    for (std::size_t next = 0; next < reached.size();) {
        for_each_operand(module.functions[reached[next++]], note);
    }
    if (reached.size() == module.functions.size() &&
        std::find(is_mentioned.begin(), is_mentioned.end(), false) == is_mentioned.end()) {
        return false;
    }
    for (const FunctionId id : program.call_graph.bottom_up()) {
        if (!is_called[id]) {
            program.remark(module.functions[id].position, "removed '{}', which nothing calls now",
                           module.functions[id].name);
        }
    }
    const IdVector<FunctionId, FunctionId> functions = keep_used(module.functions, is_called);
    const IdVector<GlobalId, GlobalId> globals = keep_used(module.globals, is_mentioned);
    for (Function& function : module.functions) {
        for_each_operand(function, [&](Operand& value) {
            if (value.is_global()) {
                value = globals[value.global()];
            } else if (value.kind() == Operand::Kind::Function) {
                value = functions[value.function()];
            }
        });
    }
    return true;
}

} // namespace quadc::opt
