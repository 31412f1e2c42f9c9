// Inter-array padding. Two addresses compete for one set of a cache if they lie a multiple of its way size apart. So in
// arrays whose sizes are powers of two, `a[i]`, `b[i]` and `c[i]` all fall into one set. A few unused lines at the end
// of each large array make the next one start in a different set.
//
// The rewrite is legal when the target's addresses count bytes, because no valid program uses memory past an array.
#include "opt/memory/object_uses.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool pad_object(ir::Object& object, const ir::Costs& costs) {
    const std::int64_t way = costs.memory.first.way_size() / costs.word_size;
    const std::int64_t line = costs.memory.line_size / costs.word_size;
    if (object.count < way || (object.element != Type::I32 && object.element != Type::F32)) {
        return false;
    }
    // An odd number of lines, near the golden section of a way, spreads any number of arrays evenly over the sets.
    const std::int64_t wanted = (way / line * 382 / 1000 | 1) * line;
    const std::int64_t padding = (wanted - object.count % way + way) % way;
    object.count += padding;
    return padding > 0;
}

} // namespace

bool pad_arrays(Program& program) {
    if (!program.costs.memory.has_cache() || program.costs.word_size == 0 || !globals_may_grow(program)) {
        return false;
    }
    int padded = 0;
    for (ir::Global& global : program.module.globals) {
        padded += pad_object(global, program.costs) ? 1 : 0;
    }
    for (const FunctionId id : program.call_graph.bottom_up()) {
        // A recursion has many frames, and must not need more of the stack than it did.
        for (ir::Object& local : program.module.functions[id].locals) {
            padded += !program.call_graph.is_recursive(id) && pad_object(local, program.costs) ? 1 : 0;
        }
    }
    if (padded > 0) {
        program.remark(no_offset, "arrays padded so that they start in different sets of the cache: {}", padded);
    }
    return padded > 0;
}

} // namespace quadc::opt
