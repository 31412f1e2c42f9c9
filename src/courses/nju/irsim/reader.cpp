// irsim has no types, so every variable is an int, and an address is cast where it is made or followed.
//
// ARG pushes a value on a stack, and other calls or jumps may come before the CALL that takes it. So the height of that
// stack is first worked out for each instruction, and each of its places becomes a temporary.
#include "courses/nju/irsim/reader.h"

#include "courses/nju/irsim/messages.h"
#include "courses/nju/irsim/program.h"
#include "ir/flow_graph.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

namespace quadc::courses::nju::irsim {
namespace {

using ir::Op;
using ir::Operand;
using ir::Type;

std::span<const Instruction> code_of(const Program& program, const Function& function) {
    return std::span(program.code).subspan(function.first, function.end - function.first);
}

class FunctionReader {
public:
    FunctionReader(const Source& source, const Program& program, ir::Module& module, std::size_t number,
                   Diagnostics& diagnostics)
        : source_(source), module_(module), written_(program.functions[number]), code_(code_of(program, written_)),
          function_(module.functions[ir::FunctionId(number)]), diagnostics_(diagnostics),
          is_main_(number == program.main) {}

    /// `is_called` says whether some CALL names the function. Otherwise nothing sees its result.
    void translate(bool is_called, ir::FunctionId read, ir::FunctionId write) {
        has_result_ = is_called;
        read_ = read;
        write_ = write;
        if (!check_parameters() || !find_heights()) {
            return;
        }
        add_variables();
        std::vector<std::size_t> starts; // of each instruction's quadruples
        for (std::size_t index = 0; index < code_.size(); ++index) {
            starts.push_back(quads_.size());
            position_ = code_[index].place.begin;
            if (heights_[index] != unreached) {
                translate(code_[index], heights_[index]);
            }
        }
        starts.push_back(quads_.size());
        emit({Op::Return, Type::I32, Operand::integer(0)});
        for (ir::Quad& quad : quads_) {
            if (quad.result.kind() == Operand::Kind::Label) {
                quad.result = Operand::label(starts[quad.result.bits()]);
            }
        }
        ir::partition_into_blocks(function_, quads_);
    }

private:
    static constexpr int unreached = -1;

    bool check_parameters() {
        bool is_at_start = !is_main_;
        for (const Instruction& instruction : code_.subspan(1)) {
            const bool restarts = (instruction.kind == Kind::Goto || instruction.kind == Kind::If) &&
                                  instruction.target == written_.first && !function_.parameters.empty();
            if (restarts || (instruction.kind == Kind::Param && !is_at_start)) {
                diagnostics_.error(instruction.place, messages::late_param);
                return false;
            }
            using enum Kind;
            const Kind kind = instruction.kind;
            is_at_start = is_at_start && kind != Label && kind != Goto && kind != If && kind != Arg && kind != Call &&
                          kind != Return;
        }
        return true;
    }

    int parameter_count(const Instruction& call) const {
        return static_cast<int>(module_.functions[ir::FunctionId(call.target)].parameters.size());
    }

    /// Follows every path from the start. Returns false after an error.
    bool find_heights() {
        heights_.assign(code_.size(), unreached);
        std::vector<std::pair<std::size_t, int>> pending{{0, 0}};
        while (!pending.empty()) {
            auto [index, height] = pending.back();
            pending.pop_back();
            if (index == code_.size() || heights_[index] == height) {
                continue;
            }
            const Instruction& instruction = code_[index];
            if (std::exchange(heights_[index], height) != unreached) {
                diagnostics_.error(instruction.place, messages::uneven_arguments);
                return false;
            }
            if (instruction.kind == Kind::Call && height < parameter_count(instruction)) {
                diagnostics_.error(instruction.place, messages::few_arguments,
                                   counted(parameter_count(instruction), "value"), height);
                return false;
            }
            if (instruction.kind == Kind::Return && height > 0 && has_result_) {
                diagnostics_.error(instruction.place, messages::unused_argument);
                return false;
            }
            height += instruction.kind == Kind::Arg    ? 1
                      : instruction.kind == Kind::Call ? -parameter_count(instruction)
                                                       : 0;
            if (instruction.kind == Kind::Goto || instruction.kind == Kind::If) {
                pending.emplace_back(instruction.target - written_.first, height);
            }
            if (instruction.kind != Kind::Goto && instruction.kind != Kind::Return) {
                pending.emplace_back(index + 1, height);
            }
        }
        return true;
    }

