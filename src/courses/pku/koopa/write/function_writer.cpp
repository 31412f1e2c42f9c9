// A Koopa value is defined once, and its definition must dominate its uses. A temporary for which that holds becomes a
// value. Any other lives in an `alloc`, and so does each variable of the source at -O0, as in the course's notes.
// Koopa has no copy, so a copy into a value only gives an operand a second name here.
#include "courses/pku/koopa/write/function_writer.h"

#include "courses/pku/koopa/vocabulary.h"
#include "graph/dominators.h"
#include "ir/flow_graph.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::courses::pku::koopa {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;

/// For a function that is not in SSA form. `order` is a reverse postorder, where a block follows its dominators.
IdVector<ir::TempId, bool> find_temps_in_memory(const ir::Function& function, const std::vector<ir::BlockId>& order) {
    const graph::Dominators dominators(ir::flow_graph_of(function));
    IdVector<ir::TempId, bool> in_memory(function.temps.size());
    IdVector<ir::TempId, ir::BlockId> assigned_in(function.temps.size());
    const auto note_assignment = [&](ir::TempId temp, ir::BlockId block) {
        in_memory[temp] = in_memory[temp] || assigned_in[temp] || function.temps[temp].name;
        assigned_in[temp] = block;
    };
    for (const ir::TempId parameter : function.parameters) {
        note_assignment(parameter, ir::entry_block);
    }
    for (const ir::BlockId block : order) {
        for (const Quad& quad : function.blocks[block].quads) {
            ir::for_each_use(function, quad, [&](Operand use) {
                if (use.is_temp() &&
                    !(assigned_in[use.temp()] && dominators.dominates(assigned_in[use.temp()], block))) {
                    in_memory[use.temp()] = true;
                }
            });
            if (quad.defined()) {
                note_assignment(quad.defined(), block);
            }
        }
    }
    return in_memory;
}

std::string_view operator_name(Op op, ir::Relation relation = ir::Relation::Equal) {
    const auto matches = [&](const Operator& row) { return row.op == op && row.relation == relation; };
    return std::ranges::find_if(operators, matches)->name;
}

class FunctionWriter {
public:
    FunctionWriter(target::Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling,
                   ir::FunctionId id, const target::CodeOptions& options)
        : assembly_(assembly), module_(module), spelling_(spelling), id_(id), function_(module_.functions[id]),
          source_(options.source), order_(ir::reverse_postorder(function_)), symbols_(&spelling.pool()),
          labels_(function_.blocks.size()),
          in_memory_(options.level > 0 ? IdVector<ir::TempId, bool>(function_.temps.size())
                                       : find_temps_in_memory(function_, order_)),
          values_(function_.temps.size()), position_(function_.position) {}

    void write() {
        for (std::size_t index = 0; index < order_.size(); ++index) {
            labels_[order_[index]] = symbols_.claim('%', index == 0 ? "entry" : fmt::format("block{}", index));
        }
        const std::vector<std::string> parameters = write_heading();
        for (const ir::BlockId id : order_) {
            write_label(id);
            if (id == ir::entry_block) {
                write_frame(parameters);
            }
            for (const Quad& quad : function_.blocks[id].quads) {
                if (quad.op != Op::Phi) {
                    begin_quad(quad);
                    write_quad(quad, id);
                }
            }
        }
        assembly_.add_line("}");
    }

private:
    // Lines.

    template <typename... Arguments>
    void statement(std::string_view pattern, const Arguments&... arguments) {
        assembly_.add_line("  " + fmt::vformat(pattern, fmt::make_format_args(arguments...)), position_);
    }

    std::string new_value() { return "%" + std::to_string(value_count_++); }

    /// Writes an instruction that has a value, and returns the value's symbol.
    template <typename... Arguments>
    std::string compute(std::string_view pattern, const Arguments&... arguments) {
        std::string symbol = new_value();
        statement("{} = {}", symbol, fmt::vformat(pattern, fmt::make_format_args(arguments...)));
        return symbol;
    }

    std::string_view variable_name(ir::TempId temp) const {
        const ir::NameId name = function_.temps[temp].name;
        return name ? std::string_view(function_.names[name]) : "t";
    }

    std::string typed(const std::string& symbol, ir::TempId temp) const {
        return symbol + ": " + type_text(function_.temps[temp].type);
    }

    /// Returns the parameters' symbols.
    std::vector<std::string> write_heading() {
        std::vector<std::string> symbols;
        std::vector<std::string> declarations;
        for (const ir::TempId temp : function_.parameters) {
            symbols.push_back(symbols_.claim('%', variable_name(temp)));
            declarations.push_back(typed(symbols.back(), temp));
        }
        assembly_.add_line(fmt::format("fun {}({}){} {{", spelling_.symbol(id_), fmt::join(declarations, ", "),
                                       result_text(function_)),
                           position_);
        return symbols;
    }

