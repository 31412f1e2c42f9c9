// A vector may be wider than the processor's. LLVM's code generator then splits it.
#include "target/llvm/vector_writer.h"

#include "target/llvm/spelling.h"

#include <fmt/ranges.h>

namespace quadc::target::llvm {

std::string VectorWriter::vector_of(ir::Type type) const {
    return fmt::format("<{} x {}>", lanes_, type_text(type));
}

std::string VectorWriter::sequence(std::int32_t first, std::int32_t step) const {
    std::vector<std::int32_t> numbers(lanes_);
    for (int lane = 0; lane < lanes_; ++lane) {
        numbers[lane] = static_cast<std::int32_t>(first + std::int64_t{lane} * step);
    }
    return fmt::format("<i32 {}>", fmt::join(numbers, ", i32 "));
}

std::string VectorWriter::in_every_lane(const std::string& scalar, ir::Type type) {
    const std::string element = fmt::format("{} {}", type_text(type), scalar);
    if (!scalar.starts_with('%')) {
        return fmt::format("<{}>", fmt::join(std::vector(lanes_, element), ", "));
    }
    const std::string first = out_.compute("insertelement {} zeroinitializer, {}, i32 0", vector_of(type), element);
    return out_.compute("shufflevector {0} {1}, {0} {1}, {2} zeroinitializer", vector_of(type), first,
                        vector_of(ir::Type::I32));
}

std::string VectorWriter::load(const std::string& pointer, ir::Type type) {
    const std::string address = out_.compute("bitcast {}* {} to {}*", type_text(type), pointer, vector_of(type));
    return out_.compute("load {0}, {0}* {1}, align 4", vector_of(type), address);
}

void VectorWriter::store(const std::string& vector, const std::string& pointer, ir::Type type) {
    const std::string address = out_.compute("bitcast {}* {} to {}*", type_text(type), pointer, vector_of(type));
    out_.statement("store {0} {1}, {0}* {2}, align 4", vector_of(type), vector, address);
}

std::string VectorWriter::result_of(const ir::Quad& quad, const std::vector<std::string_view>& inputs) {
    using enum ir::Op;
    const std::string type = vector_of(quad.type);
    const std::string integers = vector_of(ir::Type::I32);
    const bool on_floats = quad.type == ir::Type::F32;
    switch (quad.op) {
    case Copy: return std::string(inputs[0]);
    case Neg: return out_.compute(on_floats ? "fneg {} {}" : "sub {} zeroinitializer, {}", type, inputs[0]);
    case MulHigh: return high_product(inputs[0], inputs[1]);
    case IntToFloat: return out_.compute("sitofp {} {} to {}", integers, inputs[0], vector_of(ir::Type::F32));
    case Compare: {
        const std::string mask = out_.compute("{} {} {}, {}", predicate_for(quad), type, inputs[0], inputs[1]);
        return out_.compute("zext <{} x i1> {} to {}", lanes_, mask, integers);
    }
    case Select:
        return choose(out_.compute("icmp ne {} {}, zeroinitializer", integers, inputs[0]), quad.type, inputs[1],
                      inputs[2]);
    default: break;
    }
    std::string result = out_.compute("{} {} {}, {}", instruction_for(quad), type, inputs[0], inputs[1]);
    return on_floats && out_.is_exposed(quad.defined()) ? with_canonical_nans(result) : result;
}

std::string VectorWriter::rotate(const std::string& vector, int places) {
    return out_.compute("shufflevector {0} {1}, {0} {1}, {0} {2}", vector_of(ir::Type::I32), vector,
                        sequence(places, 1));
}

std::string VectorWriter::choose_by(std::string_view predicate, const std::string& one, const std::string& other) {
    const std::string mask = out_.compute("{} {} {}, {}", predicate, vector_of(ir::Type::I32), one, other);
    return choose(mask, ir::Type::I32, one, other);
}

std::string VectorWriter::choose(const std::string& mask, ir::Type type, std::string_view one, std::string_view other) {
    return out_.compute("select <{0} x i1> {1}, {2} {3}, {2} {4}", lanes_, mask, vector_of(type), one, other);
}

std::string VectorWriter::high_product(std::string_view left, std::string_view right) {
    const std::string narrow = vector_of(ir::Type::I32);
    const std::string wide = fmt::format("<{} x i64>", lanes_);
    const std::string wide_left = out_.compute("sext {} {} to {}", narrow, left, wide);
    const std::string wide_right = out_.compute("sext {} {} to {}", narrow, right, wide);
    const std::string product = out_.compute("mul {} {}, {}", wide, wide_left, wide_right);
    const std::vector<std::string_view> counts(lanes_, "i64 32");
    const std::string high = out_.compute("lshr {} {}, <{}>", wide, product, fmt::join(counts, ", "));
    return out_.compute("trunc {} {} to {}", wide, high, narrow);
}

/// A NaN is rare, so one comparison of the two halves looks for any, and a branch skips the replacement.
std::string VectorWriter::with_canonical_nans(const std::string& numbers) {
    const std::string type = vector_of(ir::Type::F32);
    const VectorWriter half(out_, lanes_ / 2);
    const auto half_from = [&](int lane) {
        return out_.compute("shufflevector {0} {1}, {0} {1}, {2} {3}", type, numbers, half.vector_of(ir::Type::I32),
                            half.sequence(lane, 1));
    };
    const std::string low = half_from(0);
    const std::string high = half_from(half.lanes_);
    const std::string found = out_.compute("fcmp uno {} {}, {}", half.vector_of(ir::Type::F32), low, high);
    const std::string bits = out_.compute("bitcast <{0} x i1> {1} to i{0}", half.lanes_, found);
    const std::string has_nan = out_.compute("icmp ne i{} {}, 0", half.lanes_, bits);
    const std::string is_nan = out_.compute("fcmp uno {} {}, zeroinitializer", type, numbers);
    const std::string canonical = in_every_lane("0x7FF8000000000000", ir::Type::F32);
    return out_.compute("select i1 {0}, {1} {2}, {1} {3}, !prof {4}", has_nan, type,
                        choose(is_nan, ir::Type::F32, canonical, numbers), numbers, rarely_true);
}

} // namespace quadc::target::llvm