    void add_variables() {
        for (const Variable& variable : written_.variables) {
            const std::string_view name = source_.text(variable.name);
            homes_.push_back(variable.is_in_memory
                                 ? Operand(function_.locals.add({std::string(name), Type::I32, variable.words}))
                                 : Operand(function_.add_variable(Type::I32, name)));
        }
    }

    void translate(const Instruction& instruction, int height) {
        const Operand left = instruction.kind == Kind::Dec ? Operand() : value_of(instruction.left);
        const Operand right = value_of(instruction.right);
        const Operand label = Operand::label(instruction.target - written_.first + 1); // a jump lands after it
        switch (instruction.kind) {
        case Kind::Function:
            emit({.op = Op::Jump, .result = Operand::label(1)});
            break; // nothing may jump to the entry
        case Kind::Label:
        case Kind::Dec: break;
        case Kind::Copy: assign(instruction.result, left); break;
        case Kind::Compute: assign(instruction.result, compute({instruction.op, Type::I32, left, right})); break;
        case Kind::Goto: emit({.op = Op::Jump, .result = label}); break;
        case Kind::If: emit({Op::Branch, Type::I32, left, right, label, position_, instruction.relation}); break;
        case Kind::Arg: emit({Op::Copy, Type::I32, left, {}, waiting(height)}); break;
        case Kind::Param: assign(instruction.result, function_.parameters[parameters_taken_++]); break;
        case Kind::Return: emit({Op::Return, Type::I32, has_result_ ? left : Operand::integer(0)}); break;
        case Kind::Read: assign(instruction.result, compute(call(read_, Type::I32, {}))); break;
        case Kind::Write: emit(call(write_, Type::Void, {left})); break;
        case Kind::Call: {
            std::vector<Operand> arguments;
            arguments.reserve(parameter_count(instruction));
            for (int number = 0; number < parameter_count(instruction); ++number) {
                arguments.push_back(waiting(height - 1 - number));
            }
            assign(instruction.result, compute(call(ir::FunctionId(instruction.target), Type::I32, arguments)));
        }
        }
    }

    /// The temporary for a place on the stack of arguments.
    Operand waiting(int place) {
        while (std::ssize(waiting_) <= place) {
            waiting_.push_back(function_.add_temp(Type::I32));
        }
        return waiting_[place];
    }

    ir::Quad call(ir::FunctionId callee, Type result, const std::vector<Operand>& arguments) {
        return {Op::Call, result, callee, function_.argument_lists.add(arguments)};
    }

    void emit(ir::Quad quad) {
        quad.position = position_;
        quads_.push_back(quad);
    }

    Operand compute(ir::Quad quad) {
        quad.result = function_.add_temp(ir::result_type(quad));
        emit(quad);
        return quad.result;
    }

