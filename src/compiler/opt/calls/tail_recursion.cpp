// Tail-recursion elimination: a function's last call to itself becomes a jump to its start. The call need not be quite
// last. If its result is only added to other integers, or only multiplied by them, an accumulator collects those and is
// applied at each remaining return.
//
// The rewrite is legal when the call can reach no array of the current frame, and all that follows it may run before
// it. That rules out stores and calls, any work if the function uses a timer, and a load if the function writes memory.
// A division or a load that may trap moves only if the function does no input or output and is proved to return.
// Integer addition and multiplication wrap, so they are associative; those on floats are not, and get no accumulator.
// A function with locals in memory must not compare addresses, since all its activations now share one frame.
#include "opt/calls/returning.h"
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/passes.h"

#include <utility>

namespace quadc::opt {
namespace {

struct TailCall {
    BlockId block;
    std::size_t index;
    Op accumulation = Op::Copy; ///< Add, Mul, or Copy for none
    Operand result{};           ///< what is returned, in terms of the call's value
};

class TailCallFinder {
public:
    explicit TailCallFinder(Context& context) : context_(context), function_(context.function) {}

    std::optional<TailCall> find_in(BlockId block) const {
        const std::vector<Quad>& quads = function_.blocks[block].quads;
        const auto call =
            std::find_if(quads.rbegin(), quads.rend(), [](const Quad& quad) { return quad.op == Op::Call; });
        if (call == quads.rend() || call->arg1 != Operand(context_.id) || passes_frame(*call)) {
            return std::nullopt;
        }
        TailCall tail{block, static_cast<std::size_t>(quads.rend() - call) - 1, Op::Copy, call->result};
        for (std::size_t index = tail.index + 1; index + 1 < quads.size(); ++index) {
            if (!follow(tail, quads[index])) {
                context_.program.missed(call->position, "this recursion is no loop: there is work to do after it");
                return std::nullopt;
            }
        }
        return returns(block, tail.result) ? std::optional(tail) : std::nullopt;
    }

private:
    /// The next iteration reuses the frame, so no pointer into it may still be used or compared.
    bool passes_frame(const Quad& call) const {
        return !function_.locals.empty() &&
               (context_.summary_of(call).compares_addresses || context_.aliases().may_use_frame(call));
    }

    /// Whether a quadruple that does not use the call's value may run before the call.
    bool may_precede_call(const Quad& quad) const {
        if (is_speculable(quad)) {
            return true;
        }
        const Summary& summary = context_.program.summaries[context_.id];
        if (quad.op == Op::Load && summary.writes.is_empty()) {
            return !summary.is_observable() || context_.aliases().never_traps(quad);
        }
        return ir::is_pure(quad.op) && !summary.is_observable();
    }

    /// Whether a quadruple after the call could be done before it instead.
    bool follow(TailCall& tail, const Quad& quad) const {
        if (context_.program.summaries[context_.id].uses_timers) {
            return false;
        }
        if (tail.result.is_none() || (quad.arg1 != tail.result && quad.arg2 != tail.result)) {
            return may_precede_call(quad);
        }
        const Op op = quad.op == Op::Sub && quad.arg1 == tail.result ? Op::Add : quad.op;
        if ((op != Op::Add && op != Op::Mul) || quad.type != Type::I32 ||
            context_.usage()[tail.result.temp()].count != 1 ||
            (tail.accumulation != Op::Copy && tail.accumulation != op)) {
            return false;
        }
        tail.accumulation = op;
        tail.result = quad.result;
        return true;
    }

    /// Whether the end of the block leads, through blocks that do nothing, to a return of the value.
    bool returns(BlockId id, Operand value) const {
        constexpr int max_steps = 8;
        if (value.is_temp() && context_.usage()[value.temp()].count > 1) {
            return false;
        }
        for (int step = 0; step < max_steps && function_.blocks[id].terminator().op == Op::Jump; ++step) {
            const BlockId previous = std::exchange(id, function_.blocks[id].targets[0]);
            if (phi_count(function_.blocks[id]) + 1 != function_.blocks[id].quads.size()) {
                return false;
            }
            for (const Quad& phi : phis(function_.blocks[id])) {
                value = input_from(function_, phi, previous) == value ? phi.result : value;
            }
        }
        return function_.blocks[id].terminator().op == Op::Return && function_.blocks[id].terminator().arg1 == value;
    }

    Context& context_;
    const Function& function_;
};

/// Running what follows the call on the accumulator, in place of the call's value, gives the next accumulator.
void replace_by_jump(Function& function, const TailCall& tail, TempId accumulator, BlockId start) {
    std::vector<Quad>& quads = function.blocks[tail.block].quads;
    Quad& call = quads[tail.index];
    std::vector<Operand> arguments = function.arguments(call);
    Builder builder(function, call.position);
    if (call.defined()) {
        set_copy(call, accumulator ? accumulator : Operand::zero(call.type));
    } else {
        quads.erase(quads.begin() + static_cast<std::ptrdiff_t>(tail.index));
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const TempId held = function.temps.add(function.temps[function.parameters[index]]);
        builder.assign(held, std::exchange(arguments[index], held));
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        builder.assign(function.parameters[index], arguments[index]);
    }
    if (accumulator) {
        builder.assign(accumulator, tail.result);
    }
    builder.place_at_end(tail.block);
    set_jump(function.blocks[tail.block], start);
}

} // namespace

Change remove_tail_recursion(Context& context) {
    Function& function = context.function;
    if (!context.program.call_graph.is_recursive(context.id)) {
        return Change::None;
    }
    try_to_prove_return(context);
    std::vector<TailCall> tails;
    Op accumulation = Op::Copy;
    for (const BlockId block : function.blocks.ids()) {
        const std::optional<TailCall> tail = TailCallFinder(context).find_in(block);
        if (tail &&
            (tail->accumulation == Op::Copy || accumulation == Op::Copy || tail->accumulation == accumulation)) {
            accumulation = tail->accumulation == Op::Copy ? accumulation : tail->accumulation;
            context.program.remark(function.blocks[block].quads[tail->index].position,
                                   "turned this recursion into a loop");
            tails.push_back(*tail);
        }
    }
    if (tails.empty()) {
        return Change::None;
    }
    const BlockId start = split_block(function, entry_block, 0);
    const TempId accumulator = accumulation == Op::Copy ? TempId() : function.add_variable(Type::I32, "accumulator");
    for (TailCall& tail : tails) {
        tail.block = tail.block == entry_block ? start : tail.block;
        replace_by_jump(function, tail, accumulator, start);
    }
    if (accumulator) {
        Builder builder(function, function.position);
        builder.assign(accumulator, constant(accumulation == Op::Mul ? 1 : 0));
        builder.place_at_end(entry_block);
        for (const BlockId block : function.blocks.ids()) {
            if (Quad& last = function.blocks[block].terminator(); last.op == Op::Return) {
                last.arg1 = builder.make(accumulation, accumulator, last.arg1);
                builder.place_at_end(block);
            }
        }
    }
    return Change::Flow;
}

} // namespace quadc::opt
