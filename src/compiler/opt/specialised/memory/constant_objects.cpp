// Optimisation of whole objects. A global that nothing writes becomes a constant, and one that nothing reads loses its
// stores. A local array that only holds constants becomes a constant global, which the loader fills once.
//
// The rewrite is legal when every access to the object is known (memory/object_uses.h). An access that cannot be
// traced to its object counts for every object whose address is taken. For a local array, every write must store a
// constant at a constant index, and always the same constant at the same index. All activations of a
// recursive function then share the array, so such a function must not compare addresses.
#include "opt/memory/object_uses.h"
#include "opt/passes.h"

#include <map>

namespace quadc::opt {
namespace {

bool simplify_globals(Program& program) {
    constexpr std::int64_t max_zeros = 4096; // a constant takes room in the file, which zeroed data does not
    const IdVector<GlobalId, ObjectUse> uses = find_global_uses(program);
    bool has_changed = false;
    bool has_unread = false;
    for (const GlobalId id : program.module.globals.ids()) {
        ir::Global& global = program.module.globals[id];
        const bool is_bulky = global.initial.empty() && global.count > max_zeros && uses[id].is_address_taken;
        if (uses[id].is_read && !uses[id].is_written && !global.is_constant && !is_bulky) {
            program.remark(program.module.functions[uses[id].user].position,
                           "'{}' is never written, so it is a constant", global.name);
            global.is_constant = has_changed = true;
        }
        has_unread |= uses[id].is_written && !uses[id].is_read;
    }
    for (Function& function : program.module.functions) {
        if (!has_unread) {
            break;
        }
        const Definitions definitions(function);
        const auto is_unread = [&](const Quad& quad) {
            const Operand root = quad.op == Op::Store ? root_of(quad.arg1, function, definitions) : Operand();
            return root.is_global() && !uses[root.global()].is_read;
        };
        for (Block& block : function.blocks) {
            has_changed |= std::erase_if(block.quads, is_unread) > 0;
        }
    }
    return has_changed;
}

/// What each local holds, for those that are only ever given one constant for each element.
IdVector<LocalId, std::map<std::uint32_t, Operand>> find_fixed_contents(const Program& program, FunctionId id) {
    const Function& function = program.module.functions[id];
    IdVector<LocalId, ObjectUse> uses = find_local_uses(program, id);
    IdVector<LocalId, std::map<std::uint32_t, Operand>> contents(function.locals.size());
    for_each_quad(function, [&](const Quad& quad) {
        if (is_constant_store(quad) && quad.arg1.is_local()) {
            const LocalId local = quad.arg1.local();
            const Operand held = contents[local].try_emplace(quad.arg2.bits(), quad.result).first->second;
            uses[local].is_computed |= held != quad.result;
        }
    });
    for (const LocalId local : function.locals.ids()) {
        const bool is_sparse = function.locals[local].count > 16 * std::ssize(contents[local]);
        if (uses[local].is_computed || uses[local].is_splittable() || is_sparse ||
            function.locals[local].element == Type::Ptr) {
            contents[local].clear();
        }
    }
    return contents;
}

/// A read before an element's store would have found it uninitialised, so it may as well find the constant.
bool freeze_locals(Program& program, FunctionId id) {
    Function& function = program.module.functions[id];
    const auto contents = find_fixed_contents(program, id);
    IdVector<LocalId, GlobalId> globals(function.locals.size());
    bool has_any = false;
    for (const LocalId local : function.locals.ids()) {
        if (!contents[local].empty()) {
            program.remark(function.position, "'{}' never changes, so it is filled before the program starts",
                           function.locals[local].name);
            ir::Global global{function.locals[local], true};
            for (const auto& [index, value] : contents[local]) {
                global.initial.push_back(
                    {index, global.element == Type::I8 ? constant(value.bits() & UINT8_MAX) : value});
            }
            globals[local] = program.module.globals.add(std::move(global));
            has_any = true;
        }
    }
    const auto is_frozen = [&](Operand value) { return value.is_local() && globals[value.local()]; };
    for (Block& block : function.blocks) {
        std::erase_if(block.quads, [&](const Quad& quad) { return quad.op == Op::Store && is_frozen(quad.arg1); });
        for (Quad& quad : block.quads) {
            ir::for_each_use(function, quad,
                             [&](Operand& value) { value = is_frozen(value) ? globals[value.local()] : value; });
        }
    }
    return has_any;
}

} // namespace

bool find_constant_objects(Program& program) {
    bool has_changed = simplify_globals(program);
    for (const FunctionId id : program.call_graph.bottom_up()) {
        const bool can_tell_frames_apart =
            program.call_graph.is_recursive(id) && program.summaries[id].compares_addresses;
        if (program.costs.has_static_data && !program.module.functions[id].locals.empty() && !can_tell_frames_apart) {
            has_changed |= freeze_locals(program, id);
        }
    }
    return has_changed;
}

} // namespace quadc::opt
