// Types, constants and globals in LLVM's text.
#include "target/llvm/spelling.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace quadc::target::llvm {
namespace {

/// What the BUAA course's library calls a routine.
struct CourseName {
    ir::Routine routine;
    std::string_view earlier;
    std::string_view in_2026;
};

constexpr std::array course_names{
    CourseName{ir::Routine::GetIntLine, "getint", "get_int"},
    CourseName{ir::Routine::GetChar, "getchar", "get_char"},
    CourseName{ir::Routine::GetLine, "get_string", "get_string"},
    CourseName{ir::Routine::PutInt, "putint", "put_int"},
    CourseName{ir::Routine::PutChar, "putch", "put_char"},
    CourseName{ir::Routine::PutString, "putstr", "put_string"},
};

/// A segment of a global's elements. It is all zeros if it has no values.
struct Segment {
    std::int64_t begin;
    std::int64_t end;
    std::span<const ir::InitialValue> values{};
};

/// LLVM has no short form for an array that is mostly zeros, so long gaps become members of a structure.
std::vector<Segment> segments_of(const ir::Global& global) {
    constexpr std::int64_t long_gap = 64;
    std::vector<Segment> segments;
    std::span<const ir::InitialValue> rest = global.initial;
    for (std::int64_t begin = 0; begin < global.count || segments.empty(); begin = segments.back().end) {
        std::size_t taken = 0;
        std::int64_t end = begin;
        for (; taken < rest.size() && rest[taken].index < end + long_gap; ++taken) {
            end = std::int64_t{rest[taken].index} + 1;
        }
        if (taken == 0 || (taken == rest.size() && global.count < end + long_gap)) {
            end = taken < rest.size() ? rest[taken].index : global.count;
        }
        segments.push_back({begin, end, rest.first(taken)});
        rest = rest.subspan(taken);
    }
    return segments;
}

std::string segment_type(const Segment& segment, ir::Type element) {
    return fmt::format("[{} x {}]", segment.end - segment.begin, type_text(element));
}

std::string byte_string(const std::vector<ir::Operand>& bytes) {
    std::string out = "c\"";
    for (const ir::Operand operand : bytes) {
        const auto byte = static_cast<unsigned char>(operand.bits());
        const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        out += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:02X}", byte);
    }
    return out + '"';
}

std::string segment_value(const Segment& segment, ir::Type element) {
    if (segment.values.empty()) {
        return "zeroinitializer";
    }
    std::vector<ir::Operand> values(segment.end - segment.begin, ir::Operand::zero(element));
    for (const ir::InitialValue& initial : segment.values) {
        values[initial.index - segment.begin] = initial.value;
    }
    if (element == ir::Type::I8) {
        return byte_string(values);
    }
    const auto typed = [&](ir::Operand value) {
        return fmt::format("{} {}", type_text(element), constant_text(value, element));
    };
    return "[" + joined(values, ", ", typed) + "]";
}

} // namespace

std::string_view type_text(ir::Type type) {
    switch (type) {
    case ir::Type::F32: return "float";
    case ir::Type::Ptr: return "i32*";
    default: return ir::name_of(type);
    }
}

std::string constant_text(ir::Operand number, ir::Type type) {
    if (type == ir::Type::Ptr) {
        return number.is_int(0) ? "null" : fmt::format("inttoptr (i32 {} to i32*)", number.int_value());
    }
    if (number.is_float() && std::isnan(number.float_value())) { // a conversion to double could change its bits
        return fmt::format("bitcast (i32 {} to float)", number.int_value());
    }
    if (number.is_float()) { // written as the bits of the same value's double
        return fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(static_cast<double>(number.float_value())));
    }
    return std::to_string(number.int_value());
}

std::string in_lanes(std::string_view type, int lanes) {
    return lanes == 1 ? std::string(type) : fmt::format("<{} x {}>", lanes, type);
}

std::string repeated_constant(std::string_view type, std::string_view constant, int lanes) {
    if (lanes == 1) {
        return std::string(constant);
    }
    const std::vector<std::string> elements(lanes, fmt::format("{} {}", type, constant));
    return fmt::format("<{}>", fmt::join(elements, ", "));
}

std::string sequence_constant(std::int64_t first, std::int64_t step, int lanes) {
    std::vector<std::int32_t> numbers(lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        numbers[lane] = static_cast<std::int32_t>(first + lane * step);
    }
    return fmt::format("<i32 {}>", fmt::join(numbers, ", i32 "));
}

std::string clearing_function(ir::Type element) {
    return fmt::format("@clear${}", ir::name_of(element));
}

ModuleSpelling::ModuleSpelling(const ir::Module& module, int course_year)
    : module_(module), has_2026_library_(course_year >= 2026), names_(module), linker_names_(ir::linker_names(module)) {
    for (const ir::Global& global : module.globals) {
        std::vector<std::string> members;
        for (const Segment& segment : segments_of(global)) {
            members.push_back(segment_type(segment, global.element));
        }
        global_types_.add(members.size() == 1 ? members.front() : fmt::format("<{{ {} }}>", fmt::join(members, ", ")));
    }
}

std::string_view ModuleSpelling::linker_name(ir::FunctionId id) const {
    const ir::Function& function = module_.functions[id];
    for (const CourseName& row : course_names) {
        if (function.routine() == row.routine) {
            return has_2026_library_ ? row.in_2026 : row.earlier;
        }
    }
    return function.name;
}

std::string ModuleSpelling::private_symbol(const std::string& name) const {
    return "@" + name + (linker_names_.contains(name) ? "$own" : "");
}

std::string ModuleSpelling::symbol(ir::FunctionId id) const {
    const ir::Function& function = module_.functions[id];
    if (!function.is_exported && !function.is_external()) {
        return private_symbol("fn." + names_.functions[id]);
    }
    // LLVM keeps this prefix for its intrinsics. A first byte of 1 tells it to pass the rest to the linker as it is.
    return fmt::format(fmt::runtime(function.name.starts_with("llvm.") ? R"(@"\01{}")" : "@{}"), linker_name(id));
}

std::vector<std::string_view> ModuleSpelling::parameter_types(ir::FunctionId id) const {
    const ir::Function& function = module_.functions[id];
    if (function.routine() == ir::Routine::PutString) {
        return {"i8*"};
    }
    if (function.routine() == ir::Routine::GetLine) {
        return {"i8*", "i32"};
    }
    if (function.routine() == ir::Routine::PutChar && has_2026_library_) {
        return {"i8"};
    }
    return names_of(function.parameters, [&](ir::TempId temp) { return type_text(function.temps[temp].type); });
}

std::string_view ModuleSpelling::result_type(ir::FunctionId id) const {
    const ir::Function& function = module_.functions[id];
    return function.routine() == ir::Routine::GetChar && has_2026_library_ ? "i8" : type_text(function.return_type);
}

std::string ModuleSpelling::definition(ir::GlobalId id) const {
    const ir::Global& global = module_.globals[id];
    const std::vector<Segment> segments = segments_of(global);
    std::vector<std::string> members;
    members.reserve(segments.size());
    for (const Segment& segment : segments) {
        members.push_back(segment_type(segment, global.element) + " " + segment_value(segment, global.element));
    }
    const std::string typed_value =
        members.size() == 1 ? members.front() : fmt::format("{} <{{ {} }}>", type_of(id), fmt::join(members, ", "));
    return fmt::format("{} = internal {} {}, align 8", symbol(id), global.is_constant ? "constant" : "global",
                       typed_value);
}

} // namespace quadc::target::llvm
