// A temporary that is assigned once and used only later in the same block becomes an LLVM value. Any other lives in an
// alloca, as a variable does under `clang -O0`. Wherever the interpreter defines a result, the text gives that result,
// and never undef, poison or undefined behaviour.
#include "target/llvm/function_writer.h"

#include "ir/printer.h"
#include "support/text.h"
#include "target/llvm/loop_writer.h"
#include "target/llvm/vector_stores.h"
#include "target/llvm/vector_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>

namespace quadc::target::llvm {
namespace {

/// LLVM keeps only the first 1,024 characters of a local name, so longer ones are cut here, and numbered.
ir::FunctionNames short_names(const ir::Function& function) {
    constexpr std::size_t longest = 200;
    ir::FunctionNames names(function);
    int cut_count = 0;
    const auto shorten = [&](std::string& name) {
        if (name.size() > longest) {
            name = fmt::format("{}.cut{}", name.substr(0, longest), ++cut_count);
        }
    };
    for (std::string& name : names.variables) {
        shorten(name);
    }
    for (std::string& name : names.locals) {
        shorten(name);
    }
    return names;
}

using ir::Op;
using ir::Operand;
using ir::Quad;
using ir::Type;

/// lli takes minutes over one very long block.
constexpr int longest_block = 300;

IdVector<ir::TempId, bool> find_temps_in_memory(const ir::Function& function) {
    IdVector<ir::TempId, bool> in_memory(function.temps.size());
    IdVector<ir::TempId, ir::BlockId> assigned_in(function.temps.size());
    for (const ir::TempId parameter : function.parameters) {
        assigned_in[parameter] = ir::entry_block;
    }
    for (const ir::BlockId block : function.blocks.ids()) {
        for (const Quad& quad : function.blocks[block].quads) {
            ir::for_each_use(function, quad, [&](Operand use) {
                if (use.is_temp() && assigned_in[use.temp()] != block) {
                    in_memory[use.temp()] = true;
                }
            });
            if (const ir::TempId temp = quad.defined()) {
                in_memory[temp] = in_memory[temp] || assigned_in[temp];
                assigned_in[temp] = block;
            }
        }
    }
    return in_memory;
}

/// The temporaries whose bits can be seen. Arithmetic and comparisons treat every NaN alike.
IdVector<ir::TempId, bool> find_exposed_temps(const ir::Function& function) {
    constexpr std::array hiding{Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Compare, Op::Branch, Op::FloatToInt};
    IdVector<ir::TempId, bool> is_exposed(function.temps.size());
    for (const ir::Block& block : function.blocks) {
        for (const Quad& quad : block.quads) {
            ir::for_each_use(function, quad, [&](Operand use) {
                if (use.is_temp() && std::ranges::find(hiding, quad.op) == hiding.end()) {
                    is_exposed[use.temp()] = true;
                }
            });
        }
    }
    return is_exposed;
}

class FunctionWriter final : public ScalarWriter {
public:
    FunctionWriter(Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling, ir::FunctionId id,
                   const Source* source)
        : assembly_(assembly), module_(module), spelling_(spelling), id_(id), function_(module.functions[id]),
          source_(source), names_(short_names(function_)), in_memory_(find_temps_in_memory(function_)),
          is_exposed_(find_exposed_temps(function_)), values_(function_.temps.size()), position_(function_.position) {}

    void write(int level) {
        const auto finder = level >= 2 ? std::make_optional<VectorStoreFinder>(function_) : std::nullopt;
        write_heading();
        for (const ir::BlockId block : function_.blocks.ids()) {
            open_block(ir::label_of(block));
            if (block == ir::entry_block) {
                write_frame();
            }
            const ir::Block& code = function_.blocks[block];
            if (const auto loop = level >= 2 ? plan_vector_loop(function_, block, in_memory_) : std::nullopt) {
                write_vectorised(*loop, block);
            } else {
                write_block(code, finder ? finder->find_in(code) : std::vector<VectorStore>());
            }
        }
        assembly_.add_line("}");
    }

private:
    void add_statement(const std::string& text) override {
        assembly_.add_line("    " + text, position_);
        ++block_length_;
    }

