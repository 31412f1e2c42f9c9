// Dead-code elimination by mark and sweep: a quadruple with an effect is needed, and so is whatever a needed quadruple
// reads. Values that only feed each other around a loop are never marked.
//
// The rewrite is legal when no needed quadruple reads the value, and the quadruple is not a store, a terminator, or a
// call that may write memory, do input or output, or fail to return. An unused division or load is deleted although it
// might have trapped.
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool has_effect(const Context& context, const Quad& quad) {
    return context.has_side_effects(quad) || ir::is_terminator(quad.op);
}

/// Going backward meets the uses of a value before its assignment. Only a phi in a loop can mark a later quadruple.
IdVector<TempId, bool> find_needed(const Context& context) {
    const Function& function = context.function;
    IdVector<TempId, bool> is_needed(function.temps.size());
    IdVector<TempId, const Quad*> passed_over(function.temps.size());
    std::vector<const Quad*> worklist;
    const auto mark = [&](Operand value) {
        if (value.is_temp() && !is_needed[value.temp()]) {
            is_needed[value.temp()] = true;
            if (passed_over[value.temp()] != nullptr) {
                worklist.push_back(passed_over[value.temp()]);
            }
        }
    };
    for (std::size_t index = function.blocks.size(); index-- > 0;) {
        const std::vector<Quad>& quads = function.blocks[BlockId(index)].quads;
        for (auto quad = quads.rbegin(); quad != quads.rend(); ++quad) {
            const TempId result = quad->defined();
            if ((result && is_needed[result]) || has_effect(context, *quad)) {
                ir::for_each_use(function, *quad, mark);
            } else if (result) {
                passed_over[result] = &*quad;
            }
            while (!worklist.empty()) {
                const Quad& next = *worklist.back();
                worklist.pop_back();
                ir::for_each_use(function, next, mark);
            }
        }
    }
    return is_needed;
}

} // namespace

Change remove_dead_code(Context& context) {
    const IdVector<TempId, bool> is_needed = find_needed(context);
    const auto is_unused = [&](const Quad& quad) { return !quad.defined() || !is_needed[quad.defined()]; };
    bool has_changed = false;
    for_each_call(context.function, [&](Quad& quad) {
        if (is_unused(quad)) {
            if (!has_effect(context, quad)) {
                context.program.remark(quad.position, "removed a call of '{}', which has no effect",
                                       context.callee_of(quad).name);
            }
            has_changed |= quad.type != Type::Void;
            quad.type = Type::Void;
            quad.result = {};
        }
    });
    for (Block& block : context.function.blocks) {
        has_changed |= std::erase_if(block.quads, [&](const Quad& quad) {
                           return is_unused(quad) && !has_effect(context, quad);
                       }) > 0;
    }
    return context.keeping_definitions(change_if(has_changed));
}

} // namespace quadc::opt
