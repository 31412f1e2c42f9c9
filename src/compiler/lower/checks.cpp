// Emits the checking quadruples.
#include "lower/checks.h"

namespace quadc::lower {
namespace {

Operand cell_bytes(ir::Type element) {
    return Operand::integer(ir::nominal_size(element));
}

/// Without its spare cell.
Operand object_bytes(const ir::Object& object) {
    return Operand::integer(static_cast<std::int32_t>((object.count - 1) * ir::nominal_size(object.element)));
}

} // namespace

ir::FunctionId Checks::function_for(Check check, std::initializer_list<Operand> arguments, const ir::Function& caller) {
    ir::FunctionId& id = functions_[static_cast<std::size_t>(check)];
    if (!id) {
        ir::Function declaration{std::string(check_names[static_cast<std::size_t>(check)])};
        for (const Operand argument : arguments) {
            const bool is_address = check <= Check::Write && declaration.parameters.empty(); // perhaps a constant null
            declaration.parameters.push_back(
                declaration.add_temp(is_address ? ir::Type::Ptr : caller.type_of(argument)));
        }
        id = program_.module.functions.add(std::move(declaration));
    }
    return id;
}

void Checks::emit(Check check, std::initializer_list<Operand> arguments) {
    ir::Function& caller = code_.function();
    code_.emit(
        {Op::Call, ir::Type::Void, function_for(check, arguments, caller), caller.argument_lists.add(arguments)});
}

void Checks::arithmetic(const ir::Quad& quad) {
    if (quad.type == ir::Type::I32 && quad.op != Op::Compare) {
        const Operand right = quad.op == Op::Neg ? Operand::integer(0) : quad.arg2;
        const bool may_round_down = quad.op == Op::Div && refuses(lang::OpenPoint::Rounding);
        const Op op = may_round_down ? Op::FloorDiv : quad.op;
        add(Check::Arithmetic, {Operand::integer(static_cast<int>(op)), quad.arg1, right});
    } else if (quad.op == Op::Div) {
        add(Check::Divisor, {quad.arg2});
    }
}

void Checks::access(Check check, Operand base, Operand index, ir::Type element, Operand count) {
    add(check, {base, index, cell_bytes(element), count});
}

void Checks::local(Operand address, ir::Type element, std::int64_t count) {
    add(Check::Local, {address, cell_number(count * ir::nominal_size(element))});
}

void Checks::copy(Operand to, Operand from, ir::Type element, std::int64_t count) {
    add(Check::Copy, {to, from, cell_bytes(element), cell_number(count)});
}

void Checks::index(Operand index, const lang::Type& array) {
    if (array.lower_bound == 0) {
        add(Check::Index, {index, Operand::integer(array.length)});
    } else {
        const std::int32_t upper_bound = array.lower_bound + (array.length - 1);
        add(Check::Bounds, {index, Operand::integer(array.lower_bound), Operand::integer(upper_bound)});
    }
}

void Checks::string(Check check, Operand address) {
    if (!program_.is_checked) {
        return;
    }
    const Operand index = code_.compute({Op::Copy, ir::Type::I32, Operand::integer(0)});
    const QuadNumber top = code_.label_here();
    access(check, address, index, ir::Type::I8);
    const Operand character = code_.compute({Op::Load, ir::Type::I8, address, index});
    add(lang::OpenPoint::HighOutput, Check::Character, {character});
    code_.emit({Op::Add, ir::Type::I32, index, Operand::integer(1), index});
    const Exits more = code_.branch(ir::Relation::NotEqual, ir::Type::I32, character, Operand::integer(0));
    code_.backpatch("true", more.if_true, top);
    code_.backpatch_here("false", more.if_false);
}

void Checks::routine(ir::Routine routine, std::span<const Operand> arguments, Operand result) {
    using enum ir::Routine;
    if (routine == GetArray || routine == GetFloatArray) {
        access(Check::Write, arguments[0], Operand::integer(0), ir::Type::I32, result);
    } else if (routine == PutArray || routine == PutFloatArray) {
        access(Check::Read, arguments[1], Operand::integer(0), ir::Type::I32, arguments[0]);
    }
    if (routine == GetChar) {
        add(lang::OpenPoint::InputCharacters, Check::InputCharacter, {result});
    } else if (routine == PutChar) {
        add(lang::OpenPoint::CharacterRange, Check::Character, {arguments[0]});
        add(lang::OpenPoint::HighOutput, Check::Character, {arguments[0]});
    }
    if (routine == GetLine && program_.is_checked) {
        const Exits has_room = code_.branch(ir::Relation::Greater, ir::Type::I32, arguments[1], Operand::integer(0));
        code_.backpatch_here("true", has_room.if_true);
        string(Check::Write, arguments[0]);
        code_.backpatch_here("false", has_room.if_false);
    }
    if (routine != StartTime && routine != StopTime) {
        add(result.is_none() ? Check::Output : Check::Input);
    }
}

void Checks::announce_globals() {
    ir::Module& module = program_.module;
    const ir::FunctionId main = program_.is_checked ? module.find_defined("main") : ir::FunctionId();
    if (!main) {
        return;
    }
    std::vector<ir::Quad> calls;
    for (const Addresses& parts : program_.locations) {
        for (const Operand location : parts.values) {
            if (location.is_global()) {
                const Operand bytes = object_bytes(module.globals[location.global()]);
                const ir::FunctionId check = function_for(Check::Global, {location, bytes}, module.functions[main]);
                calls.push_back(
                    {Op::Call, ir::Type::Void, check, module.functions[main].argument_lists.add({location, bytes})});
            }
        }
    }
    std::vector<ir::Quad>& entry = module.functions[main].blocks[ir::entry_block].quads;
    entry.insert(entry.begin(), calls.begin(), calls.end());
}

} // namespace quadc::lower
