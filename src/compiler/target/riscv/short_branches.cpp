// Instruction selection for choices. RISC-V has no conditional move, but a branch over one instruction is as good: the
// processor turns it into a predicate, and never mispredicts it. The skipped instruction is a move or, where one of the
// two values is computed only for the choice, the operation that computes it. The pair is one machine instruction until
// it is printed, so that nothing comes between its halves.
//
// The rewrite is legal when the skipped operation comes from `definition` (see codegen/selector.h).
#include "target/riscv/selector.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace quadc::target::riscv {

using codegen::Kind;
using codegen::Opcode;
using codegen::Register;
using ir::Op;
using ir::Operand;
using ir::Type;

namespace {

constexpr Opcode move_unless{"b%r %1, %2, %k\nmv %d, %3\n%k:", Kind::Pure, 2};
constexpr Opcode constant_unless{"b%r %1, %2, %k\nli %d, %i\n%k:", Kind::Pure, 2};
constexpr Opcode float_move_unless{"b%r %1, %2, %k\nfmv.s %d, %3\n%k:", Kind::Pure, 2};

/// The branch takes two of an instruction's three sources. So a skipped operation has one source of its own, and its
/// other operand is either its result's old value or a constant.
struct Skippable {
    Op op;
    bool updates_result;
    Opcode on_rv32;
    Opcode on_rv64;
};

constexpr Opcode skipping(std::string_view pattern) {
    return {pattern, Kind::Pure, 2};
}

constexpr std::array skippable_operations{
    Skippable{Op::Add, false, skipping("b%r %1, %2, %k\naddi %d, %3, %i\n%k:"),
              skipping("b%r %1, %2, %k\naddiw %d, %3, %i\n%k:")},
    Skippable{Op::Neg, false, skipping("b%r %1, %2, %k\nneg %d, %3\n%k:"),
              skipping("b%r %1, %2, %k\nnegw %d, %3\n%k:")},
    Skippable{Op::Add, true, skipping("b%r %1, %2, %k\nadd %d, %d, %3\n%k:"),
              skipping("b%r %1, %2, %k\naddw %d, %d, %3\n%k:")},
    Skippable{Op::Sub, true, skipping("b%r %1, %2, %k\nsub %d, %d, %3\n%k:"),
              skipping("b%r %1, %2, %k\nsubw %d, %d, %3\n%k:")},
};

const Opcode& skippable(Op op, bool updates_result, Width width) {
    const Skippable& row = *std::ranges::find_if(skippable_operations, [&](const Skippable& each) {
        return each.op == op && each.updates_result == updates_result;
    });
    return width == Width::Bits64 ? row.on_rv64 : row.on_rv32;
}

} // namespace

codegen::Instruction& Selector::emit_unless(const Opcode& opcode, risc::Condition condition, Register into,
                                            Register source) {
    codegen::Instruction& pair = emit(opcode, into, condition.left, condition.right);
    pair.sources[2] = source;
    pair.relation = ir::negated(condition.relation);
    pair.keeps_result = true;
    return pair;
}

void Selector::select_move_if(risc::Condition condition, Register into, Operand value) {
    if (value.is_int() && instructions_of(width_).signed_immediates.hold(value.int_value())) {
        emit_unless(constant_unless, condition, into, {}).immediate = value.int_value();
    } else {
        emit_unless(quads().type_of(value) == Type::F32 ? float_move_unless : move_unless, condition, into, use(value));
    }
}

/// How a choice between `value` and `kept` can compute the first under its branch, if it can.
std::optional<Selector::SkippedOperation> Selector::skipped_operation(Operand value, Operand kept) const {
    if (!value.is_temp() || use_count(value) != 1) {
        return std::nullopt;
    }
    if (const ir::Quad* negation = definition(value, Op::Neg)) {
        return SkippedOperation{&skippable(Op::Neg, false, width_), negation->arg1};
    }
    if (const ir::Quad* difference = definition(value, Op::Sub); difference != nullptr && difference->arg1 == kept) {
        return SkippedOperation{&skippable(Op::Sub, true, width_), difference->arg2};
    }
    const ir::Quad* sum = definition(value, Op::Add);
    if (sum == nullptr) {
        return std::nullopt;
    }
    if (sum->arg2.is_int() && instructions_of(width_).signed_immediates.hold(sum->arg2.int_value())) {
        return SkippedOperation{&skippable(Op::Add, false, width_), sum->arg1, sum->arg2.int_value()};
    }
    if (sum->arg1 != kept && sum->arg2 != kept) {
        return std::nullopt;
    }
    const Operand addend = sum->arg1 == kept ? sum->arg2 : sum->arg1;
    if (addend.is_int() && addend.int_value() < 0 && addend.int_value() != INT32_MIN) {
        // In `if (x >= m) x = x - m` the register that holds m then serves twice.
        return SkippedOperation{&skippable(Op::Sub, true, width_), Operand::integer(-addend.int_value())};
    }
    return SkippedOperation{&skippable(Op::Add, true, width_), addend};
}

bool Selector::select_operation_if(const ir::Quad& choice) {
    if (choice.op != Op::Select || choice.type != Type::I32 || !optimising()) {
        return false;
    }
    for (const std::size_t side : {0, 1}) {
        const Operand kept = quads().arguments(choice)[1 - side];
        const std::optional<SkippedOperation> operation = skipped_operation(quads().arguments(choice)[side], kept);
        if (!operation) {
            continue;
        }
        const risc::Comparison comparison = condition_of(choice.arg1);
        risc::Condition condition = prepare(comparison, false);
        condition.relation = side == 0 ? condition.relation : ir::negated(condition.relation);
        Register source = operation->source == comparison.right ? condition.right : use(operation->source);
        const Register chosen = fresh();
        assign(chosen, kept);
        for (Register* read : {&condition.left, &condition.right, &source}) {
            *read = kept.is_temp() && *read == register_of(kept) ? chosen : *read;
        }
        emit_unless(*operation->opcode, condition, chosen, source).immediate = operation->immediate;
        emit_move(register_of(choice.result), chosen);
        return true;
    }
    return false;
}

} // namespace quadc::target::riscv
