// If-conversion. Where the two sides of a branch do a little arithmetic and then meet, it may be cheaper to run both
// and choose between the results. The target's costs decide, with both sides taken to be equally likely.
//
// The rewrite is legal when each side is either empty or one block that only the branch enters, both go to the same
// join, and every quadruple on them is pure and cannot trap. The test must be on integers, so that it can be negated.
// No edge may leave a loop or go to a loop's header.
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class IfConverter {
public:
    IfConverter(Context& context, BlockId head)
        : context_(context), function_(context.function), costs_(context.costs), head_(head),
          branch_(function_.blocks[head].terminator()), builder_(function_, branch_.position) {}

    bool convert() {
        if (branch_.op != Op::Branch || branch_.type != Type::I32 || !find_join() || !is_worthwhile()) {
            return false;
        }
        for (const BlockId side : sides_) {
            if (side != head_) {
                const std::vector<Quad>& quads = function_.blocks[side].quads;
                insert_before_terminator(function_.blocks[head_], {quads.data(), quads.size() - 1});
            }
        }
        for (const Quad& phi : phis(function_.blocks[join_])) {
            set_input(function_, phi, {head_, choose(choice_for(phi))});
        }
        builder_.place_at_end(head_);
        set_jump(function_.blocks[head_], join_);
        context_.program.remark(branch_.position, "replaced this branch by arithmetic");
        return true;
    }

private:
    struct Choice {
        Operand if_true;
        Operand if_false;
        Type type;
        std::int64_t excess = 0; ///< of the first over the second, where that is a constant
    };

    bool is_plain_side(BlockId id) const {
        constexpr int max_size = 3;
        const Block& block = function_.blocks[id];
        return context_.flow().predecessors(id).size() == 1 && block.successor_count() == 1 &&
               size_of(block) <= max_size && !context_.flow().leaves_loop({head_, id}) &&
               std::all_of(block.quads.begin(), block.quads.end() - 1, is_speculable);
    }

    bool find_join() {
        std::array<BlockId, 2> ends = function_.blocks[head_].targets;
        for (const int way : {0, 1}) {
            sides_[way] = is_plain_side(ends[way]) ? ends[way] : head_;
            ends[way] = sides_[way] == head_ ? ends[way] : function_.blocks[ends[way]].targets[0];
        }
        join_ = ends[0];
        return ends[0] == ends[1] && !context_.flow().is_header(join_);
    }

    Choice choice_for(const Quad& phi) const {
        Choice choice{input_from(function_, phi, sides_[0]), input_from(function_, phi, sides_[1]), phi.type};
        if (phi.type == Type::I32) {
            Linear difference = Linear::of(choice.if_true, context_.definitions(), head_);
            if (difference.add(Linear::of(choice.if_false, context_.definitions(), head_), -1) &&
                difference.is_constant()) {
                choice.excess = difference.offset;
            }
        }
        return choice;
    }

    /// Two values that differ by one are the lesser plus a comparison's 0 or 1.
    static bool is_count(const Choice& choice) { return std::abs(choice.excess) == 1; }

    static int cost_of(const Quad& quad, const ir::Costs& costs) {
        if (quad.op == Op::Div || quad.op == Op::Rem) {
            return costs.divide;
        }
        const bool is_shift = quad.arg2.is_int() && exact_log2(quad.arg2.int_value()) > 0;
        return (quad.op == Op::Mul && !is_shift) || quad.type == Type::F32 ? costs.multiply : 1;
    }

    bool is_worthwhile() const {
        const bool is_against_zero = branch_.arg2.is_int(0);
        const bool is_ordered = !is_equality(branch_.relation);
        double branching = costs_.branch + (is_ordered && !is_against_zero ? costs_.ordered_branch : 0);
        double choosing = !is_ordered && is_against_zero ? 0 : 1;
        int busy_sides = 0;
        for (const BlockId side : sides_) {
            for (std::size_t index = 0; side != head_ && index + 1 < function_.blocks[side].quads.size(); ++index) {
                branching += cost_of(function_.blocks[side].quads[index], costs_) / 2.0;
                choosing += cost_of(function_.blocks[side].quads[index], costs_);
            }
            busy_sides += side != head_ && size_of(function_.blocks[side]) > 0 ? 1 : 0;
        }
        branching += busy_sides == 2 ? costs_.branch / 2.0 : 0; // one side jumps over the other
        for (const Quad& phi : phis(function_.blocks[join_])) {
            const Choice choice = choice_for(phi);
            if (choice.if_true == choice.if_false) {
                continue;
            }
            if (phi.type == Type::F32) {
                return false;
            }
            const int constants = (choice.if_true.is_temp() ? 0 : 1) + (choice.if_false.is_temp() ? 0 : 1);
            branching += constants == 2 ? 1.5 : busy_sides == 0 || constants == 1 ? 0.5 : 0; // the copies on the edges
            choosing += is_count(choice) ? (is_ordered ? 0 : 1) : costs_.select + constants / 2.0;
        }
        return costs_.has_bit_operations && choosing < branching;
    }

    Operand choose(const Choice& choice) {
        if (choice.if_true == choice.if_false) {
            return choice.if_true;
        }
        const auto test = [&](Relation relation) { return builder_.compare(relation, branch_.arg1, branch_.arg2); };
        if (is_count(choice)) {
            if (choice.if_true.is_int(0) && choice.excess < 0) {
                return test(ir::negated(branch_.relation));
            }
            // Start from the value that is available without its side's arithmetic.
            if (sides_[1] != head_ && context_.definitions().block(choice.if_false) == sides_[1]) {
                return builder_.add_multiple(choice.if_true, test(ir::negated(branch_.relation)),
                                             wrapped(-choice.excess));
            }
            return builder_.add_multiple(choice.if_false, test(branch_.relation), wrapped(choice.excess));
        }
        // Each target computes these relations in one instruction, and their opposites in two.
        using enum Relation;
        const Relation relation = branch_.relation;
        const bool is_direct =
            relation == NotEqual || relation == Less || relation == Greater || relation == Below || relation == Above;
        Operand condition;
        if (is_equality(relation)) {
            condition = builder_.make(Op::Xor, branch_.arg1, branch_.arg2);
        } else {
            condition = test(is_direct ? relation : ir::negated(relation));
        }
        return is_direct ? builder_.select(condition, choice.if_true, choice.if_false, choice.type)
                         : builder_.select(condition, choice.if_false, choice.if_true, choice.type);
    }

    Context& context_;
    Function& function_;
    const ir::Costs& costs_;
    const BlockId head_;
    const Quad branch_;
    Builder builder_;
    std::array<BlockId, 2> sides_{}; ///< the blocks from which the two sides enter the join
    BlockId join_;
};

} // namespace

Change convert_ifs(Context& context) {
    bool has_changed = false;
    context.definitions(); // made before anything moves
    for (const BlockId block : context.function.blocks.ids()) {
        has_changed |= context.flow().is_reducible() && IfConverter(context, block).convert();
    }
    return change_if(has_changed, Change::Flow);
}

} // namespace quadc::opt
