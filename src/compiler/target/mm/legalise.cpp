// Replaces quadruples one for one, so that the flow graph stays as it is.
#include "target/mm/legalise.h"

#include "ir/evaluate.h"
#include "ir/walk.h"

#include <map>

namespace quadc::target::mm {
namespace {

using ir::Op;
using ir::Operand;

/// Empty for an operation that the machine has.
std::string_view helper_for(Op op) {
    switch (op) {
    case Op::And: return "quadc_and";
    case Op::Or: return "quadc_or";
    case Op::Xor: return "quadc_xor";
    case Op::Shl: return "quadc_shift_left";
    case Op::Shr: return "quadc_shift_right";
    case Op::ShrLogical: return "quadc_shift_right_logical";
    case Op::MulHigh: return "quadc_multiply_high";
    default: return {};
    }
}

bool is_low_mask(Operand value) {
    return value.is_int() && value.int_value() > 0 && value.int_value() < INT32_MAX &&
           std::has_single_bit(value.bits() + 1);
}

void prefer_arithmetic(ir::Quad& quad) {
    if (ir::is_commutative(quad.op) && quad.arg1.is_int() && !quad.arg2.is_int()) {
        std::swap(quad.arg1, quad.arg2);
    }
    if (quad.op == Op::Xor && quad.arg2.is_int(-1)) {
        quad.op = Op::Sub;
        std::swap(quad.arg1, quad.arg2);
    } else if (quad.op == Op::Shl && quad.arg2.is_int()) {
        quad.op = Op::Mul;
        quad.arg2 = Operand::integer(ir::apply(Op::Shl, 1, quad.arg2.int_value()));
    }
}

ir::Function helper_declaration(std::string_view name) {
    ir::Function helper{.name = std::string(name), .return_type = ir::Type::I32};
    helper.parameters = {helper.add_temp(ir::Type::I32), helper.add_temp(ir::Type::I32)};
    return helper;
}

} // namespace

void legalise(ir::Module& module) {
    std::map<std::string_view, ir::FunctionId> helpers;
    std::vector<ir::Function> declarations; // added at the end, so that the functions do not move meanwhile
    for (ir::Function& function : module.functions) {
        ir::for_each_quad(function, [&](ir::Quad& quad) {
            if (!helper_for(quad.op).empty()) {
                prefer_arithmetic(quad);
            }
            const std::string_view name = helper_for(quad.op);
            if (name.empty() || (quad.op == Op::And && is_low_mask(quad.arg2))) {
                return;
            }
            if (helpers.try_emplace(name, module.functions.size() + declarations.size()).second) {
                declarations.push_back(helper_declaration(name));
            }
            quad.arg2 = function.argument_lists.add({quad.arg1, quad.arg2});
            quad.arg1 = helpers[name];
            quad.op = Op::Call;
        });
    }
    for (ir::Function& declaration : declarations) {
        module.functions.add(std::move(declaration));
    }
}

} // namespace quadc::target::mm