    std::string new_name() override { return "%v" + std::to_string(++value_count_); }
    void suppose(ir::TempId temp, std::string value) override { supposed_[temp] = std::move(value); }
    void forget_suppositions() override { supposed_.clear(); }
    bool is_exposed(ir::TempId temp) const override { return is_exposed_[temp]; }

    void open_block(const std::string& label) override {
        assembly_.add_line(label + ":");
        block_length_ = 0;
    }

    void split_long_block() {
        if (block_length_ > longest_block) {
            const std::string label = "more" + std::to_string(++value_count_);
            statement("br label %{}", label);
            open_block(label);
        }
    }

    void write_heading() {
        std::vector<std::string> parameters;
        for (const ir::TempId temp : function_.parameters) {
            parameters.push_back(fmt::format("{} %{}.in", type_text(function_.temps[temp].type), names_.name_of(temp)));
        }
        assembly_.add_line("");
        assembly_.add_line(fmt::format("define {}{} {}({}) {{", function_.is_exported ? "" : "internal ",
                                       type_text(function_.return_type), spelling_.symbol(id_),
                                       fmt::join(parameters, ", ")),
                           position_);
    }

    void write_frame() {
        for (const ir::LocalId id : function_.locals.ids()) {
            const ir::Object& local = function_.locals[id];
            statement("%{}.object = alloca {}, i64 {}, align 8", names_.locals[id], type_text(local.element),
                      local.count);
        }
        std::vector<ir::TempId> variables;
        for (const ir::TempId temp : function_.temps.ids()) {
            if (in_memory_[temp]) {
                statement("%{}.place = alloca {}", names_.name_of(temp), type_text(function_.temps[temp].type));
                variables.push_back(temp);
            }
        }
        // Everything starts as zero, so that a read before the first write does not give undef.
        for (const ir::LocalId id : function_.locals.ids()) {
            const ir::Object& local = function_.locals[id];
            statement("call void {}({}* %{}.object, i64 {})", clearing_function(local.element),
                      type_text(local.element), names_.locals[id], local.count);
            split_long_block();
        }
        for (const ir::TempId temp : variables) {
            const Type type = function_.temps[temp].type;
            assign(temp, constant_text(Operand::zero(type), type));
            split_long_block();
        }
        for (const ir::TempId temp : function_.parameters) {
            assign(temp, "%" + names_.name_of(temp) + ".in");
        }
    }

    void begin_quad(const Quad& quad) {
        split_long_block();
        position_ = quad.position;
        if (source_ != nullptr && position_ != no_offset && source_->line_of(position_) != line_) {
            line_ = source_->line_of(position_);
            const std::string text = printable(trimmed(source_->line_text(line_)).substr(0, 100));
            assembly_.add_line(fmt::format("    ; {}: {}", line_, text), position_);
        }
    }

    void assign(ir::TempId temp, std::string value) override {
        if (in_memory_[temp]) {
            statement("store {0} {1}, {0}* %{2}.place", type_text(function_.temps[temp].type), value,
                      names_.name_of(temp));
        } else {
            values_[temp] = std::move(value);
        }
    }

    std::string value(Operand operand, Type type) override {
        if (operand.is_number()) {
            return constant_text(operand, type);
        }
        if (!operand.is_temp()) {
            return pointer(operand, "i32*");
        }
        const ir::TempId temp = operand.temp();
        if (const auto supposed = supposed_.find(temp); supposed != supposed_.end()) {
            return supposed->second;
        }
        return in_memory_[temp] ? compute("load {0}, {0}* %{1}.place", type_text(type), names_.name_of(temp))
                                : values_[temp];
    }

    /// An address as a pointer of the wanted type.
    std::string pointer(Operand address, std::string_view wanted) {
        if (address.is_global()) {
            return fmt::format("bitcast ({}* {} to {})", spelling_.type_of(address.global()),
                               spelling_.symbol(address.global()), wanted);
        }
        if (address.is_local()) {
            const std::string type = fmt::format("{}*", type_text(function_.locals[address.local()].element));
            return cast_pointer("%" + names_.locals[address.local()] + ".object", type, wanted);
        }
        return cast_pointer(value(address, Type::Ptr), "i32*", wanted);
    }

