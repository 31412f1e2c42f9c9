// Small operations on modules and functions.
#include "ir/module.h"

#include <algorithm>

namespace quadc::ir {

Type Function::type_of(Operand value) const {
    switch (value.kind()) {
    case Operand::Kind::Temp: return temps[value.temp()].type;
    case Operand::Kind::Int: return Type::I32;
    case Operand::Kind::Float: return Type::F32;
    case Operand::Kind::Global:
    case Operand::Kind::Local: return Type::Ptr;
    default: return Type::Void;
    }
}

std::size_t Function::quad_count() const {
    std::size_t count = 0;
    for (const Block& block : blocks) {
        count += block.quads.size();
    }
    return count;
}

Quad Function::clone(Quad quad, const Function& owner) {
    if (quad.op == Op::Phi) {
        quad.arg1 = phi_lists.add(owner.phi_inputs(quad));
    } else if (quad.arg2.kind() == Operand::Kind::Arguments) {
        quad.arg2 = argument_lists.add(owner.arguments(quad));
    }
    return quad;
}

std::size_t Module::quad_count() const {
    std::size_t count = 0;
    for (const Function& function : functions) {
        count += function.quad_count();
    }
    return count;
}

FunctionId Module::find_defined(std::string_view name) const {
    for (const FunctionId id : functions.ids()) {
        if (!functions[id].is_external() && functions[id].name == name) {
            return id;
        }
    }
    return {};
}

FunctionId Module::declare(Routine routine) {
    const RoutineInfo& wanted = info(routine);
    for (const FunctionId id : functions.ids()) {
        // A function whose body is still being made has no blocks either, but it has a position.
        if (functions[id].is_external() && functions[id].position == no_offset && functions[id].name == wanted.name) {
            return id;
        }
    }
    Function declaration{.name = std::string(wanted.name), .return_type = wanted.result};
    for (const Type type : wanted.parameters) {
        if (type != Type::Void) {
            declaration.parameters.push_back(declaration.add_temp(type));
        }
    }
    return functions.add(std::move(declaration));
}

GlobalId Module::add_string(std::string_view text) {
    Global global{{"string", Type::I8, static_cast<std::int64_t>(text.size()) + 1}, true};
    for (std::uint32_t index = 0; index < text.size(); ++index) {
        global.initial.push_back({index, Operand::integer(static_cast<unsigned char>(text[index]))});
    }
    return globals.add(std::move(global));
}

Operand initial_value(const Global& global, std::int64_t index) {
    const auto found = std::ranges::lower_bound(global.initial, index, {}, &InitialValue::index);
    if (found == global.initial.end() || found->index != index) {
        return Operand::zero(global.element);
    }
    return global.element == Type::I8 ? Operand::integer(found->value.int_value() & UINT8_MAX) : found->value;
}

std::string string_of(const Global& global) {
    std::string text;
    for (const InitialValue& initial : global.initial) {
        if (initial.index != text.size() || (initial.value.bits() & UINT8_MAX) == 0) {
            break;
        }
        text += static_cast<char>(initial.value.int_value());
    }
    return text;
}

} // namespace quadc::ir
