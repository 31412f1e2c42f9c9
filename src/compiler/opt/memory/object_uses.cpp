// Each access and each pointer argument is traced to its object. One that cannot be traced may reach any object whose
// address is taken.
#include "opt/memory/object_uses.h"

#include "opt/edit/blocks.h"

#include <map>

namespace quadc::opt {
namespace {

class UseFinder {
public:
    IdVector<GlobalId, ObjectUse> globals;
    IdVector<LocalId, ObjectUse> locals;

    UseFinder(const Program& program, bool wants_globals)
        : globals(wants_globals ? program.module.globals.size() : 0), program_(program) {}

    void scan(FunctionId id) {
        const Function& function = program_.module.functions[id];
        const Definitions definitions = Definitions::of_pointers(function);
        locals = IdVector<LocalId, ObjectUse>(function.locals.size());
        const auto note = [&](Operand pointer, bool reads, bool writes, bool is_constant = false) {
            const Operand root = root_of(pointer, function, definitions);
            ObjectUse& use = root.is_none() ? untraced_ : use_of(root);
            use.is_read |= reads;
            use.is_written |= writes;
            use.is_computed |= writes && !is_constant;
        };
        for_each_quad(function, [&](const Quad& quad) {
            note_mentions(quad, id);
            if (function.is_exported && quad.type == Type::Ptr && (quad.op == Op::Return || quad.op == Op::Store)) {
                note(Operand(), true, true); // code outside the module may use this address
            }
            if (is_access(quad)) {
                note(quad.arg1, quad.op == Op::Load, quad.op == Op::Store, is_constant_store(quad));
            } else if (quad.op == Op::Call) {
                const Summary& summary = program_.summaries[quad.arg1.function()];
                untraced_.is_read |= summary.reads.is_everything;
                untraced_.is_written |= summary.writes.is_everything;
                for (std::size_t index = 0; index < function.arguments(quad).size(); ++index) {
                    if (const Operand argument = function.arguments(quad)[index];
                        function.type_of(argument) == Type::Ptr) {
                        note(argument, (summary.reads.parameters & parameter_bit(index)) != 0,
                             (summary.writes.parameters & parameter_bit(index)) != 0);
                    }
                }
            }
        });
    }

    void add_untraced(ObjectUse& use) const {
        use.is_read |= use.is_address_taken && untraced_.is_read;
        use.is_written |= use.is_address_taken && untraced_.is_written;
        use.is_computed |= use.is_address_taken && untraced_.is_written;
    }

private:
    ObjectUse& use_of(Operand root) {
        if (root.is_global() && globals.contains(root.global())) {
            return globals[root.global()];
        }
        return root.is_local() ? locals[root.local()] : ignored_;
    }

    void note_mentions(const Quad& quad, FunctionId id) {
        const Function& function = program_.module.functions[id];
        ir::for_each_use(function, quad, [&](const Operand& value) {
            if (!value.is_global() && !value.is_local()) {
                return;
            }
            const ir::Object& object = object_at(value, program_.module, function);
            ObjectUse& use = use_of(value);
            use.has_many_users |= use.user && use.user != id;
            use.user = id;
            use.is_address_taken |= !is_access(quad) || &value != &quad.arg1;
            const bool is_fixed = quad.arg2.is_int() && quad.arg2.bits() < object.count && quad.type == object.element;
            use.is_indexed |= !is_fixed;
            use.is_computed |= quad.op == Op::Store && !is_fixed;
        });
    }

    const Program& program_;
    ObjectUse untraced_;
    ObjectUse ignored_;
};

} // namespace

IdVector<GlobalId, ObjectUse> find_global_uses(const Program& program) {
    UseFinder finder(program, true);
    for (const FunctionId function : program.call_graph.bottom_up()) {
        finder.scan(function);
    }
    for (ObjectUse& use : finder.globals) {
        finder.add_untraced(use);
    }
    return std::move(finder.globals);
}

IdVector<LocalId, ObjectUse> find_local_uses(const Program& program, FunctionId function) {
    UseFinder finder(program, false);
    finder.scan(function);
    for (ObjectUse& use : finder.locals) {
        finder.add_untraced(use);
    }
    return std::move(finder.locals);
}

bool globals_may_grow(const Program& program) {
    constexpr std::int64_t most_bytes = std::int64_t{1536} << 20;
    std::int64_t bytes = 0;
    for (const ir::Global& global : program.module.globals) {
        bytes += global.count * (global.element == Type::I8 ? 1 : program.costs.word_size);
    }
    return bytes <= most_bytes;
}

std::set<GlobalId> find_large_private_arrays(const Program& program) {
    if (!globals_may_grow(program)) {
        return {};
    }
    std::set<GlobalId> arrays;
    for (const GlobalId id : program.module.globals.ids()) {
        const ir::Global& global = program.module.globals[id];
        if (global.initial.empty() && (global.element == Type::I32 || global.element == Type::F32) &&
            global.count * program.costs.word_size > program.costs.memory.first.size / 2) {
            arrays.insert(id);
        }
    }
    if (!arrays.empty()) {
        const IdVector<GlobalId, ObjectUse> uses = find_global_uses(program);
        std::erase_if(arrays, [&](GlobalId id) { return uses[id].is_address_taken || !uses[id].is_read; });
    }
    return arrays;
}

void split_objects(Function& function, const Module& module, const std::function<bool(Operand)>& is_chosen) {
    std::map<std::pair<std::uint64_t, std::int32_t>, TempId> variables;
    std::vector<Quad> initialisations;
    const auto variable_for = [&](const Quad& access) {
        TempId& variable = variables[{access.arg1.key(), access.arg2.int_value()}];
        if (!variable) {
            const bool is_global = access.arg1.is_global();
            const ir::Object& object = object_at(access.arg1, module, function);
            variable = function.add_variable(ir::value_type(access.type), object.name);
            if (is_global) {
                const Operand value = initial_value(module.globals[access.arg1.global()], access.arg2.int_value());
                initialisations.push_back(
                    {Op::Copy, ir::value_type(access.type), value, {}, variable, function.position});
            }
        }
        return variable;
    };
    for_each_quad(function, [&](Quad& quad) {
        if (!is_access(quad) || !is_chosen(quad.arg1)) {
            return;
        }
        const TempId variable = variable_for(quad);
        if (quad.op == Op::Load) {
            set_copy(quad, variable);
        } else if (quad.type == Type::I8) {
            quad = {Op::And, Type::I32, quad.result, constant(UINT8_MAX), variable, quad.position};
        } else {
            quad = {Op::Copy, quad.type, quad.result, {}, variable, quad.position};
        }
    });
    insert_after_phis(function.blocks[entry_block], initialisations);
    function.is_ssa = false;
}

} // namespace quadc::opt
