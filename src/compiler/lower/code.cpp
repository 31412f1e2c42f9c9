// Emits quadruples, and makes, merges and fills lists of jumps.
#include "lower/code.h"

#include "ir/evaluate.h"
#include "ir/flow_graph.h"

#include <fmt/format.h>

#include <utility>

namespace quadc::lower {

void Code::begin(ir::Function function) {
    function_ = std::move(function);
    quads_.clear();
    position_ = function_.position;
    furthest_target_ = 0;
}

ir::Function Code::finish() {
    ir::partition_into_blocks(function_, quads_);
    return std::move(function_);
}

bool Code::is_reachable() const {
    return furthest_target_ == next_quad() || (quads_.back().op != Op::Jump && quads_.back().op != Op::Return);
}

void Code::emit(ir::Quad quad) {
    quad.position = position_;
    if (journal_ != nullptr) {
        journal_->quadruple(next_quad(), quad);
    }
    quads_.push_back(quad);
}

Operand Code::compute(ir::Quad quad) {
    quad.result = function_.add_temp(result_type(quad));
    emit(quad);
    return quad.result;
}

Operand Code::folded(const ir::Quad& quad) {
    const std::optional<Operand> constant = ir::fold(quad, quad.arg1, quad.arg2);
    return constant ? *constant : compute(quad);
}

Operand Code::sum(Operand index, Operand offset) {
    return index.is_int(0) ? offset : folded({Op::Add, ir::Type::I32, index, offset});
}

void Code::for_each_cell(std::int64_t from, std::int64_t to, std::int64_t longest_unrolled,
                         const std::function<void(Operand)>& body) {
    if (to - from <= longest_unrolled) {
        for (std::int64_t index = from; index < to; ++index) {
            body(cell_number(index));
        }
        return;
    }
    const Operand index = compute({Op::Copy, ir::Type::I32, cell_number(from)});
    const QuadNumber top = label_here();
    body(index);
    emit({Op::Add, ir::Type::I32, index, Operand::integer(1), index});
    const Exits more = branch(ir::Relation::Less, ir::Type::I32, index, cell_number(to));
    backpatch("true", more.if_true, top);
    backpatch_here("false", more.if_false);
}

JumpList Code::jump(std::string_view role) {
    return emit_with_hole(role, {Op::Jump});
}

Exits Code::branch(ir::Relation relation, ir::Type type, Operand left, Operand right) {
    const JumpList if_true =
        emit_with_hole("true", {.op = Op::Branch, .type = type, .arg1 = left, .arg2 = right, .relation = relation});
    return {if_true, jump("false")};
}

void Code::jump_back(QuadNumber target) {
    emit({.op = Op::Jump, .result = Operand::label(target)});
}

JumpList Code::emit_with_hole(std::string_view role, const ir::Quad& quad) {
    const JumpList list{next_quad(), next_quad()};
    emit(quad);
    quads_.back().result = Operand::label(JumpList::none);
    if (journal_ != nullptr) {
        journal_->set_role(list.first, role);
        journal_->step("makelist", fmt::format("{} list {}", role, describe(list)), position_);
    }
    return list;
}

Exits Code::negate(Exits condition, Offset position) {
    const Exits negated{condition.if_false, condition.if_true};
    if (journal_ != nullptr) {
        journal_->set_role(negated.if_true.first, "true");
        journal_->set_role(negated.if_false.first, "false");
        journal_->step(
            "swap",
            fmt::format("to true list {}, false list {}", describe(negated.if_true), describe(negated.if_false)),
            position);
    }
    return negated;
}

JumpList Code::merge(std::string_view role, JumpList one, JumpList other) {
    note_role(role, one);
    note_role(role, other);
    if (one.empty() || other.empty()) {
        return one.empty() ? other : one;
    }
    if (journal_ != nullptr) {
        journal_->step("merge", fmt::format("{} list {} + {}", role, describe(one), describe(other)), position_);
    }
    quads_[one.last].result = Operand::label(other.first);
    return {one.first, other.last};
}

void Code::backpatch(std::string_view role, JumpList list, QuadNumber target) {
    if (list.empty()) {
        return;
    }
    note_role(role, list);
    if (journal_ != nullptr) {
        journal_->step("backpatch", fmt::format("{} list {} with {}", role, describe(list), target),
                       quads_[list.first].position);
    }
    for (QuadNumber jump = list.first; jump != JumpList::none;) {
        jump = std::exchange(quads_[jump].result, Operand::label(target)).bits();
    }
    furthest_target_ = std::max(furthest_target_, target);
}

/// Tells the journal when a list is used in a new role.
void Code::note_role(std::string_view role, JumpList list) {
    if (journal_ == nullptr || list.empty()) {
        return;
    }
    if (const std::string_view before = journal_->set_role(list.first, role); before != role) {
        journal_->step("rename", fmt::format("{} list {} to {} list", before, describe(list), role),
                       quads_[list.first].position);
    }
}

/// A long list is cut short, so that the journal grows no faster than the program.
std::string Code::describe(JumpList list) const {
    if (list.empty()) {
        return "{}";
    }
    constexpr int most_shown = 10;
    std::string text = "{" + std::to_string(list.first);
    QuadNumber jump = list.first;
    for (int shown = 1; jump != list.last; ++shown) {
        jump = shown < most_shown ? quads_[jump].result.bits() : list.last;
        text += (shown < most_shown ? ", " : ", ..., ") + std::to_string(jump);
    }
    return text + "}";
}

} // namespace quadc::lower