    std::string cast_pointer(const std::string& address, std::string_view from, std::string_view to) {
        return from == to ? address : compute("bitcast {} {} to {}", from, address, to);
    }

    std::string element_pointer(const Quad& quad) override {
        const std::string_view element = type_text(quad.type);
        std::string base = pointer(quad.arg1, fmt::format("{}*", element));
        if (quad.arg2.is_int(0)) {
            return base;
        }
        return compute("getelementptr {0}, {0}* {1}, i32 {2}", element, base, value(quad.arg2, Type::I32));
    }

    std::string load(const Quad& quad) {
        std::string loaded = compute("load {0}, {0}* {1}", type_text(quad.type), element_pointer(quad));
        return quad.type == Type::I8 ? compute("zext i8 {} to i32", loaded) : loaded;
    }

    void store(const Quad& quad) {
        std::string stored = value(quad.result, ir::value_type(quad.type));
        if (quad.type == Type::I8) {
            stored = compute("trunc i32 {} to i8", stored);
        }
        statement("store {0} {1}, {0}* {2}", type_text(quad.type), stored, element_pointer(quad));
    }

    std::string test(const Quad& quad) {
        const std::string left = value(quad.arg1, quad.type);
        return compute("{} {} {}, {}", predicate_for(quad), type_text(quad.type), left, value(quad.arg2, quad.type));
    }

    /// The 64-bit result of an instruction on the two arguments.
    std::string in_64_bits(std::string_view instruction, const Quad& quad) {
        const std::string left = compute("sext i32 {} to i64", value(quad.arg1, Type::I32));
        const std::string right = compute("sext i32 {} to i64", value(quad.arg2, Type::I32));
        return compute("{} i64 {}, {}", instruction, left, right);
    }

    /// LLVM leaves the least int divided by -1 undefined. So that divisor becomes 1, and the quotient is negated.
    std::string division(const Quad& quad) {
        std::string dividend = value(quad.arg1, Type::I32);
        const std::string divisor = value(quad.arg2, Type::I32);
        const std::string negates = compute("icmp eq i32 {}, -1", divisor);
        if (quad.op == Op::Div) {
            const std::string negated = compute("sub i32 0, {}", dividend);
            dividend = compute("select i1 {}, i32 {}, i32 {}", negates, negated, dividend);
        }
        const std::string safe_divisor = compute("select i1 {}, i32 1, i32 {}", negates, divisor);
        return compute("{} i32 {}, {}", instruction_for(quad), dividend, safe_divisor);
    }

    std::string arithmetic(const Quad& quad) {
        if (quad.type == Type::I32 && ir::may_trap(quad.op) && (quad.arg2.is_temp() || quad.arg2.is_int(-1))) {
            return division(quad);
        }
        const std::string left = value(quad.arg1, quad.type);
        std::string right = value(quad.arg2, quad.type);
        if (quad.op == Op::Shl || quad.op == Op::Shr || quad.op == Op::ShrLogical) {
            right = quad.arg2.is_int() ? std::to_string(quad.arg2.bits() % 32) : compute("and i32 {}, 31", right);
        }
        std::string result = compute("{} {} {}, {}", instruction_for(quad), type_text(quad.type), left, right);
        return quad.type == Type::F32 && is_exposed_[quad.defined()] ? with_canonical_nan(result) : result;
    }

    /// LLVM leaves the sign and the other bits of a computed NaN open. The weights say that a NaN is rare, so that the
    /// choice becomes a branch, for which later arithmetic does not wait.
    std::string with_canonical_nan(const std::string& number) {
        const std::string is_nan = compute("fcmp uno float {}, 0.0", number);
        return compute("select i1 {}, float 0x7FF8000000000000, float {}, !prof {}", is_nan, number, rarely_true);
    }

