// Inlining. Callees are optimised before their callers, so each is judged by its final size. A callee that is no bigger
// than a call, or that has only this call, is nearly always inlined. Others must be small, or be called in a loop, or
// have constant arguments.
//
// The rewrite is legal when the callee is defined in the module and is not the caller itself. The same operations then
// run in the same order. The limits on the size of code and frames decide only whether it is worthwhile.
#include "opt/edit/inlining.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class Inliner {
public:
    explicit Inliner(Context& context)
        : context_(context), program_(context.program), function_(context.function),
          frame_size_(frame_size_of(function_)), size_(size_of(function_)) {}

    bool inline_calls() {
        bool has_changed = false;
        for (const BlockId block : function_.blocks.ids()) {
            // Backward, so that splitting a block moves each quadruple only once.
            for (std::size_t index = function_.blocks[block].quads.size(); index-- > 0;) {
                const Quad call = function_.blocks[block].quads[index];
                if (call.op == Op::Call && !context_.callee_of(call).is_external() && accepts(call, block)) {
                    const Function& callee = context_.callee_of(call);
                    program_.remark(call.position, "inlined '{}' into '{}'", callee.name, function_.name);
                    inline_call(function_, block, index, callee);
                    frame_size_ += frame_size_of(callee);
                    size_ += size_of(callee);
                    if (!is_only_call(call.arg1.function())) {
                        for_each_call(callee, [&](const Quad& copy) { ++program_.call_counts[copy.arg1.function()]; });
                    }
                    has_changed = true;
                }
            }
        }
        return has_changed;
    }

private:
    /// Counts no further than it must, since one huge function may have many callers.
    static int size_up_to(const Function& function, int limit) {
        int size = 0;
        for (auto block = function.blocks.begin(); block != function.blocks.end() && size <= limit; ++block) {
            size += size_of(*block);
        }
        return size;
    }

    bool is_only_call(FunctionId callee) const {
        return program_.call_counts[callee] == 1 && !program_.module.functions[callee].is_exported;
    }

    int size_limit(const Quad& call, BlockId block) const {
        if (program_.options.level == 1) {
            return 30;
        }
        const bool has_constant =
            std::ranges::any_of(function_.arguments(call), [](Operand value) { return !value.is_temp(); });
        const int depth = context_.flow().depth(block);
        return depth > 0 ? 400 : has_constant ? 250 : 120;
    }

    bool accepts(const Quad& call, BlockId block) {
        constexpr int max_moved = 5000;
        constexpr int max_caller = 6000;
        const FunctionId id = call.arg1.function();
        const Function& callee = context_.callee_of(call);
        const auto refuse = [&](std::string_view reason) {
            program_.missed(call.position, "did not inline '{}': {}", callee.name, reason);
            return false;
        };
        if (program_.call_graph.is_recursive(id)) {
            return refuse("it is recursive");
        }
        const std::int64_t max_frame = program_.call_graph.is_recursive(context_.id) ? 64 : 1 << 16;
        if (const std::int64_t frame = frame_size_of(callee); frame > 0 && frame_size_ + frame > max_frame) {
            return refuse("its arrays would make the caller's frame too large");
        }
        const int call_size = static_cast<int>(callee.parameters.size()) + context_.costs.call;
        const int limit = is_only_call(id) ? max_moved : std::max(size_limit(call, block), call_size);
        const int size = size_up_to(callee, limit);
        if (size > limit) {
            return refuse("it is too large");
        }
        if (size <= call_size) {
            return true;
        }
        // Outside a loop, a large caller has little to gain, and takes longer to compile than its parts would.
        if (size_ > max_caller && context_.flow().depth(block) == 0) {
            return refuse("the caller is too large");
        }
        return (is_only_call(id) ? program_.may_move(size) : program_.may_grow(size - call_size)) ||
               refuse("the program has grown enough");
    }

    Context& context_;
    Program& program_;
    Function& function_;
    std::int64_t frame_size_;
    int size_;
};

} // namespace

Change inline_calls(Context& context) {
    return change_if(Inliner(context).inline_calls(), Change::Flow);
}

} // namespace quadc::opt