    void write_label(ir::BlockId id) {
        std::vector<std::string> parameters;
        for (const Quad& quad : function_.blocks[id].quads) {
            if (quad.op == Op::Phi) {
                const ir::TempId temp = quad.defined();
                values_[temp] = function_.temps[temp].name ? symbols_.claim('%', variable_name(temp)) : new_value();
                parameters.push_back(typed(values_[temp], temp));
            }
        }
        assembly_.add_line(with_list(labels_[id], parameters) + ":");
    }

    static std::string with_list(const std::string& label, const std::vector<std::string>& items) {
        return items.empty() ? label : fmt::format("{}({})", label, fmt::join(items, ", "));
    }

    void write_frame(const std::vector<std::string>& parameters) {
        for (const ir::Object& local : function_.locals) {
            const ir::LocalId id = locals_.add(symbols_.claim('@', local.name));
            statement("{} = alloc {}", locals_[id], type_text(local.element, shape_of(local)));
        }
        for (const ir::TempId temp : function_.temps.ids()) {
            if (in_memory_[temp]) {
                values_[temp] = symbols_.claim('@', variable_name(temp));
                statement("{} = alloc {}", values_[temp], type_text(function_.temps[temp].type));
            }
        }
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            assign(function_.parameters[index], parameters[index]);
        }
    }

    void begin_quad(const Quad& quad) {
        constexpr std::size_t longest_comment = 100;
        position_ = quad.position;
        if (source_ != nullptr && position_ != no_offset && source_->line_of(position_) != line_) {
            line_ = source_->line_of(position_);
            statement("// {}: {}", line_, printable(trimmed(source_->line_text(line_).substr(0, longest_comment))));
        }
    }

    // Operands.

    void assign(ir::TempId temp, std::string value) {
        if (in_memory_[temp]) {
            statement("store {}, {}", value, values_[temp]);
        } else {
            values_[temp] = std::move(value);
        }
    }

    /// No pointers are compared here, so nothing can tell a null pointer from `undef`.
    std::string value(Operand operand, ir::Type type = ir::Type::I32) {
        if (operand.is_int()) {
            return type == ir::Type::Ptr ? "undef" : std::to_string(operand.int_value());
        }
        if (!operand.is_temp()) {
            return address(operand, Operand::integer(0));
        }
        return in_memory_[operand.temp()] ? compute("load {}", values_[operand.temp()]) : values_[operand.temp()];
    }

    std::string address(Operand base, Operand index) {
        std::string pointer;
        Shape shape;
        if (base.is_global()) {
            pointer = spelling_.symbol(base.global());
            shape = shape_of(module_.globals[base.global()]);
        } else if (base.is_local()) {
            pointer = locals_[base.local()];
            shape = shape_of(function_.locals[base.local()]);
        } else {
            pointer = value(base, ir::Type::Ptr);
            pointer = pointer == "undef" ? compute("alloc i32") : pointer; // an address must be a symbol
        }
        if (shape.size() == 1) {
            return compute("getelemptr {}, {}", pointer, value(index));
        }
        for (std::size_t level = 0; level < shape.size(); ++level) {
            pointer = compute("getelemptr {}, 0", pointer);
        }
        return index.is_int(0) ? pointer : compute("getptr {}, {}", pointer, value(index));
    }

    // Operations.

    std::string arithmetic(const Quad& quad) {
        const std::string left = value(quad.arg1);
        std::string right = value(quad.arg2);
        if (quad.op == Op::Shl || quad.op == Op::Shr || quad.op == Op::ShrLogical) {
            right = quad.arg2.is_int() ? std::to_string(quad.arg2.bits() % 32) : compute("and {}, 31", right);
        }
        return quad.op == Op::MulHigh ? multiply_high(left, right)
                                      : compute("{} {}, {}", operator_name(quad.op), left, right);
    }

    /// Long multiplication, with halves of 16 bits as the digits.
    std::string multiply_high(const std::string& left, const std::string& right) {
        const std::string left_low = compute("and {}, 65535", left);
        const std::string left_high = compute("sar {}, 16", left);
        const std::string right_low = compute("and {}, 65535", right);
        const std::string right_high = compute("sar {}, 16", right);
        const auto product_plus = [&](const std::string& one, const std::string& other, const std::string& addend) {
            return compute("add {}, {}", compute("mul {}, {}", one, other), addend);
        };
        const std::string carry = compute("shr {}, 16", compute("mul {}, {}", left_low, right_low));
        const std::string first = product_plus(left_high, right_low, carry);
        const std::string second = product_plus(left_low, right_high, compute("and {}, 65535", first));
        const std::string top = product_plus(left_high, right_high, compute("sar {}, 16", first));
        return compute("add {}, {}", top, compute("sar {}, 16", second));
    }

    /// Flipping both sign bits turns an unsigned comparison into a signed one.
    std::string comparison(const Quad& quad) {
        std::string left = value(quad.arg1);
        std::string right = value(quad.arg2);
        if (ir::is_unsigned(quad.relation)) {
            left = compute("xor {}, {}", left, INT32_MIN);
            right = compute("xor {}, {}", right, INT32_MIN);
        }
        return compute("{} {}, {}", operator_name(Op::Compare, ir::signed_form(quad.relation)), left, right);
    }

    /// Puts both choices in an array, and lets the test pick one. That works for pointers too.
    std::string select(const Quad& quad) {
        const std::string choices = compute("alloc {}", type_text(quad.type, {2}));
        for (const std::size_t index : {0, 1}) {
            const std::string choice = value(function_.arguments(quad)[index], quad.type);
            statement("store {}, {}", choice, compute("getelemptr {}, {}", choices, index));
        }
        return compute("load {}", compute("getelemptr {}, {}", choices, compute("eq {}, 0", value(quad.arg1))));
    }

    std::string call_text(const Quad& quad) {
        const ir::Function& callee = module_.functions[quad.arg1.function()];
        std::vector<std::string> arguments;
        if (const std::optional<ir::Routine> routine = callee.routine(); !routine || !is_timer(*routine)) {
            for (const Operand argument : function_.arguments(quad)) {
                arguments.push_back(value(argument, callee.temps[callee.parameters[arguments.size()]].type));
            }
        }
        return fmt::format("call {}({})", spelling_.symbol(quad.arg1.function()), fmt::join(arguments, ", "));
    }

    std::string result_of(const Quad& quad) {
        switch (quad.op) {
        case Op::Copy:
        case Op::Cast: return value(quad.arg1, quad.type);
        case Op::Neg: return compute("sub 0, {}", value(quad.arg1));
        case Op::Compare: return comparison(quad);
        case Op::Select: return select(quad);
        case Op::Address: return address(quad.arg1, quad.arg2);
        case Op::Load: return compute("load {}", address(quad.arg1, quad.arg2));
        case Op::Call: return compute("{}", call_text(quad));
        default: return arithmetic(quad);
        }
    }

    void store(const Quad& quad) {
        std::string stored = value(quad.result, quad.type);
        if (quad.type == ir::Type::I8) {
            stored = compute("and {}, 255", stored);
        }
        statement("store {}, {}", stored, address(quad.arg1, quad.arg2));
    }

    /// A label, with the arguments that its phis take along this edge.
    std::string edge(ir::BlockId from, ir::BlockId to) {
        std::vector<std::string> arguments;
        for (const Quad* phi = function_.blocks[to].quads.data(); phi->op == Op::Phi; ++phi) {
            const auto input = std::ranges::find(function_.phi_inputs(*phi), from, &ir::PhiInput::from);
            arguments.push_back(value(input->value, phi->type));
        }
        return with_list(labels_[to], arguments);
    }

    void branch(const Quad& quad, ir::BlockId block) {
        const bool is_zero_test =
            quad.arg2.is_int(0) && (quad.relation == ir::Relation::NotEqual || quad.relation == ir::Relation::Equal);
        const std::string condition = is_zero_test ? value(quad.arg1) : comparison(quad);
        std::string taken = edge(block, function_.blocks[block].targets[0]);
        std::string other = edge(block, function_.blocks[block].targets[1]);
        if (is_zero_test && quad.relation == ir::Relation::Equal) {
            std::swap(taken, other);
        }
        statement("br {}, {}, {}", condition, taken, other);
    }

    void write_quad(const Quad& quad, ir::BlockId block) {
        if (quad.defined()) {
            assign(quad.defined(), result_of(quad));
        } else if (quad.op == Op::Store) {
            store(quad);
        } else if (quad.op == Op::Call) {
            statement("{}", call_text(quad));
        } else if (quad.op == Op::Jump) {
            statement("jump {}", edge(block, function_.blocks[block].targets[0]));
        } else if (quad.op == Op::Branch) {
            branch(quad, block);
        } else if (quad.type == ir::Type::Void) {
            statement("ret");
        } else {
            statement("ret {}", value(quad.arg1, quad.type));
        }
    }

    target::Assembly& assembly_;
    const ir::Module& module_;
    const ModuleSpelling& spelling_;
    ir::FunctionId id_;
    const ir::Function& function_;
    const Source* source_;
    std::vector<ir::BlockId> order_; ///< the blocks that can be reached
    SymbolPool symbols_;
    IdVector<ir::BlockId, std::string> labels_;
    IdVector<ir::LocalId, std::string> locals_;
    IdVector<ir::TempId, bool> in_memory_;
    IdVector<ir::TempId, std::string> values_; ///< each temporary's value, or its `alloc` if it is in memory
    Offset position_;
    int line_ = 0;
    int value_count_ = 0;
};

} // namespace

void write_function(target::Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling,
                    ir::FunctionId id, const target::CodeOptions& options) {
    FunctionWriter(assembly, module, spelling, id, options).write();
}

} // namespace quadc::courses::pku::koopa