    /// As ir::truncate. Out of range `fptosi` gives poison, but `select` does not pass on a value that it rejects.
    std::string float_to_int(const Quad& quad) {
        const std::string number = value(quad.arg1, Type::F32);
        const std::string truncated = compute("fptosi float {} to i32", number);
        const std::string is_below_top = compute("fcmp olt float {}, 2147483648.0", number);
        const std::string capped = compute("select i1 {}, i32 {}, i32 2147483647", is_below_top, truncated);
        const std::string is_too_low = compute("fcmp olt float {}, -2147483648.0", number);
        return compute("select i1 {}, i32 -2147483648, i32 {}", is_too_low, capped);
    }

    std::string select(const Quad& quad) {
        const std::string condition = compute("icmp ne i32 {}, 0", value(quad.arg1, Type::I32));
        const std::string if_true = value(function_.arguments(quad)[0], quad.type);
        const std::string if_false = value(function_.arguments(quad)[1], quad.type);
        return compute("select i1 {0}, {1} {2}, {1} {3}", condition, type_text(quad.type), if_true, if_false);
    }

    std::string cast(const Quad& quad) {
        const Type from = function_.type_of(quad.arg1);
        const char* instruction = quad.type == Type::Ptr ? "inttoptr" : from == Type::Ptr ? "ptrtoint" : "bitcast";
        return compute("{} {} {} to {}", instruction, type_text(from), value(quad.arg1, from), type_text(quad.type));
    }

    std::string distance(const Quad& quad) {
        const std::string end = compute("ptrtoint i32* {} to i64", value(quad.arg1, Type::Ptr));
        const std::string start = compute("ptrtoint i32* {} to i64", value(quad.arg2, Type::Ptr));
        const std::string size =
            fmt::format("ptrtoint ({0}* getelementptr ({0}, {0}* null, i32 1) to i64)", type_text(quad.type));
        return compute("trunc i64 {} to i32", compute("sdiv i64 {}, {}", compute("sub i64 {}, {}", end, start), size));
    }

    std::string call_text(const Quad& quad) {
        const ir::FunctionId id = quad.arg1.function();
        const ir::Function& callee = module_.functions[id];
        const std::vector<std::string_view> types = spelling_.parameter_types(id);
        std::vector<std::string> arguments;
        for (const Operand argument : function_.arguments(quad)) {
            const std::string_view text = types[arguments.size()];
            const Type type = callee.temps[callee.parameters[arguments.size()]].type;
            const std::string passed = type == Type::Ptr ? pointer(argument, text) : value(argument, type);
            arguments.push_back(
                fmt::format("{} {}", text, text == "i8" ? compute("trunc i32 {} to i8", passed) : passed));
        }
        return fmt::format("call {} {}({})", spelling_.result_type(id), spelling_.symbol(id),
                           fmt::join(arguments, ", "));
    }

    std::string call(const Quad& quad) {
        const std::string result = compute("{}", call_text(quad));
        return spelling_.result_type(quad.arg1.function()) == "i8" ? compute("zext i8 {} to i32", result) : result;
    }

    std::string result_of(const Quad& quad) override {
        switch (quad.op) {
        case Op::Copy: return value(quad.arg1, quad.type);
        case Op::Neg:
            return compute(quad.type == Type::F32 ? "fneg float {}" : "sub i32 0, {}", value(quad.arg1, quad.type));
        case Op::MulHigh: return compute("trunc i64 {} to i32", compute("ashr i64 {}, 32", in_64_bits("mul", quad)));
        case Op::Compare: return compute("zext i1 {} to i32", test(quad));
        case Op::Select: return select(quad);
        case Op::IntToFloat: return compute("sitofp i32 {} to float", value(quad.arg1, Type::I32));
        case Op::FloatToInt: return float_to_int(quad);
        case Op::Cast: return cast(quad);
        case Op::Address: return cast_pointer(element_pointer(quad), fmt::format("{}*", type_text(quad.type)), "i32*");
        case Op::Load: return load(quad);
        case Op::Distance: return distance(quad);
        case Op::Call: return call(quad);
        default: return arithmetic(quad);
        }
    }

