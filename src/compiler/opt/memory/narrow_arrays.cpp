// Array narrowing. A language without a byte type keeps flags, such as those of a sieve, in arrays of `int`. If an
// array only ever holds values from 0 to 255, it can be an array of bytes, which fills a quarter as many cache lines.
//
// The rewrite is legal when the array is a global that starts as zeros, it is used only as the base of loads and stores
// of integers, and value ranges prove that every stored value lies from 0 to 255. A byte load then gives the same
// value.
#include "opt/memory/object_uses.h"
#include "opt/passes.h"

#include <set>

namespace quadc::opt {
namespace {

bool accesses_one_of(const Quad& quad, const std::set<GlobalId>& arrays) {
    return is_access(quad) && quad.arg1.is_global() && arrays.contains(quad.arg1.global());
}

/// Removes from the candidates each array to which the function may store a value that is not a byte.
void keep_arrays_of_bytes(Context& context, std::set<GlobalId>& candidates) {
    for (const BlockId block : context.function.blocks.ids()) {
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (!accesses_one_of(quad, candidates)) {
                continue;
            }
            if (quad.type != Type::I32 ||
                (quad.op == Op::Store && !context.ranges().at(quad.result, block).is_within(0, UINT8_MAX))) {
                candidates.erase(quad.arg1.global());
            }
        }
    }
}

} // namespace

bool narrow_arrays(Program& program) {
    // Loops over bytes are not prepared for vector code, and to lose that could cost more than the cache gains.
    const bool may_gain = program.costs.memory.has_cache() && !program.costs.vectorises_loops;
    std::set<GlobalId> arrays = may_gain ? find_large_private_arrays(program) : std::set<GlobalId>();
    const auto uses_arrays = [&](const Quad& quad) { return accesses_one_of(quad, arrays); };
    for (const FunctionId id : program.module.functions.ids()) {
        if (has_quad(program.module.functions[id], uses_arrays)) {
            Context context(program, id);
            keep_arrays_of_bytes(context, arrays);
        }
    }
    for (Function& function : program.module.functions) {
        for_each_quad(function, [&](Quad& quad) {
            if (!uses_arrays(quad)) {
                return;
            }
            quad.type = Type::I8;
            if (ir::Global& array = program.module.globals[quad.arg1.global()]; array.element != Type::I8) {
                array.element = Type::I8;
                program.remark(quad.position, "'{}' holds only values from 0 to 255, so it is an array of bytes",
                               array.name);
            }
        });
    }
    return !arrays.empty();
}

} // namespace quadc::opt
