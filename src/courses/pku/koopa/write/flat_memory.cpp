// The array holds a cell for the null pointer, then the globals, and then a stack for the local objects.
#include "courses/pku/koopa/write/flat_memory.h"

#include "ir/call_graph.h"
#include "ir/walk.h"
#include "support/failure.h"
#include "support/limits.h"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace quadc::courses::pku::koopa {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;

constexpr ir::GlobalId memory_array(0);
constexpr ir::GlobalId stack_top(1);

/// Koopa can load and store the pointers in a named object, as long as nothing else is done with that object.
bool is_beyond_koopa(const ir::Module& module, const ir::Function& function, const Quad& quad) {
    const auto holds_pointers = [&](Operand value) {
        return (value.is_global() && module.globals[value.global()].element == ir::Type::Ptr) ||
               (value.is_local() && function.locals[value.local()].element == ir::Type::Ptr);
    };
    const bool is_access = quad.op == Op::Load || quad.op == Op::Store;
    bool is_needed = false;
    ir::for_each_use(function, quad, [&](const Operand& use) {
        const bool is_pointer_access = is_access && &use == &quad.arg1 && quad.type == ir::Type::Ptr;
        is_needed = is_needed || holds_pointers(use) != is_pointer_access;
    });
    const bool is_test = quad.op == Op::Compare || quad.op == Op::Branch;
    return is_needed || quad.op == Op::Distance || (quad.type == ir::Type::Ptr && (is_test || quad.op == Op::Address));
}

std::int64_t frame_cells(const ir::Function& function) {
    std::int64_t cells = 0;
    for (const ir::Object& local : function.locals) {
        cells += local.count;
    }
    return cells;
}

/// One frame of every function, and more room if a recursion can repeat a frame.
std::int64_t stack_cells(const ir::Module& module) {
    constexpr std::int64_t room_for_recursion = 1 << 24;
    const ir::CallGraph calls(module);
    std::int64_t cells = 0;
    bool repeats = false;
    for (const ir::FunctionId id : calls.bottom_up()) {
        cells += frame_cells(module.functions[id]);
        repeats = repeats || (calls.is_recursive(id) && !module.functions[id].locals.empty());
    }
    return cells + (repeats ? room_for_recursion : 0);
}

Operand index_operand(std::int64_t cell) {
    return Operand::integer(static_cast<std::int32_t>(cell));
}

/// Replaces the globals by the array and the top of its stack. Returns where each old global now begins.
IdVector<ir::GlobalId, Operand> gather_globals(ir::Module& module) {
    IdVector<ir::GlobalId, Operand> starts;
    ir::Global memory{{"memory"}};
    for (const ir::Global& global : module.globals) {
        starts.add(index_operand(memory.count));
        for (const ir::InitialValue& initial : global.initial) {
            memory.initial.push_back(
                {static_cast<std::uint32_t>(memory.count + initial.index), ir::initial_value(global, initial.index)});
        }
        memory.count += global.count;
    }
    ir::Global top{{"stack_top"}, false, {{0, index_operand(memory.count)}}};
    memory.count += stack_cells(module);
    if (memory.count > limits::object_bytes / 4) {
        throw InputError(fmt::format("in Koopa this program's pointers must all point into one array, and that would "
                                     "be larger than the limit of {} GiB",
                                     limits::object_bytes >> 30));
    }
    module.globals.clear();
    module.globals.add(std::move(memory));
    module.globals.add(std::move(top));
    return starts;
}

class Flattener {
public:
    Flattener(const ir::Module& module, ir::Function& function, const IdVector<ir::GlobalId, Operand>& global_starts)
        : module_(module), function_(function), global_starts_(global_starts), position_(function.position) {}

