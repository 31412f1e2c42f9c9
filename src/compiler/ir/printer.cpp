// The text of quadruples. Assembly comments hold every quadruple, so append_quad avoids allocating,
// and has its calls inlined.
#include "ir/printer.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace quadc::ir {

namespace {

/// The shortest decimal that reads back as the same float. An infinity or a NaN is "0f" and its bits.
std::string float_text(Operand number) {
    if (!std::isfinite(number.float_value())) {
        return fmt::format("0f{:08X}", number.bits());
    }
    const std::string text = fmt::format("{}", number.float_value());
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

void append_number(TextBuffer& out, Operand number) {
    if (number.is_float()) {
        out.append(float_text(number));
    } else {
        out.append_number(number.int_value());
    }
}

void append_operation(TextBuffer& out, const Quad& quad) {
    out.append(info(quad.op).spelling);
    if (quad.op == Op::Compare || quad.op == Op::Branch) {
        out.append(name_of(quad.relation));
    }
    if (quad.type != Type::I32 && quad.type != Type::Void) {
        out.append('.');
        out.append(name_of(quad.type));
    }
}

std::string initial_values_text(const Global& global) {
    if (global.element == Type::I8) {
        if (const std::string text = string_of(global); text.size() == global.initial.size()) {
            return c_quoted(text);
        }
    }
    TextBuffer out;
    out.append('[');
    std::uint32_t next = 0;
    for (const InitialValue& initial : global.initial) {
        out.append(next == 0 ? "" : ", ");
        out.append(initial.index == next ? "" : fmt::format("{}: ", initial.index));
        append_number(out, initial.value);
        next = initial.index + 1;
    }
    return std::string(out.view()) + "]";
}

/// Prints a source line as a comment whenever the quadruples move to another one.
class SourceComments {
public:
    explicit SourceComments(const Source* source) : source_(source) {}

    std::string before(const Quad& quad) {
        constexpr std::size_t longest = 100;
        if (source_ == nullptr || quad.position == no_offset || source_->line_of(quad.position) == line_) {
            return "";
        }
        line_ = source_->line_of(quad.position);
        return fmt::format("    # {}: {}\n", line_, printable(trimmed(source_->line_text(line_)).substr(0, longest)));
    }

private:
    const Source* source_;
    int line_ = 0;
};

} // namespace

std::string label_of(BlockId block) {
    return fmt::format("L{}", block.index());
}

FunctionPrinter::FunctionPrinter(const Module& module, const ModuleNames& module_names, const Function& function)
    : module_(module), module_names_(module_names), function_(function), names_(function) {}

void FunctionPrinter::append_operand(TextBuffer& out, Operand operand) const {
    std::string_view separator;
    switch (operand.kind()) {
    case Operand::Kind::None: out.append('_'); break;
    case Operand::Kind::Temp: names_.append_name(out, operand.temp()); break;
    case Operand::Kind::Int:
    case Operand::Kind::Float: append_number(out, operand); break;
    case Operand::Kind::Label: out.append_number(operand.bits()); break;
    case Operand::Kind::Global:
        out.append('@');
        out.append(module_names_.globals[operand.global()]);
        break;
    case Operand::Kind::Local:
        out.append('&');
        out.append(names_.locals[operand.local()]);
        break;
    case Operand::Kind::Function:
        out.append(module_.functions[operand.function()].is_external() ? '$' : '@');
        out.append(module_names_.functions[operand.function()]);
        break;
    case Operand::Kind::Arguments:
        out.append('[');
        for (const Operand argument : function_.argument_lists[operand.arguments()]) {
            out.append(std::exchange(separator, ", "));
            append_operand(out, argument);
        }
        out.append(']');
        break;
    case Operand::Kind::Phi:
        out.append('[');
        for (const PhiInput& input : function_.phi_lists[operand.phi()]) {
            out.append(std::exchange(separator, ", "));
            out.append(label_of(input.from) + ": ");
            append_operand(out, input.value);
        }
        out.append(']');
        break;
    }
}

[[gnu::flatten]] void FunctionPrinter::append_quad(TextBuffer& out, const Quad& quad, const Block* block) const {
    out.append('(');
    append_operation(out, quad);
    out.append(", ");
    append_operand(out, quad.arg1);
    out.append(", ");
    append_operand(out, quad.arg2);
    out.append(", ");
    if (block != nullptr && (quad.op == Op::Jump || quad.op == Op::Branch)) {
        out.append('L');
        out.append_number(block->targets[0].index());
    } else {
        append_operand(out, quad.result);
    }
    out.append(')');
}

std::string FunctionPrinter::quad_text(const Quad& quad, const Block* block) const {
    TextBuffer out;
    append_quad(out, quad, block);
    return std::string(out.view());
}

std::string FunctionPrinter::operand_text(Operand operand) const {
    TextBuffer out;
    append_operand(out, operand);
    return std::string(out.view());
}

std::vector<std::string> FunctionPrinter::lines(const Quad& quad, const Block& block) const {
    if (quad.op == Op::Branch) {
        return {quad_text(quad, &block), fmt::format("(j, _, _, {})", label_of(block.targets[1]))};
    }
    return {quad_text(quad, &block)};
}

std::string FunctionPrinter::heading() const {
    std::vector<std::string> parameters;
    for (const TempId parameter : function_.parameters) {
        const std::string type(name_of(function_.temps[parameter].type));
        parameters.push_back(function_.is_external() ? type : type + " " + names_.name_of(parameter));
    }
    if (function_.is_external()) {
        return fmt::format("extern {} ${}({})", name_of(function_.return_type), function_.name,
                           fmt::join(parameters, ", "));
    }
    return fmt::format("{}function {} @{}({}){}", function_.is_exported ? "export " : "",
                       name_of(function_.return_type), unique_name(), fmt::join(parameters, ", "),
                       function_.is_ssa ? " ssa" : "");
}

std::string_view FunctionPrinter::unique_name() const {
    const Function* first = std::to_address(module_.functions.begin());
    const std::less<> is_before;
    const bool is_in_module = !is_before(&function_, first) && is_before(&function_, first + module_.functions.size());
    return is_in_module ? module_names_.functions[FunctionId(&function_ - first)] : function_.name;
}

std::string FunctionPrinter::declarations() const {
    std::string out;
    for (const LocalId id : function_.locals.ids()) {
        const Object& local = function_.locals[id];
        out += fmt::format("    local {} &{}[{}]\n", name_of(local.element), names_.locals[id], local.count);
    }
    // A temporary takes its type from an assignment, so only one that is never assigned needs declaring.
    IdVector<TempId, bool> is_typed(function_.temps.size());
    for (const TempId parameter : function_.parameters) {
        is_typed[parameter] = true;
    }
    std::vector<TempId> in_order_of_use;
    for (const Block& block : function_.blocks) {
        for (const Quad& quad : block.quads) {
            for_each_use(function_, quad, [&](Operand use) {
                if (use.is_temp() && !is_typed[use.temp()]) {
                    in_order_of_use.push_back(use.temp());
                }
            });
            if (quad.defined()) {
                is_typed[quad.defined()] = true;
            }
        }
    }
    for (const TempId temp : in_order_of_use) {
        if (!is_typed[temp]) {
            out += fmt::format("    var {} {}\n", name_of(function_.temps[temp].type), names_.name_of(temp));
            is_typed[temp] = true;
        }
    }
    return out;
}

std::string FunctionPrinter::text(const Source* source) const {
    if (function_.is_external()) {
        return heading() + "\n";
    }
    std::string out = heading() + " {\n" + declarations();
    SourceComments comments(source);
    for (const BlockId id : function_.blocks.ids()) {
        out += label_of(id) + ":\n";
        for (const Quad& quad : function_.blocks[id].quads) {
            out += comments.before(quad);
            for (const std::string& line : lines(quad, function_.blocks[id])) {
                out += "    " + line + "\n";
            }
        }
    }
    return out + "}\n";
}

std::string global_text(const Global& global, std::string_view name) {
    return fmt::format("{} {} @{}[{}]{}", global.is_constant ? "const" : "global", name_of(global.element), name,
                       global.count, global.initial.empty() ? "" : " = " + initial_values_text(global));
}

std::string print(const Module& module, const Source* source) {
    const ModuleNames names(module);
    std::string declarations;
    std::string definitions;
    for (const GlobalId id : module.globals.ids()) {
        declarations += global_text(module.globals[id], names.globals[id]) + "\n";
    }
    for (const Function& function : module.functions) {
        const std::string text = FunctionPrinter(module, names, function).text(source);
        if (function.is_external()) {
            declarations += text;
        } else {
            definitions += (definitions.empty() ? "" : "\n") + text;
        }
    }
    return declarations + (declarations.empty() || definitions.empty() ? "" : "\n") + definitions;
}

} // namespace quadc::ir