    void write_vector_store(const VectorStore& group, const ir::Block& block) {
        VectorWriter vectors(*this, lane_count);
        std::vector<std::string> results;
        const auto result_at = [&](std::size_t input) { return std::string_view(results[input]); };
        for (const auto& [quad, inputs] : group.operations) {
            if (quad.op == Op::Load) {
                results.push_back(vectors.load(element_pointer(quad), quad.type));
            } else if (inputs.empty()) {
                results.push_back(vectors.in_every_lane(value(quad.arg1, quad.type), quad.type));
            } else {
                results.push_back(vectors.result_of(quad, names_of(inputs, result_at)));
            }
        }
        const Quad& first = block.quads[group.stores.front()];
        vectors.store(results.back(), element_pointer(first), first.type);
    }

    void write_vectorised(const VectorLoop& loop, ir::BlockId id) {
        const ir::Block& block = function_.blocks[id];
        const bool repeats_if_true = block.targets[0] == id;
        const std::string entry = ir::label_of(id);
        const LoopLabels labels{entry, entry + ".single", entry + ".rest",
                                ir::label_of(block.targets[repeats_if_true ? 1 : 0])};
        const auto write_copy = [&](const std::string& label, const std::string& next) {
            open_block(label);
            for (const Quad& quad : std::span(block.quads).first(block.quads.size() - 1)) {
                begin_quad(quad);
                write_quad(quad, block);
            }
            begin_quad(block.terminator());
            statement("br i1 {}, label %{}, label %{}", test(block.terminator()), repeats_if_true ? next : labels.exit,
                      repeats_if_true ? labels.exit : next);
        };
        begin_quad(block.quads.front());
        write_vector_loop(*this, loop, block.terminator().type, labels);
        if (!loop.fixed_pairs.empty()) {
            write_copy(labels.single, labels.entry);
        }
        write_copy(labels.rest, labels.rest);
    }

    /// A vector store stands in place of the last of its scalar stores. The quadruples that computed their values are
    /// still written, since others may use them, and LLVM's code generator drops those that are dead.
    void write_block(const ir::Block& block, const std::vector<VectorStore>& groups) {
        std::map<std::size_t, const VectorStore*> group_at;
        for (const VectorStore& group : groups) {
            for (const std::size_t place : group.stores) {
                group_at[place] = &group;
            }
        }
        for (std::size_t place = 0; place < block.quads.size(); ++place) {
            begin_quad(block.quads[place]);
            if (const auto found = group_at.find(place); found == group_at.end()) {
                write_quad(block.quads[place], block);
            } else if (place == std::ranges::max(found->second->stores)) {
                write_vector_store(*found->second, block);
            }
        }
    }

    void write_quad(const Quad& quad, const ir::Block& block) {
        if (quad.defined()) {
            assign(quad.defined(), result_of(quad));
        } else if (quad.op == Op::Store) {
            store(quad);
        } else if (quad.op == Op::Call) {
            statement("{}", call_text(quad));
        } else if (quad.op == Op::Jump) {
            statement("br label %{}", ir::label_of(block.targets[0]));
        } else if (quad.op == Op::Branch) {
            statement("br i1 {}, label %{}, label %{}", test(quad), ir::label_of(block.targets[0]),
                      ir::label_of(block.targets[1]));
        } else if (quad.type == Type::Void) {
            statement("ret void");
        } else {
            statement("ret {} {}", type_text(quad.type), value(quad.arg1, quad.type));
        }
    }

    Assembly& assembly_;
    const ir::Module& module_;
    const ModuleSpelling& spelling_;
    ir::FunctionId id_;
    const ir::Function& function_;
    const Source* source_;
    ir::FunctionNames names_;
    IdVector<ir::TempId, bool> in_memory_;
    IdVector<ir::TempId, bool> is_exposed_;
    IdVector<ir::TempId, std::string> values_; ///< of the temporaries that are not in memory
    std::map<ir::TempId, std::string> supposed_;
    Offset position_;
    int line_ = 0;
    int value_count_ = 0;
    int block_length_ = 0;
};

} // namespace

void write_function(Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling, ir::FunctionId id,
                    const Source* source, int level) {
    FunctionWriter(assembly, module, spelling, id, source).write(level);
}

} // namespace quadc::target::llvm
