// Resolves the names of textual quadruples, cuts each function into blocks and verifies it. Stops at the first error.
#include "ir/reader.h"

#include "ir/flow_graph.h"
#include "ir/messages.h"
#include "ir/names.h"
#include "ir/text_form.h"
#include "ir/verifier.h"
#include "support/gbk.h"
#include "support/limits.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <unordered_map>

namespace quadc::ir {
namespace {

/// Thrown once an error has been reported.
struct ReadingStopped {};

/// The quadruple, without operands, that has this spelling.
std::optional<Quad> find_operation(std::string_view spelling) {
    Quad quad;
    if (const std::size_t dot = spelling.find('.'); dot != std::string_view::npos) {
        const auto* type = std::ranges::find(type_names, spelling.substr(dot + 1));
        if (type == type_names.end()) {
            return std::nullopt;
        }
        quad.type = static_cast<Type>(type - type_names.begin());
        spelling = spelling.substr(0, dot);
    }
    const bool is_jump = spelling.starts_with('j');
    const auto* relation = std::ranges::find(relation_names, spelling.substr(is_jump ? 1 : 0));
    const auto* op = std::ranges::find(op_table, spelling, &OpInfo::spelling);
    if (relation != relation_names.end()) {
        quad.op = is_jump ? Op::Branch : Op::Compare;
        quad.relation = static_cast<Relation>(relation - relation_names.begin());
    } else if (op != op_table.end() && !spelling.empty()) {
        quad.op = static_cast<Op>(op - op_table.begin());
    } else {
        return std::nullopt;
    }
    return quad;
}

/// Undoes c_quoted. The scanner has checked the escapes.
std::string unquoted(std::string_view quoted) {
    std::string bytes;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        if (quoted[at] != '\\') {
            bytes += quoted[at];
        } else if (const char escape = quoted[++at]; escape >= '0' && escape <= '3') {
            bytes += static_cast<char>(std::stoi(std::string(quoted.substr(at, 3)), nullptr, 8));
            at += 2;
        } else {
            bytes += escape == 'n' ? '\n' : escape;
        }
    }
    return bytes;
}

bool matches_library(const Function& function, const RoutineInfo& routine) {
    Module library;
    const Function& wanted = library.functions[library.declare(routine.routine)];
    const auto type_in = [](const Function& owner) { return [&owner](TempId id) { return owner.temps[id].type; }; };
    return function.return_type == wanted.return_type &&
           std::ranges::equal(function.parameters, wanted.parameters, {}, type_in(function), type_in(wanted));
}

class Reader {
public:
    Reader(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

    Module read(const text::Unit& unit) {
        for (const text::GlobalText& global : unit.globals) {
            define(module_names_, global.declaration.name, module_.globals.add(read_global(global)));
        }
        for (const text::FunctionText& function : unit.functions) {
            define(module_names_, function.declaration.name, module_.functions.add(read_heading(function)));
        }
        for (const FunctionId id : module_.functions.ids()) {
            read_body(module_.functions[id], unit.functions[id.index()]);
        }
        if (const std::optional<Flaw> flaw = find_flaw(module_)) {
            fail(point_at(flaw->position), messages::broken_rule, flaw->text);
        }
        return std::move(module_);
    }

private:
    /// Names keep their sigils, so one table serves for several kinds.
    using Scope = std::unordered_map<std::string_view, Operand>;

    [[noreturn]] void fail(Range range, const Message& message, std::string_view argument) const {
        diagnostics_.error(range, message, argument);
        throw ReadingStopped();
    }

    [[noreturn]] void fail(Range range, const Message& message) const { fail(range, message, source_.text(range)); }

    void define(Scope& scope, Range name, Operand meaning) const {
        if (!scope.try_emplace(source_.text(name), meaning).second) {
            fail(name, messages::defined_twice);
        }
    }

    Operand look_up(const Scope& scope, Range name, const Message& if_absent = messages::not_defined) const {
        const auto found = scope.find(source_.text(name));
        if (found == scope.end()) {
            fail(name, if_absent);
        }
        return found->second;
    }

    std::string without_sigil(Range name) const { return std::string(source_.text(name).substr(1)); }

    std::int64_t read_integer(Range range, std::int64_t least, std::int64_t most) const {
        const std::string_view digits = source_.text(range);
        std::int64_t value = 0;
        if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc() || value < least || value > most) {
            fail(range, messages::number_out_of_range);
        }
        return value;
    }

