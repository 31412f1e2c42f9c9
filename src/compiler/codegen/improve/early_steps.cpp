// A loop that walks through an array ends with `sw x, 28(p); addi p, p, 32; bne p, end`, and its branch must wait a
// cycle for the addition. With `addi p, p, 32; sw x, -4(p); bne p, end`, the store and the branch start together.
//
// The rewrite is legal when the addition passes no barrier, and each instruction that it passes either does not name
// the pointer, or is a store that names it only as its base. That store's offset is then reduced by the step, and
// must still fit in the instruction.
#include "codegen/improve/improve.h"
#include "codegen/scheduling/dependences.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace quadc::codegen {
namespace {

bool is_step_of_tested(const Instruction& step, const Instruction& branch, const Description& machine) {
    return step.opcode == machine.add_to_address && step.result == step.sources[0] && !step.slot &&
           std::ranges::count(branch.sources, step.result) > 0;
}

/// A load is not worth passing, since the scheduler puts it well before the end of the block.
void move_step_up(std::vector<Instruction>& code, std::size_t index, const Description& machine) {
    constexpr std::size_t farthest = 6;
    const std::size_t limit = index - std::min(index, farthest);
    const Register pointer = code[index].result;
    const std::int64_t step = code[index].immediate;
    for (; index > limit; --index) {
        Instruction& above = code[index - 1];
        if (is_barrier(above) || above.result == pointer || above.sources[1] == pointer ||
            above.sources[2] == pointer) {
            return;
        }
        if (above.sources[0] == pointer) {
            if (above.opcode == nullptr || above.opcode->work != Work::Store || above.slot ||
                std::abs(above.immediate - step) > machine.costs.largest_immediate) {
                return;
            }
            above.immediate = static_cast<std::int32_t>(above.immediate - step);
        }
        std::swap(above, code[index]);
    }
}

} // namespace

void step_pointers_early(Function& function, const Description& machine) {
    constexpr std::size_t window = 6;
    for (const BlockId id : function.order) {
        std::vector<Instruction>& code = function.blocks[id].code;
        if (code.back().kind != Kind::Branch || machine.add_to_address == nullptr) {
            continue;
        }
        for (std::size_t index = code.size() - 1; index-- > 0 && code.size() - index <= window;) {
            if (is_step_of_tested(code[index], code.back(), machine)) {
                move_step_up(code, index, machine);
                break;
            }
        }
    }
}

} // namespace quadc::codegen
