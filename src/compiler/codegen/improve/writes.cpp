// One walk in order finds everything, since a write that dominates a read comes before it.
#include "codegen/improve/writes.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

bool lies_between(const std::vector<std::uint32_t>& numbers, std::uint32_t first, std::uint32_t last) {
    const auto next = std::ranges::upper_bound(numbers, first);
    return next != numbers.end() && *next < last;
}

} // namespace

Writes::Writes(const Function& function, const Flow& flow)
    : flow_(flow), values_(function.registers.size()), extents_(function.blocks.size()) {
    Site site;
    for (const BlockId id : function.order) {
        site.block = id;
        extents_[id].first = site.number;
        for (const Instruction& instruction : function.blocks[id].code) {
            for_each_read(instruction, [&](Register reg) { note_read(reg, site); });
            if (is_virtual(instruction.result)) {
                note_write(instruction.result, site);
            }
            if (instruction.kind == Kind::Call) {
                calls_.push_back(site.number);
            }
            if (instruction.may_time) {
                timer_calls_.push_back(site.number);
            }
            extents_[id].second = site.number++;
        }
    }
}

void Writes::note_read(Register reg, Site site) {
    Value& value = values_[reg];
    value.has_single_definition = value.has_single_definition && dominates(value.definition, site);
    if (value.first_read.block) {
        value.reads_follow_first = value.reads_follow_first && dominates(value.first_read, site);
    } else {
        value.first_read = site;
    }
}

void Writes::note_write(Register reg, Site site) {
    Value& value = values_[reg];
    if (value.definition.block) {
        value.redefinitions.push_back(site.number);
        value.has_single_definition = false;
    } else {
        value.definition = site;
    }
}

bool Writes::dominates(Site above, Site below) const {
    return above.block == below.block ? above.number < below.number
                                      : above.block && flow_.dominators().dominates(above.block, below.block);
}

bool Writes::can_move(const Instruction& instruction, Site above, Site below) const {
    std::uint32_t last = below.number;
    for (LoopId loop = flow_.loop_of(below.block); !flow_.is_in(above.block, loop); loop = flow_.loop(loop).parent) {
        last = last_of(flow_.loop(loop).last).number;
    }
    const bool is_numbering_reliable = flow_.is_structured() || above.block == below.block;
    const bool may_cross_timer =
        is_numbering_reliable ? lies_between(timer_calls_, above.number, last) : !timer_calls_.empty();
    if (may_cross_timer && instruction.kind != Kind::Constant) {
        return false;
    }
    return std::ranges::all_of(instruction.sources, [&](Register reg) {
        if (!is_virtual(reg)) {
            return true;
        }
        const Value& value = values_[reg];
        if (value.has_single_definition) {
            return dominates(value.definition, {above.block, above.number + 1});
        }
        return flow_.is_structured() && value.definition.number <= above.number &&
               (!lies_between(value.redefinitions, above.number, last) || holds_on_only_path(value, above, below));
    });
}

/// Whether just one short path leads down from `above` to `below`, and no later write lies on it.
bool Writes::holds_on_only_path(const Value& value, Site above, Site below) const {
    constexpr int longest_path = 8;
    for (int length = 0; below.block != above.block; ++length) {
        const std::span<const BlockId> predecessors = flow_.predecessors(below.block);
        if (length == longest_path || predecessors.size() != 1 ||
            lies_between(value.redefinitions, first_of(below.block).number - 1, below.number)) {
            return false;
        }
        below = last_of(predecessors.front());
    }
    return !lies_between(value.redefinitions, above.number, below.number);
}

bool Writes::has_call_between(Site above, Site below) const {
    return lies_between(calls_, above.number, below.number);
}

} // namespace quadc::codegen