    Operand read_number(text::Word word) const {
        if (word.kind == text::Word::Integer) {
            return Operand::integer(static_cast<std::int32_t>(read_integer(word.range, INT32_MIN, INT32_MAX)));
        }
        if (word.kind != text::Word::Float) {
            fail(word.range, messages::expected, "a number");
        }
        const std::string digits(source_.text(word.range));
        if (digits.starts_with("0f")) {
            return Operand::real(
                std::bit_cast<float>(static_cast<std::uint32_t>(std::stoul(digits.substr(2), {}, 16))));
        }
        return Operand::real(std::strtof(digits.c_str(), nullptr));
    }

    Object read_object(const text::Declaration& declaration) const {
        Object object{without_sigil(declaration.name), declaration.type, read_integer(declaration.count, 0, INT64_MAX)};
        if (object.element == Type::Void) {
            fail(declaration.name, messages::void_object);
        }
        if (object.count > limits::object_bytes / nominal_size(object.element)) {
            fail(declaration.name, messages::object_too_large);
        }
        return object;
    }

    Global read_global(const text::GlobalText& written) const {
        Global global{read_object(written.declaration), written.is_constant};
        std::uint32_t index = 0;
        if (written.initialiser.word.kind == text::Word::String) {
            for (const char byte : unquoted(source_.text(written.initialiser.word.range))) {
                global.initial.push_back({index++, Operand::integer(static_cast<unsigned char>(byte))});
            }
        }
        for (const text::Item& item : written.initialiser.items) {
            if (item.key.kind == text::Word::Integer) {
                index = static_cast<std::uint32_t>(read_integer(item.key.range, 0, INT32_MAX));
            } else if (item.key.kind != text::Word::Nothing) {
                fail(item.key.range, messages::expected, "an index");
            }
            global.initial.push_back({index++, read_number(item.value)});
            if (global.element == Type::I8 && global.initial.back().value.bits() > UINT8_MAX) {
                fail(item.value.range, messages::number_out_of_range);
            }
        }
        if (const std::optional<Flaw> flaw = find_flaw(global)) {
            fail(written.declaration.name, messages::broken_rule, flaw->text);
        }
        return global;
    }

    TempId add_named_temp(Function& function, Type type, Range name) const {
        const std::string_view spelling = source_.text(name);
        return is_numbered_temp(spelling) ? function.add_temp(type) : function.add_variable(type, spelling);
    }

    Function read_heading(const text::FunctionText& written) const {
        Function function{.name = without_sigil(written.declaration.name),
                          .return_type = written.declaration.type,
                          .position = written.body ? written.declaration.name.begin : no_offset,
                          .is_ssa = written.is_ssa};
        function.is_exported = written.is_exported || (written.body && function.name == "main");
        for (const text::Declaration& parameter : written.parameters) {
            function.parameters.push_back(add_named_temp(function, parameter.type, parameter.name));
        }
        if (!written.body && function.routine() && !matches_library(function, info(*function.routine()))) {
            fail(written.declaration.name, messages::wrong_signature);
        }
        return function;
    }

    void read_body(Function& function, const text::FunctionText& written) {
        if (!written.body) {
            return;
        }
        declare_names(function, written);
        std::vector<Quad> code;
        for (const text::Line& line : written.body->lines) {
            code.push_back(read_operation(line));
            declare_result(function, code.back(), line.result.word);
        }
        for (std::size_t index = 0; index < code.size(); ++index) {
            read_operands(function, code[index], written.body->lines[index]);
        }
        if (code.empty() || (code.back().op != Op::Jump && code.back().op != Op::Return)) {
            fail(written.declaration.name, messages::runs_off_the_end);
        }
        const std::vector<BlockId> block_of = partition_into_blocks(function, code);
        for (std::vector<PhiInput>& inputs : function.phi_lists) {
            for (PhiInput& input : inputs) {
                input.from = block_of[input.from.index()]; // until now it held the number of a quadruple
            }
        }
    }

