// The operations that vectors have too are in arithmetic.cpp. This file has the others, and reads the operands.
#include "target/llvm/scalar_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace quadc::target::llvm {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;
using ir::Type;

} // namespace

ScalarWriter::ScalarWriter(InstructionWriter& out, const ir::Module& module, const ModuleSpelling& spelling,
                           const ir::Function& function)
    : out_(out), module_(module), spelling_(spelling), function_(function), variables_(out, spelling, function),
      arithmetic_(out, function) {}

void ScalarWriter::write_quad(const Quad& quad) {
    out_.begin_quad(quad);
    if (quad.defined()) {
        variables_.assign(quad.defined(), result_of(quad));
    } else if (quad.op == Op::Store) {
        store(quad);
    } else {
        out_.statement("{}", call_text(quad));
    }
}

void ScalarWriter::write_terminator(const Quad& quad, std::span<const std::string> labels) {
    out_.begin_quad(quad);
    if (quad.op == Op::Jump) {
        out_.jump(labels[0]);
    } else if (quad.op == Op::Branch) {
        out_.branch(arithmetic_.test(quad, read_inputs(quad)), labels[0], labels[1]);
    } else if (quad.type == Type::Void) {
        out_.statement("ret void");
    } else {
        out_.statement("ret {} {}", type_text(quad.type), variables_.value(quad.arg1, quad.type));
    }
}

std::string ScalarWriter::result_of(const Quad& quad) {
    switch (quad.op) {
    case Op::Div:
    case Op::Rem: return division(quad);
    case Op::Shl:
    case Op::Shr:
    case Op::ShrLogical: return shift(quad);
    case Op::FloatToInt: return float_to_int(quad);
    case Op::Cast: return cast(quad);
    case Op::Address:
        return variables_.cast_pointer(element_pointer(quad), fmt::format("{}*", type_text(quad.type)), "i32*");
    case Op::Load: return load(quad);
    case Op::Distance: return distance(quad);
    case Op::Call: return call(quad);
    default: return arithmetic_.result_of(quad, read_inputs(quad));
    }
}

// Arithmetic

std::vector<std::string> ScalarWriter::read_inputs(const Quad& quad) {
    std::vector<std::string> inputs;
    ir::for_each_use(function_, quad, [&](Operand input) {
        const bool is_condition = quad.op == Op::Select && inputs.empty();
        inputs.push_back(variables_.value(input, is_condition ? Type::I32 : quad.type));
    });
    return inputs;
}

/// LLVM leaves the least int divided by -1 undefined. So that divisor becomes 1, and the quotient is negated.
std::string ScalarWriter::division(const Quad& quad) {
    std::vector<std::string> inputs = read_inputs(quad);
    if (quad.type == Type::I32 && (quad.arg2.is_temp() || quad.arg2.is_int(-1))) {
        std::string& dividend = inputs[0];
        std::string& divisor = inputs[1];
        const std::string negates = out_.compute("icmp eq i32 {}, -1", divisor);
        if (quad.op == Op::Div) {
            const std::string negated = out_.compute("sub i32 0, {}", dividend);
            dividend = out_.compute("select i1 {}, i32 {}, i32 {}", negates, negated, dividend);
        }
        divisor = out_.compute("select i1 {}, i32 1, i32 {}", negates, divisor);
    }
    return arithmetic_.result_of(quad, inputs);
}

/// A quadruple takes its count modulo 32, but in LLVM a larger count gives poison.
std::string ScalarWriter::shift(const Quad& quad) {
    std::vector<std::string> inputs = read_inputs(quad);
    std::string& count = inputs[1];
    count = quad.arg2.is_int() ? std::to_string(quad.arg2.bits() % 32) : out_.compute("and i32 {}, 31", count);
    return arithmetic_.result_of(quad, inputs);
}

