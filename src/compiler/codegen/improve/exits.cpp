// Tail duplication of returning blocks, and tail-call elimination. A path with a return of its own can put its result
// straight in the right register, and need not make an activation record for the sake of another path.
//
// The rewrite is legal when, for duplication, the path reaches the returning block by an unconditional jump. A call
// becomes a jump when only moves lie between it and the return, the function returns the call's result or nothing, and
// the function does return to a caller. Its activation record is gone while the callee runs, so the function must also
// have no local object, to which an argument could point, and must pass no argument on the stack.
#include "codegen/frame.h"
#include "codegen/improve/improve.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// In instructions, with the Return. The second limit is for a copy that saves its path from making the frame.
constexpr std::size_t short_exit = 6;
constexpr std::size_t short_exit_without_frame = 20;

bool is_short_exit(const Block& block, std::size_t limit) {
    return block.code.back().kind == Kind::Return && block.code.size() <= limit &&
           std::ranges::none_of(block.code, [](const Instruction& each) { return each.kind == Kind::Call; });
}

/// Follows the returned value back through moves. Returns the register that holds it before `code[first]`.
Register trace_result(const std::vector<Instruction>& code, std::size_t first) {
    Register holder = code.back().sources[0];
    for (std::size_t index = code.size() - 1; index-- > first;) {
        holder = holder && code[index].result == holder ? code[index].sources[0] : holder;
    }
    return holder;
}

/// The frame is gone when the callee runs, so it must hold no argument and nothing that an argument may point to.
bool can_release_frame_early(const Function& function) {
    return function.returns && std::ranges::none_of(function.slots, [](const Slot& slot) {
               return slot.role == Slot::Role::Object || slot.role == Slot::Role::Outgoing;
           });
}

void simplify_exit(std::vector<Instruction>& code, bool may_tail_call) {
    std::size_t first_move = code.size() - 1;
    while (first_move > 0 && code[first_move - 1].kind == Kind::Move) {
        --first_move;
    }
    const Register returned = code.back().sources[0];
    const Register holder = trace_result(code, first_move);
    if (first_move == 0 && is_physical(holder)) {
        return;
    }
    if (may_tail_call && first_move > 0 && code[first_move - 1].kind == Kind::Call &&
        (!returned || (holder == returned && code[first_move - 1].result == returned))) {
        code.resize(first_move);
        code.back().kind = Kind::TailCall;
        code.back().result = {};
    } else if (is_virtual(holder)) {
        const Instruction exit = code.back();
        code.resize(first_move);
        code.push_back({.kind = Kind::Move, .result = returned, .sources = {holder}, .origin = exit.origin});
        code.push_back(exit);
    }
}

} // namespace

void simplify_exits(Function& function, const Description& machine) {
    const IdVector<BlockId, bool> has_frame = find_framed_blocks(function, 0);
    const auto limit_for = [&](BlockId from, BlockId exit) {
        return !has_frame[from] && has_frame[exit] && !machine.costs.is_cramped ? short_exit_without_frame : short_exit;
    };
    // The blocks on edges come last in the order, so they need a second round after their targets have had one.
    for (int round = 0; round < 2; ++round) {
        for (auto id = function.order.rbegin(); id != function.order.rend(); ++id) {
            Block& block = function.blocks[*id];
            if (block.successor_count() == 1 &&
                is_short_exit(function.blocks[block.targets[0]], limit_for(*id, block.targets[0]))) {
                const std::vector<Instruction>& exit = function.blocks[block.targets[0]].code;
                block.code.pop_back();
                block.code.insert(block.code.end(), exit.begin(), exit.end());
                block.targets = {};
            }
        }
    }
    const bool may_tail_call = machine.has_tail_calls && can_release_frame_early(function);
    for (const BlockId id : function.order) {
        if (function.blocks[id].code.back().kind == Kind::Return) {
            simplify_exit(function.blocks[id].code, may_tail_call);
        }
    }
}

} // namespace quadc::codegen