    void declare_names(Function& function, const text::FunctionText& written) {
        function_names_ = Scope();
        labels_ = Scope();
        for (std::size_t index = 0; index < written.parameters.size(); ++index) {
            define(function_names_, written.parameters[index].name, function.parameters[index]);
        }
        for (const text::Declaration& local : written.body->locals) {
            define(function_names_, local.name, function.locals.add(read_object(local)));
        }
        for (const text::Declaration& variable : written.body->variables) {
            define(function_names_, variable.name, add_named_temp(function, variable.type, variable.name));
        }
        for (const text::Label& label : written.body->labels) {
            if (label.line == written.body->lines.size()) {
                fail(label.name, messages::label_at_the_end);
            }
            define(labels_, label.name, Operand::label(label.line));
        }
    }

    Quad read_operation(const text::Line& line) const {
        std::optional<Quad> quad = find_operation(source_.text(line.operation));
        if (!quad) {
            fail(line.operation, messages::unknown_operation);
        }
        const text::Argument& optional_value = quad->op == Op::Call ? line.result : line.arg1;
        if ((quad->op == Op::Call || quad->op == Op::Return) && optional_value.word.kind == text::Word::Nothing) {
            quad->type = Type::Void;
        }
        quad->position = line.operation.begin;
        return *quad;
    }

    /// The first assignment to a name gives it its type.
    void declare_result(Function& function, const Quad& quad, text::Word result) {
        const bool assigns = quad.op != Op::Store && !is_terminator(quad.op) && result.kind == text::Word::Name;
        if (assigns && !function_names_.contains(source_.text(result.range))) {
            define(function_names_, result.range, add_named_temp(function, result_type(quad), result.range));
        }
    }

    void read_operands(Function& function, Quad& quad, const text::Line& line) const {
        quad.arg1 = quad.op == Op::Phi ? read_phi_inputs(function, line.arg1) : read_argument(function, line.arg1);
        quad.arg2 = read_argument(function, line.arg2);
        const bool is_jump = quad.op == Op::Jump || quad.op == Op::Branch;
        quad.result = is_jump ? read_label(line.result.word) : read_argument(function, line.result);
    }

    Operand read_label(text::Word word) const {
        if (word.kind != text::Word::Name) {
            fail(word.range, messages::expected, "a label");
        }
        return look_up(labels_, word.range);
    }

    Operand read_value(text::Word word) const {
        switch (word.kind) {
        case text::Word::Nothing: return {};
        case text::Word::Name: return look_up(function_names_, word.range, messages::never_assigned);
        case text::Word::Local: return look_up(function_names_, word.range);
        case text::Word::Global:
        case text::Word::External: return look_up(module_names_, word.range);
        default: return read_number(word);
        }
    }

    Operand read_argument(Function& function, const text::Argument& argument) const {
        if (argument.word.kind != text::Word::List) {
            return read_value(argument.word);
        }
        std::vector<Operand> values;
        for (const text::Item& item : argument.items) {
            if (item.key.kind != text::Word::Nothing) {
                fail(item.key.range, messages::expected, "a value without a label");
            }
            values.push_back(read_value(item.value));
        }
        return function.argument_lists.add(std::move(values));
    }

    Operand read_phi_inputs(Function& function, const text::Argument& argument) const {
        if (argument.word.kind != text::Word::List) {
            fail(argument.word.range, messages::expected, "a list such as [L1: a, L2: b]");
        }
        std::vector<PhiInput> inputs;
        for (const text::Item& item : argument.items) {
            if (item.key.kind == text::Word::Nothing) {
                fail(item.value.range, messages::expected, "a label and a colon");
            }
            inputs.push_back({BlockId(read_label(item.key).bits()), read_value(item.value)});
        }
        return function.phi_lists.add(std::move(inputs));
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    Module module_;
    Scope module_names_;
    Scope function_names_;
    Scope labels_;
};

} // namespace

std::optional<Module> read(const Source& source, Diagnostics& diagnostics) {
    GbkCheck gbk(source);
    for (std::size_t quote = source.text().find('"'); quote != std::string_view::npos;) {
        const std::size_t line_end = std::min(source.text().find_first_of("\r\n", quote), source.text().size());
        if (gbk.report_hidden('\\', {static_cast<Offset>(quote), static_cast<Offset>(line_end)}, diagnostics)) {
            return std::nullopt;
        }
        quote = source.text().find('"', line_end);
    }
    const std::optional<text::Unit> unit = text::parse(source, diagnostics);
    if (!unit) {
        return std::nullopt;
    }
    try {
        return Reader(source, diagnostics).read(*unit);
    } catch (const ReadingStopped&) {
        return std::nullopt;
    }
}

} // namespace quadc::ir
