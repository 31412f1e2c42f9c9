// An instruction on vectors is written like the one on scalars, with `<4 x i32>` in place of `i32`. A comparison of
// vectors gives a vector of truth values, and a `select` then chooses in each lane.
#include "target/llvm/arithmetic.h"

#include "ir/walk.h"
#include "target/llvm/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace quadc::target::llvm {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;
using ir::Type;

std::string_view instruction_for(const Quad& quad) {
    const bool on_floats = quad.type == Type::F32;
    switch (quad.op) {
    case Op::Add: return on_floats ? "fadd" : "add";
    case Op::Sub: return on_floats ? "fsub" : "sub";
    case Op::Mul: return on_floats ? "fmul" : "mul";
    case Op::Div: return on_floats ? "fdiv" : "sdiv";
    case Op::Rem: return "srem";
    case Op::And: return "and";
    case Op::Or: return "or";
    case Op::Xor: return "xor";
    case Op::Shl: return "shl";
    case Op::Shr: return "ashr";
    default: return "lshr";
    }
}

std::string_view predicate_for(const Quad& quad) {
    // In the order of ir::Relation. Only "not equal" holds for a NaN.
    constexpr std::array of_integers{"icmp eq",  "icmp ne",  "icmp slt", "icmp sge", "icmp sgt",
                                     "icmp sle", "icmp ult", "icmp uge", "icmp ugt", "icmp ule"};
    constexpr std::array of_floats{"fcmp oeq", "fcmp une", "fcmp olt", "fcmp oge", "fcmp ogt", "fcmp ole"};
    const auto index = static_cast<std::size_t>(quad.relation);
    return quad.type == Type::F32 ? of_floats.at(index) : of_integers.at(index);
}

/// The temporaries whose bits a program can see. Arithmetic and comparisons treat every NaN alike, and so hide them.
IdVector<ir::TempId, bool> find_visible_bits(const ir::Function& function) {
    constexpr std::array hiding{Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Compare, Op::Branch, Op::FloatToInt};
    IdVector<ir::TempId, bool> are_visible(function.temps.size());
    ir::for_each_quad(function, [&](const Quad& quad) {
        ir::for_each_use(function, quad, [&](Operand use) {
            if (use.is_temp() && std::ranges::find(hiding, quad.op) == hiding.end()) {
                are_visible[use.temp()] = true;
            }
        });
    });
    return are_visible;
}

std::string_view zero_text(int lanes) {
    return lanes == 1 ? "0" : "zeroinitializer";
}

} // namespace

bool has_vector_form(const Quad& quad) {
    switch (quad.op) {
    case Op::Neg:
    case Op::MulHigh:
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::IntToFloat: return true;
    case Op::Copy:
    case Op::Compare:
    case Op::Select: return quad.type != Type::Ptr;
    case Op::Shl:
    case Op::Shr:
    case Op::ShrLogical: return quad.arg2.is_int() && quad.arg2.bits() < 32;
    case Op::Div:
    case Op::Rem: return quad.type == Type::F32 || (quad.arg2.is_int() && quad.arg2.int_value() > 1);
    default: return false;
    }
}

ArithmeticWriter::ArithmeticWriter(InstructionWriter& out, const ir::Function& function)
    : out_(out), has_visible_bits_(find_visible_bits(function)) {}

std::string ArithmeticWriter::result_of(const Quad& quad, Inputs inputs, int lanes) {
    const std::string type = in_lanes(type_text(quad.type), lanes);
    const bool on_floats = quad.type == Type::F32;
    switch (quad.op) {
    case Op::Copy: return inputs[0];
    case Op::Neg:
        return on_floats ? out_.compute("fneg {} {}", type, inputs[0])
                         : out_.compute("sub {} {}, {}", type, zero_text(lanes), inputs[0]);
    case Op::MulHigh: return high_product(inputs, lanes);
    case Op::IntToFloat: return out_.compute("sitofp {} {} to {}", type, inputs[0], in_lanes("float", lanes));
    case Op::Compare:
        return out_.compute("zext {} {} to {}", in_lanes("i1", lanes), test(quad, inputs, lanes),
                            in_lanes("i32", lanes));
    case Op::Select: {
        const std::string holds =
            out_.compute("icmp ne {} {}, {}", in_lanes("i32", lanes), inputs[0], zero_text(lanes));
        return out_.compute("select {0} {1}, {2} {3}, {2} {4}", in_lanes("i1", lanes), holds, type, inputs[1],
                            inputs[2]);
    }
    default: break;
    }
    std::string result = out_.compute("{} {} {}, {}", instruction_for(quad), type, inputs[0], inputs[1]);
    return on_floats && has_visible_bits_[quad.defined()] ? with_canonical_nan(result, lanes) : result;
}

std::string ArithmeticWriter::test(const Quad& quad, Inputs inputs, int lanes) {
    return out_.compute("{} {} {}, {}", predicate_for(quad), in_lanes(type_text(quad.type), lanes), inputs[0],
                        inputs[1]);
}

std::string ArithmeticWriter::high_product(Inputs inputs, int lanes) {
    const std::string narrow = in_lanes("i32", lanes);
    const std::string wide = in_lanes("i64", lanes);
    const std::string left = out_.compute("sext {} {} to {}", narrow, inputs[0], wide);
    const std::string right = out_.compute("sext {} {} to {}", narrow, inputs[1], wide);
    const std::string product = out_.compute("mul {} {}, {}", wide, left, right);
    const std::string high = out_.compute("lshr {} {}, {}", wide, product, repeated_constant("i64", "32", lanes));
    return out_.compute("trunc {} {} to {}", wide, high, narrow);
}

/// LLVM leaves the sign and the other bits of a computed NaN open, so it is replaced by the NaN that the interpreter
/// gives. The weights say that a NaN is rare. The choice then becomes a branch, for which later arithmetic does not
/// wait.
std::string ArithmeticWriter::with_canonical_nan(const std::string& number, int lanes) {
    constexpr std::string_view rarely_true = R"(!{!"branch_weights", i32 1, i32 1000000})";
    const std::string type = in_lanes("float", lanes);
    const std::string has_nan =
        lanes == 1 ? out_.compute("fcmp uno float {}, 0.0", number) : has_any_nan(number, lanes);
    std::string replaced = repeated_constant("float", "0x7FF8000000000000", lanes);
    if (lanes > 1) {
        const std::string are_nans = out_.compute("fcmp uno {} {}, zeroinitializer", type, number);
        replaced =
            out_.compute("select {0} {1}, {2} {3}, {2} {4}", in_lanes("i1", lanes), are_nans, type, replaced, number);
    }
    return out_.compute("select i1 {0}, {1} {2}, {1} {3}, !prof {4}", has_nan, type, replaced, number, rarely_true);
}

/// Two floats are unordered if either is a NaN, so one comparison of the vector's halves examines every lane.
std::string ArithmeticWriter::has_any_nan(const std::string& vector, int lanes) {
    const int half = lanes / 2;
    const auto half_from = [&](int lane) {
        return out_.compute("shufflevector {0} {1}, {0} {1}, {2} {3}", in_lanes("float", lanes), vector,
                            in_lanes("i32", half), sequence_constant(lane, 1, half));
    };
    const std::string low = half_from(0);
    const std::string high = half_from(half);
    const std::string found = out_.compute("fcmp uno {} {}, {}", in_lanes("float", half), low, high);
    const std::string bits = out_.compute("bitcast {} {} to i{}", in_lanes("i1", half), found, half);
    return out_.compute("icmp ne i{} {}, 0", half, bits);
}

} // namespace quadc::target::llvm
