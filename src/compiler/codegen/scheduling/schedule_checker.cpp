// Validates a schedule after the fact. Any order can be reached by exchanging neighbours, and each pair that ends up
// reversed is exchanged once. So the new order is right if the two instructions of every such pair commute.
#include "codegen/scheduling/scheduling.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace quadc::codegen {
namespace {

class ScheduleChecker {
public:
    ScheduleChecker(const SchedulingJob& job, std::span<const Instruction> code)
        : function_(job.function), quads_(job.quads), machine_(job.machine), code_(code) {}

    /// Why two instructions must keep their order, or nothing if they commute.
    std::string_view conflict(std::size_t first, std::size_t second) const {
        const Instruction& a = code_[first];
        const Instruction& b = code_[second];
        if (!may_move(a) || !may_move(b)) {
            return "one of them may not move";
        }
        if (mentions(a, b.result) || mentions(b, a.result)) {
            return "one writes a register that the other uses";
        }
        const bool has_store = writes_memory(a) || writes_memory(b);
        if (has_store && uses_memory(a) && uses_memory(b) && !are_apart(first, second)) {
            return "they may touch the same memory";
        }
        return {};
    }

private:
    static bool writes_memory(const Instruction& instruction) {
        return instruction.kind == Kind::Spill || instruction.kind == Kind::Effect;
    }

    static bool uses_memory(const Instruction& instruction) {
        return writes_memory(instruction) || instruction.kind == Kind::Reload ||
               (instruction.kind == Kind::Read && instruction.opcode->work != Work::Divide);
    }

    static bool may_move(const Instruction& instruction) {
        switch (instruction.kind) {
        case Kind::Constant:
        case Kind::Pure:
        case Kind::Read:
        case Kind::Move:
        case Kind::Reload:
        case Kind::Spill: return !instruction.fixed;
        case Kind::Effect: return !instruction.fixed && instruction.opcode->work == Work::Store;
        default: return false;
        }
    }

    static bool mentions(const Instruction& instruction, Register reg) {
        return reg && (instruction.result == reg || std::ranges::count(instruction.sources, reg) > 0);
    }

    ir::AliasClasses classes_of(const Instruction& access) const {
        const Origin origin = access.origin;
        return origin.block ? quads_.blocks[origin.block].quads[origin.index].alias_classes : ir::any_alias_class;
    }

    bool are_apart(std::size_t first, std::size_t second) const {
        const Instruction& a = code_[first];
        const Instruction& b = code_[second];
        if (a.opcode == nullptr && b.opcode == nullptr) {
            return a.slot != b.slot && (function_.slots[a.slot].role == Slot::Role::Spill ||
                                        function_.slots[b.slot].role == Slot::Role::Spill);
        }
        if (a.opcode == nullptr || b.opcode == nullptr || (classes_of(a) & classes_of(b)) == 0) {
            return true;
        }
        const Register base = a.sources[0];
        const bool base_changes =
            base && std::ranges::count(code_.subspan(first, second - first), base, &Instruction::result) > 0;
        if (base != b.sources[0] || base_changes || a.slot != b.slot || a.symbol != b.symbol) {
            return false;
        }
        const std::int64_t distance = std::int64_t{b.immediate} - a.immediate;
        return distance >= machine_.size_of(a.type) || -distance >= machine_.size_of(b.type);
    }

    const Function& function_;
    const ir::Function& quads_;
    const Description& machine_;
    std::span<const Instruction> code_;
};

} // namespace

std::optional<std::string> find_schedule_flaw(const SchedulingJob& job, std::span<const Instruction> code,
                                              std::span<const std::uint32_t> order) {
    std::vector<bool> is_placed(code.size());
    const ScheduleChecker checker(job, code);
    for (const std::uint32_t index : order) {
        if (index >= code.size() || is_placed[index]) {
            return "an instruction was added";
        }
        for (std::uint32_t earlier = 0; earlier < index; ++earlier) {
            if (const std::string_view why = is_placed[earlier] ? "" : checker.conflict(earlier, index); !why.empty()) {
                return fmt::format("instruction {} was moved before instruction {}, but {}", index, earlier, why);
            }
        }
        is_placed[index] = true;
    }
    return order.size() == code.size() ? std::nullopt : std::optional<std::string>("an instruction was lost");
}

void verify_schedule(const SchedulingJob& job, BlockId block, std::span<const Instruction> code,
                     std::span<const std::uint32_t> order) {
    if (const auto flaw = job.verify ? find_schedule_flaw(job, code, order) : std::nullopt) {
        throw InternalError(
            fmt::format("wrong schedule for '{}': in block {}, {}", job.quads.name, block.index(), *flaw));
    }
}

} // namespace quadc::codegen
