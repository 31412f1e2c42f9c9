// Most quadruples are one line. A comparison's value and a division that rounds toward zero need jumps.
#include "courses/nju/irsim/writer/procedure.h"

#include "support/failure.h"

#include <cstdlib>

namespace quadc::courses::nju::irsim::writer {
namespace {

using ir::Op;
using ir::Relation;

constexpr Value constant(std::int32_t number) {
    return {Mode::Constant, number};
}

/// Only addresses have unsigned comparisons. They are never negative, so a signed comparison gives the same result.
class Selector {
public:
    Selector(const ir::Module& module, const ir::Function& function) : module_(module), function_(function) {}

    Procedure select() {
        procedure_.temp_count = static_cast<std::int32_t>(function_.temps.size());
        procedure_.blocks.resize(function_.blocks.size());
        for (const BlockId id : function_.blocks.ids()) {
            block_ = id;
            for (const ir::Quad& quad : function_.blocks[id].quads) {
                position_ = quad.position;
                select(quad, function_.blocks[id].targets);
            }
        }
        return std::move(procedure_);
    }

private:
    static Value value_of(ir::Operand operand) {
        if (operand.is_temp() || operand.is_local()) {
            return {operand.is_temp() ? Mode::Variable : Mode::Address, operand.int_value(), operand.is_local()};
        }
        return constant(operand.is_int() ? operand.int_value() : 0);
    }

    Value new_temp() { return {Mode::Variable, procedure_.temp_count++}; }

    void add(Line line) {
        line.position = position_;
        procedure_.blocks[block_].lines.push_back(line);
    }

    Value compute(Value result, Value left, Op op, Value right) {
        add({Kind::Compute, result, left, right, op});
        return result;
    }

    void jump(BlockId target) {
        add({Kind::Goto});
        procedure_.blocks[block_].next = target;
    }

    void branch(Value left, Relation relation, Value right, BlockId if_true, BlockId if_false) {
        add({.kind = Kind::If, .left = left, .right = right, .relation = ir::signed_form(relation)});
        procedure_.blocks[block_].taken = if_true;
        procedure_.blocks[block_].next = if_false;
    }

    /// The lines that follow run only if the relation does not hold.
    void skip_if(Value left, Relation relation, Value right, BlockId end) {
        const BlockId rest = procedure_.blocks.add({});
        branch(left, relation, right, end, rest);
        block_ = rest;
    }

    void end_skipping(BlockId end) {
        jump(end);
        block_ = end;
    }

    void select(const ir::Quad& quad, const graph::Targets& targets) {
        const Value result = value_of(quad.result);
        const Value left = value_of(quad.arg1);
        const Value right = value_of(quad.arg2);
        switch (quad.op) {
        case Op::Copy:
        case Op::Cast: add({Kind::Copy, result, left}); break;
        case Op::Add:
        case Op::Sub:
        case Op::Mul:
        case Op::FloorDiv: compute(result, left, quad.op, right); break;
        case Op::Neg: compute(result, constant(0), Op::Sub, left); break;
        case Op::Div: add({Kind::Copy, result, truncated_quotient(left, right)}); break;
        case Op::Rem:
            compute(result, left, Op::Sub, compute(new_temp(), truncated_quotient(left, right), Op::Mul, right));
            break;
        case Op::Compare: choose(result, left, quad.relation, right, constant(1), constant(0)); break;
        case Op::Select:
            choose(result, left, Relation::NotEqual, constant(0), value_of(function_.arguments(quad)[0]),
                   value_of(function_.arguments(quad)[1]));
            break;
        case Op::Address: compute(result, left, Op::Add, offset_in(quad)); break;
        case Op::Load: add({Kind::Copy, result, element_of(quad)}); break;
        case Op::Store: add({Kind::Copy, element_of(quad), result}); break;
        case Op::Distance:
            compute(result, compute(new_temp(), left, Op::Sub, right), Op::FloorDiv, constant(word_bytes));
            break;
        case Op::Call: select_call(quad); break;
        case Op::Jump: jump(targets[0]); break;
        case Op::Branch: branch(left, quad.relation, right, targets[0], targets[1]); break;
        case Op::Return: add({Kind::Return, {}, left}); break;
        default: throw InternalError("irsim has no instruction for '" + std::string(info(quad.op).spelling) + "'");
        }
    }

    /// Rounding down gives one less exactly if the quotient is negative and not exact.
    Value truncated_quotient(Value dividend, Value divisor) {
        const BlockId end = procedure_.blocks.add({});
        const Value quotient = compute(new_temp(), dividend, Op::FloorDiv, divisor);
        skip_if(quotient, Relation::GreaterOrEqual, constant(0), end);
        skip_if(compute(new_temp(), quotient, Op::Mul, divisor), Relation::Equal, dividend, end);
        compute(quotient, quotient, Op::Add, constant(1));
        end_skipping(end);
        return quotient;
    }

    void choose(Value result, Value left, Relation relation, Value right, Value if_true, Value if_false) {
        const bool is_read = result == left || result == right || result == if_false;
        const Value chosen = is_read ? new_temp() : result;
        const BlockId end = procedure_.blocks.add({});
        add({Kind::Copy, chosen, if_true});
        skip_if(left, relation, right, end);
        add({Kind::Copy, chosen, if_false});
        end_skipping(end);
        if (is_read) {
            add({Kind::Copy, result, chosen});
        }
    }

    /// In bytes. The optimiser may have scaled the index already, and then the element is I8.
    Value offset_in(const ir::Quad& access) {
        const Value index = value_of(access.arg2);
        if (access.type == ir::Type::I8) {
            return index;
        }
        if (index.mode == Mode::Constant && std::abs(std::int64_t{index.number}) <= INT32_MAX / word_bytes) {
            return constant(index.number * static_cast<std::int32_t>(word_bytes));
        }
        return compute(new_temp(), index, Op::Mul, constant(word_bytes));
    }

    Value element_of(const ir::Quad& access) {
        Value address = value_of(access.arg1);
        if (!access.arg2.is_int(0) || address.mode == Mode::Constant) {
            const Value offset = offset_in(access);
            address = compute(new_temp(), address, Op::Add, offset);
        }
        return {Mode::Dereference, address.number, address.is_local};
    }

    void select_call(const ir::Quad& call) {
        const std::vector<ir::Operand>& arguments = function_.arguments(call);
        const std::optional<ir::Routine> routine = module_.functions[call.arg1.function()].routine();
        if (routine == ir::Routine::Write) {
            add({Kind::Write, {}, value_of(arguments[0])});
            return;
        }
        for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
            add({Kind::Arg, {}, value_of(*argument)});
        }
        const Value result = call.defined() ? value_of(call.result) : new_temp();
        add({.kind = routine ? Kind::Read : Kind::Call, .result = result, .callee = call.arg1.function()});
    }

    const ir::Module& module_;
    const ir::Function& function_;
    Procedure procedure_;
    BlockId block_;
    Offset position_ = no_offset;
};

} // namespace

Procedure select(const ir::Module& module, const ir::Function& function) {
    return Selector(module, function).select();
}

} // namespace quadc::courses::nju::irsim::writer