/// As ir::truncate. Out of range `fptosi` gives poison, but `select` does not pass on a value that it rejects.
std::string ScalarWriter::float_to_int(const Quad& quad) {
    const std::string number = variables_.value(quad.arg1, Type::F32);
    const std::string truncated = out_.compute("fptosi float {} to i32", number);
    const std::string is_below_top = out_.compute("fcmp olt float {}, 2147483648.0", number);
    const std::string capped = out_.compute("select i1 {}, i32 {}, i32 2147483647", is_below_top, truncated);
    const std::string is_too_low = out_.compute("fcmp olt float {}, -2147483648.0", number);
    return out_.compute("select i1 {}, i32 -2147483648, i32 {}", is_too_low, capped);
}

std::string ScalarWriter::cast(const Quad& quad) {
    const Type from = function_.type_of(quad.arg1);
    const char* instruction = quad.type == Type::Ptr ? "inttoptr" : from == Type::Ptr ? "ptrtoint" : "bitcast";
    return out_.compute("{} {} {} to {}", instruction, type_text(from), variables_.value(quad.arg1, from),
                        type_text(quad.type));
}

// Memory

std::string ScalarWriter::element_pointer(const Quad& quad) {
    const std::string_view element = type_text(quad.type);
    std::string base = variables_.pointer(quad.arg1, fmt::format("{}*", element));
    if (quad.arg2.is_int(0)) {
        return base;
    }
    return out_.compute("getelementptr {0}, {0}* {1}, i32 {2}", element, base, variables_.value(quad.arg2, Type::I32));
}

std::string ScalarWriter::load(const Quad& quad) {
    std::string loaded = out_.compute("load {0}, {0}* {1}", type_text(quad.type), element_pointer(quad));
    return quad.type == Type::I8 ? out_.compute("zext i8 {} to i32", loaded) : loaded;
}

void ScalarWriter::store(const Quad& quad) {
    std::string stored = variables_.value(quad.result, ir::value_type(quad.type));
    if (quad.type == Type::I8) {
        stored = out_.compute("trunc i32 {} to i8", stored);
    }
    out_.statement("store {0} {1}, {0}* {2}", type_text(quad.type), stored, element_pointer(quad));
}

std::string ScalarWriter::distance(const Quad& quad) {
    const std::string end = out_.compute("ptrtoint i32* {} to i64", variables_.value(quad.arg1, Type::Ptr));
    const std::string start = out_.compute("ptrtoint i32* {} to i64", variables_.value(quad.arg2, Type::Ptr));
    const std::string size =
        fmt::format("ptrtoint ({0}* getelementptr ({0}, {0}* null, i32 1) to i64)", type_text(quad.type));
    return out_.compute("trunc i64 {} to i32",
                        out_.compute("sdiv i64 {}, {}", out_.compute("sub i64 {}, {}", end, start), size));
}

// Calls

std::string ScalarWriter::call_text(const Quad& quad) {
    const ir::FunctionId id = quad.arg1.function();
    const ir::Function& callee = module_.functions[id];
    const std::vector<std::string_view> types = spelling_.parameter_types(id);
    std::vector<std::string> arguments;
    for (const Operand argument : function_.arguments(quad)) {
        const std::string_view text = types[arguments.size()];
        const Type type = callee.temps[callee.parameters[arguments.size()]].type;
        const std::string passed =
            type == Type::Ptr ? variables_.pointer(argument, text) : variables_.value(argument, type);
        arguments.push_back(
            fmt::format("{} {}", text, text == "i8" ? out_.compute("trunc i32 {} to i8", passed) : passed));
    }
    return fmt::format("call {} {}({})", spelling_.result_type(id), spelling_.symbol(id), fmt::join(arguments, ", "));
}

std::string ScalarWriter::call(const Quad& quad) {
    const std::string result = out_.compute("{}", call_text(quad));
    return spelling_.result_type(quad.arg1.function()) == "i8" ? out_.compute("zext i8 {} to i32", result) : result;
}

} // namespace quadc::target::llvm
