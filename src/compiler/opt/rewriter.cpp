// Blocks are in reverse postorder, so one sweep sees each value before its uses, except in the phis of loops.
#include "opt/rewriter.h"

#include "ir/evaluate.h"

namespace quadc::opt {
namespace {

bool may_fold(const Quad& quad) {
    return quad.arg1.is_number() || !fold_trivially(quad).is_none();
}

bool has_same_operation(const Quad& one, const Quad& other) {
    return one.op == other.op && one.arg1.key() == other.arg1.key() && one.arg2.key() == other.arg2.key() &&
           one.result.key() == other.result.key() && one.relation == other.relation;
}

} // namespace

Rewriter::Rewriter(Context& context)
    : Builder(context.function, no_offset), context_(context), definitions_(context.definitions()),
      replacements_(context.function.temps.size()) {
    constexpr std::size_t usual_block = 32;
    quads_.reserve(usual_block);
}

Change Rewriter::sweep() {
    const auto update = [&](Operand& value) { value = resolved(value); };
    for (const BlockId block : function_.blocks.ids()) {
        block_ = block;
        enter_block();
        quads_.clear();
        for (const Quad& quad : function_.blocks[block].quads) {
            position_ = quad.position;
            if (change_ != Change::None) {
                Quad updated = quad;
                ir::for_each_use(function_, updated, update);
                append(updated);
            } else if (may_improve(quad) || may_fold(quad)) {
                append(quad);
            } else {
                keep(quad);
            }
        }
        // What was built to replace a phi must follow the phis that stay.
        const auto is_phi = [](const Quad& quad) { return quad.op == Op::Phi; };
        if (change_ != Change::None) {
            if (!std::ranges::is_partitioned(quads_, is_phi)) {
                std::stable_partition(quads_.begin(), quads_.end(), is_phi);
            }
            function_.blocks[block].quads = quads_;
        }
        leave_block();
    }
    if (change_ == Change::None) {
        return change_;
    }
    for (Block& block : function_.blocks) {
        for (Quad& phi : phis(block)) {
            ir::for_each_use(function_, phi, update);
        }
    }
    return change_;
}

Operand Rewriter::append(const Quad& given) {
    constexpr int max_depth = 64; // a rule may otherwise recurse along a whole chain of operators
    Quad quad = given;
    const TempId first_new(function_.temps.size());
    const bool is_left_alone = !context_.costs.wraps && overflows(quad);
    Operand value = is_left_alone ? Operand() : fold_trivially(quad);
    if (quad.op == Op::Branch && quad.arg1.is_number() && quad.arg2.is_number()) {
        decide_branch(quad, ir::fold(quad, quad.arg1, quad.arg2)->is_int(1));
    } else if (value.is_none() && !is_left_alone && depth_ < max_depth) {
        ++depth_;
        value = improve(quad);
        --depth_;
    }
    if (!value.is_none()) {
        replace(quad.defined(), value, first_new);
        return value;
    }
    if (change_ == Change::None && !has_same_operation(quad, given)) {
        change_ = Change::Quads;
    }
    if (change_ != Change::None || !replacements_.contains(quad.defined())) {
        definitions_.record(quad, block_);
    }
    keep(quad);
    return quad.result;
}

void Rewriter::keep(const Quad& quad) {
    if (quad.op == Op::Call || timer_calls_ > 0) {
        count_timer_calls(quad);
    }
    quads_.push_back(quad);
}

/// A value from `first_new` on was built in place of `temp`, so all that is known of `temp` is true of it. An older
/// value may equal `temp` only under the branches that lead here.
void Rewriter::replace(TempId temp, Operand value, TempId first_new) {
    change_ |= Change::Quads;
    if (replacements_.contains(temp)) {
        replacements_[temp] = value;
        if (value.is_temp() && value.temp() >= first_new) {
            originals_.resize(function_.temps.size());
            originals_[value.temp()] = temp;
        }
        if (value.is_temp() && !function_.temps[value.temp()].name) {
            function_.temps[value.temp()].name = function_.temps[temp].name;
        }
    }
}

Operand Rewriter::resolved(Operand value) const {
    while (value.is_temp() && replacements_.contains(value.temp()) && !replacements_[value.temp()].is_none()) {
        value = replacements_[value.temp()];
    }
    return value;
}

Operand Rewriter::original(Operand value) const {
    return value.is_temp() && originals_.contains(value.temp()) && originals_[value.temp()] ? originals_[value.temp()]
                                                                                            : value;
}

void Rewriter::count_timer_calls(const Quad& quad) {
    if (context_.is_timer_barrier(quad)) {
        ++timer_calls_;
    }
    if (timer_calls_ > 0 && quad.defined()) {
        timer_calls_before_.resize(function_.temps.size());
        timer_calls_before_[quad.defined()] = timer_calls_;
    }
}

bool Rewriter::is_timed_alike(Operand value) const {
    const bool is_recorded = value.is_temp() && timer_calls_before_.contains(value.temp());
    return (is_recorded ? timer_calls_before_[value.temp()] : 0) == timer_calls_;
}

bool Rewriter::may_absorb(Operand value) const {
    if (!is_timed_alike(value)) {
        return false;
    }
    value = original(value);
    const IdVector<TempId, Usage>& usage = context_.usage();
    return value.is_temp() && (!usage.contains(value.temp()) || usage[value.temp()].count <= 1);
}

void Rewriter::decide_branch(Quad& branch, bool holds) {
    std::array<BlockId, 2>& targets = function_.blocks[block_].targets;
    targets = {targets[holds ? 0 : 1]};
    branch = {.op = Op::Jump, .position = branch.position};
    change_ = Change::Flow;
}

} // namespace quadc::opt