    void flatten() {
        for (ir::Temp& temp : function_.temps) {
            temp.type = ir::Type::I32;
        }
        function_.return_type = without_pointer(function_.return_type);
        function_.is_ssa = false;
        push_frame();
        for (ir::Block& block : function_.blocks) {
            for (const Quad& quad : block.quads) {
                position_ = quad.position;
                rewrite(quad);
            }
            block.quads = std::exchange(code_, {});
        }
        function_.locals.clear();
    }

private:
    static ir::Type without_pointer(ir::Type type) { return type == ir::Type::Void ? type : ir::Type::I32; }

    Operand compute(Op op, Operand arg1, Operand arg2) {
        const ir::TempId result = function_.add_temp(op == Op::Address ? ir::Type::Ptr : ir::Type::I32);
        code_.push_back({op, ir::Type::I32, arg1, arg2, result, position_});
        return result;
    }

    void set_stack_top(Operand top) {
        code_.push_back({Op::Store, ir::Type::I32, stack_top, Operand::integer(0), top, position_});
    }

    void push_frame() {
        if (function_.locals.empty()) {
            return;
        }
        Operand next = compute(Op::Load, stack_top, Operand::integer(0));
        for (const ir::Object& local : function_.locals) {
            local_starts_.add(next);
            next = compute(Op::Add, next, index_operand(local.count));
        }
        set_stack_top(next);
    }

    void rewrite(Quad quad) {
        ir::for_each_use(function_, quad, [&](Operand& use) {
            use = use.is_global() ? global_starts_[use.global()] : use.is_local() ? local_starts_[use.local()] : use;
        });
        if (quad.op == Op::Store && quad.type == ir::Type::I8) {
            quad.result = compute(Op::And, quad.result, Operand::integer(UINT8_MAX));
        }
        if (quad.op == Op::Load || quad.op == Op::Store) {
            quad.arg2 = quad.arg2.is_int(0) ? quad.arg1 : compute(Op::Add, quad.arg1, quad.arg2);
            quad.arg1 = memory_array;
        } else if (quad.op == Op::Address || quad.op == Op::Distance) {
            quad.op = quad.op == Op::Address ? Op::Add : Op::Sub;
        } else if (quad.op == Op::Call && module_.functions[quad.arg1.function()].is_external()) {
            pass_real_pointers(quad);
        } else if (quad.op == Op::Return && !local_starts_.empty()) {
            set_stack_top(*local_starts_.begin());
        }
        quad.type = without_pointer(quad.type);
        code_.push_back(quad);
    }

    void pass_real_pointers(const Quad& call) {
        const ir::Function& callee = module_.functions[call.arg1.function()];
        if (call.type == ir::Type::Ptr) {
            throw InputError(fmt::format("in Koopa this program's pointers must all point into one array, so it cannot "
                                         "use the pointer that '{}' returns",
                                         callee.name));
        }
        for (std::size_t index = 0; index < callee.parameters.size(); ++index) {
            if (callee.temps[callee.parameters[index]].type == ir::Type::Ptr) {
                Operand& argument = function_.arguments(call)[index];
                argument = compute(Op::Address, memory_array, argument);
            }
        }
    }

    const ir::Module& module_;
    ir::Function& function_;
    const IdVector<ir::GlobalId, Operand>& global_starts_;
    IdVector<ir::LocalId, Operand> local_starts_;
    std::vector<Quad> code_; ///< the new quadruples of the block that is being rewritten
    Offset position_;
};

} // namespace

bool needs_flat_memory(const ir::Module& module) {
    bool is_needed = false;
    for (const ir::Function& function : module.functions) {
        ir::for_each_quad(function,
                          [&](const Quad& quad) { is_needed = is_needed || is_beyond_koopa(module, function, quad); });
    }
    return is_needed;
}

void flatten_memory(ir::Module& module) {
    const IdVector<ir::GlobalId, Operand> global_starts = gather_globals(module);
    for (ir::Function& function : module.functions) {
        if (!function.is_external()) {
            Flattener(module, function, global_starts).flatten();
        }
    }
}

} // namespace quadc::courses::pku::koopa