    /// One that does not fit in a quadruple is computed, nine digits at a time.
    Operand constant_in(std::string_view text) {
        constexpr std::size_t group = 9;
        const bool is_negative = text.starts_with('-');
        if (const auto value = number_in<std::int32_t>(text.substr(text.starts_with('+') ? 1 : 0))) {
            return Operand::integer(*value);
        }
        text.remove_prefix(is_digit(text.front()) ? 0 : 1);
        Operand sum = Operand::integer(0);
        for (std::size_t length = (text.size() - 1) % group + 1; !text.empty(); length = group) {
            const std::int32_t part = *number_in<std::int32_t>(text.substr(0, length));
            const Operand shifted = compute({Op::Mul, Type::I32, sum, Operand::integer(1'000'000'000)});
            sum = compute({Op::Add, Type::I32, shifted, Operand::integer(is_negative ? -part : part)});
            text.remove_prefix(length);
        }
        return sum;
    }

    Operand load(Operand address) { return compute({Op::Load, Type::I32, address, Operand::integer(0)}); }

    Operand value_of(const Argument& argument) {
        switch (argument.mode) {
        case Mode::None: return {};
        case Mode::Constant: return constant_in(source_.text(argument.text));
        case Mode::Address: return compute({Op::Cast, Type::I32, homes_[argument.index]});
        case Mode::Dereference: return load(pointer_in(argument));
        default: return homes_[argument.index].is_local() ? load(homes_[argument.index]) : homes_[argument.index];
        }
    }

    Operand pointer_in(const Argument& target) {
        return compute({Op::Cast, Type::Ptr, value_of({Mode::Variable, target.text, target.index})});
    }

    void assign(const Argument& result, Operand value) {
        const Operand place = result.mode == Mode::Dereference ? pointer_in(result) : homes_[result.index];
        if (result.mode == Mode::Dereference || place.is_local()) {
            emit({Op::Store, Type::I32, place, Operand::integer(0), value});
        } else {
            emit({Op::Copy, Type::I32, value, {}, place});
        }
    }

    const Source& source_;
    const ir::Module& module_;
    const Function& written_;
    std::span<const Instruction> code_;
    ir::Function& function_;
    Diagnostics& diagnostics_;
    bool is_main_;
    bool has_result_ = true;
    ir::FunctionId read_;
    ir::FunctionId write_;

    std::vector<int> heights_; ///< how many values of ARG are waiting before each instruction
    std::vector<Operand> homes_;
    std::vector<ir::TempId> waiting_;
    std::size_t parameters_taken_ = 0;
    std::vector<ir::Quad> quads_;
    Offset position_ = no_offset;
};

/// Any word is a function's name in irsim, but not in quadruples or in assembly code.
std::string plain_name(std::string_view word) {
    std::string name(word);
    const auto is_odd = [](char byte) { return std::isalnum(static_cast<unsigned char>(byte)) == 0; };
    std::ranges::replace_if(name, is_odd, '_');
    return is_digit(name.front()) ? "f" + name : name;
}

} // namespace

std::optional<ir::Module> read(const Source& source, Diagnostics& diagnostics) {
    const std::optional<Program> program = load(source, Severity::Warning, diagnostics);
    if (!program) {
        return std::nullopt;
    }
    ir::Module module;
    std::vector<bool> is_called(program->functions.size());
    for (const Function& written : program->functions) {
        ir::Function function{"", Type::I32, written.name.begin, &written == &program->functions[program->main]};
        for (const Instruction& instruction : code_of(*program, written)) {
            if (instruction.kind == Kind::Param) {
                function.parameters.push_back(function.add_temp(Type::I32));
            } else if (instruction.kind == Kind::Call) {
                is_called[instruction.target] = true;
            }
        }
        module.functions.add(std::move(function));
    }
    // The functions have no names yet, so that none of them is taken for a routine of the library.
    const ir::FunctionId read = module.declare(ir::Routine::Read);
    const ir::FunctionId write = module.declare(ir::Routine::Write);
    for (std::size_t number = 0; number < is_called.size(); ++number) {
        module.functions[ir::FunctionId(number)].name = plain_name(source.text(program->functions[number].name));
        if (diagnostics.error_count() <= limits::errors_shown) {
            FunctionReader(source, *program, module, number, diagnostics).translate(is_called[number], read, write);
        }
    }
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(module));
}

} // namespace quadc::courses::nju::irsim
