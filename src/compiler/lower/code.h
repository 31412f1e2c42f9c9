// The numbered three-address instructions (quadruples) of one function, and backpatching (Dragon book, section 6.7).
//
// A jump whose target is not yet known is emitted with a hole, and kept on a list of jumps that will all go to the
// same place. When that place is reached, the list is backpatched with its number. As in the textbook, a list takes no
// room of its own: each hole holds the number of the next jump on its list.
#pragma once

#include "ir/module.h"
#include "lower/journal.h"

#include <functional>

namespace quadc::lower {

using ir::Op;
using ir::Operand;

/// The number of a quadruple within its function.
using QuadNumber = std::uint32_t;

/// An index or a count of cells, which the limit on an object's size keeps within an int.
constexpr Operand cell_number(std::int64_t number) {
    return Operand::integer(static_cast<std::int32_t>(number));
}

struct JumpList {
    static constexpr QuadNumber none = UINT32_MAX;

    QuadNumber first = none;
    QuadNumber last = none;

    bool empty() const { return first == none; }
};

/// The jumps that a condition takes when it holds, and when it does not.
struct Exits {
    JumpList if_true{};
    JumpList if_false{};
};

/// In the functions on lists, `role` is only for the journal: "true", "false", "next", "break", "continue", "goto" or
/// "case".
class Code {
public:
    /// `journal` is null unless backpatching is being traced.
    explicit Code(Journal* journal) : journal_(journal) {}

    /// Starts on the body of a function.
    void begin(ir::Function function);

    /// Cuts the quadruples into basic blocks. The last must be a jump or a return.
    ir::Function finish();

    ir::Function& function() { return function_; }

    /// Sets the place in the source of the quadruples that follow.
    void at(Offset position) { position_ = position; }
    Offset position() const { return position_; }

    /// The textbook's `nextinstr`.
    QuadNumber next_quad() const { return static_cast<QuadNumber>(quads_.size()); }

    /// The same, for a place to which later jumps may come back.
    QuadNumber label_here() { return furthest_target_ = next_quad(); }

    /// False just after a jump or a return, unless some jump has this place as its target.
    bool is_reachable() const;

    void emit(ir::Quad quad);

    /// Emits a quadruple with a new temporary as its result, and returns that.
    Operand compute(ir::Quad quad);

    /// The same, but gives a constant without emitting anything if the arguments are constants. This is for arithmetic
    /// that the programmer does not think of as such: `-1`, `2` as a float, the place of `a[1][2]`.
    Operand folded(const ir::Quad& quad);

    /// An index plus an offset.
    Operand sum(Operand index, Operand offset);

    /// Emits `body` for each index from `from` up to but not including `to`: unrolled if they are few, or else in a
    /// loop.
    void for_each_cell(std::int64_t from, std::int64_t to, std::int64_t longest_unrolled,
                       const std::function<void(Operand index)>& body);

    /// Emits a jump with a hole, and returns the list of just that jump: the textbook's `makelist`.
    JumpList jump(std::string_view role);

    /// Emits `if left relation right goto _` and `goto _`.
    Exits branch(ir::Relation relation, ir::Type type, Operand left, Operand right);

    /// Emits a jump to a quadruple that is already there.
    void jump_back(QuadNumber target);

    /// The exits of `!condition`, whose operator is at `position`. No quadruple is needed.
    Exits negate(Exits condition, Offset position);

    JumpList merge(std::string_view role, JumpList one, JumpList other);
    void backpatch(std::string_view role, JumpList list, QuadNumber target);

    /// Backpatches with the quadruple that comes next.
    void backpatch_here(std::string_view role, JumpList list) { backpatch(role, list, next_quad()); }

private:
    JumpList emit_with_hole(std::string_view role, const ir::Quad& quad);
    void note_role(std::string_view role, JumpList list);
    std::string describe(JumpList list) const;

    Journal* journal_;
    ir::Function function_;
    std::vector<ir::Quad> quads_;
    Offset position_ = no_offset;
    QuadNumber furthest_target_ = 0;
};

} // namespace quadc::lower
