// Most of Koopa's instructions are one quadruple. Three things take more work:
//
//  - An `alloc` of one cell whose address goes nowhere becomes a variable, so its loads and stores become copies.
//  - A block's parameters become variables, which each jump to the block assigns.
//  - A value that is a whole array gets a local object of its own, and stands for that object's address. A function
//    receives such an argument as the address, and returns such a result through an extra first parameter.
#include "courses/pku/koopa/translate.h"

#include "courses/pku/koopa/vocabulary.h"
#include "ir/flow_graph.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace quadc::courses::pku::koopa {
namespace {

using ir::Op;
using ir::Operand;

const Operand zero = Operand::integer(0);

Operand cell_operand(std::int64_t cells) {
    return Operand::integer(static_cast<std::int32_t>(cells));
}

/// Names in quadruples have no sigil, and cannot begin with a digit.
std::string without_sigil(std::string_view symbol) {
    return (is_digit(symbol[1]) ? "_" : "") + std::string(symbol.substr(1));
}

/// The type of the operand that stands for a value.
ir::Type operand_type(const Type& type) {
    return type.is_array() ? ir::Type::Ptr : type.cell;
}

ir::Type returned_type(const Type& result) {
    return result.is_array() ? ir::Type::Void : result.cell;
}

/// Calls `visit(first cell, part)` for each part of a constant that is not itself an aggregate.
template <typename Visitor>
void for_each_part(const Types& types, const Value& value, std::int64_t first_cell, const Visitor& visit) {
    if (value.kind != Value::Kind::Aggregate) {
        visit(first_cell, value);
    }
    for (const Value& item : value.items) {
        for_each_part(types, item, first_cell, visit);
        first_cell += types[item.type].cell_count;
    }
}

/// What the functions share. The module is complete but for their bodies before the first is translated.
struct Translation {
    const Program& program;
    const Source& source;
    ir::Module module{};
    IdVector<DefinitionId, Operand> places{}; ///< a global object or a function
};

class FunctionTranslator {
public:
    FunctionTranslator(Translation& whole, DefinitionId id)
        : whole_(whole), types_(whole.program.types), definition_(whole.program.definitions[id]),
          function_(whole.module.functions[whole.places[id].function()]), places_(definition_.symbols.size()),
          starts_(definition_.blocks.size()) {}

    void translate() {
        place_symbols();
        for (const BlockId id : definition_.reachable_blocks) {
            starts_[id] = code_.size();
            for (const Instruction& instruction : definition_.blocks[id].instructions) {
                position_ = instruction.range.begin;
                translate(instruction);
            }
        }
        for (const auto& [jump, block] : holes_) {
            code_[jump].result = Operand::label(starts_[block]);
        }
        ir::partition_into_blocks(function_, code_);
    }

private:
    // Symbols and values.

    void place_symbols() {
        const std::size_t hidden = function_.parameters.size() - definition_.parameters.size();
        for (std::size_t index = 0; index < definition_.parameters.size(); ++index) {
            const Parameter& parameter = definition_.parameters[index];
            const ir::TempId temp = function_.parameters[hidden + index];
            function_.temps[temp].name = function_.names.add(without_sigil(whole_.source.text(parameter.name)));
            places_[parameter.symbol] = temp;
        }
        for (const SymbolId id : definition_.symbols.ids()) {
            if (places_[id].is_none()) {
                places_[id] = place_for(definition_.symbols[id]);
            }
        }
    }

    Operand place_for(const Symbol& symbol) {
        const std::string_view spelling = whole_.source.text(symbol.name);
        const Type& contents = types_[symbol.is_alloc ? types_[symbol.type].element : symbol.type];
        if (contents.is_array() || (symbol.is_alloc && !symbol.is_variable)) {
            return add_object(without_sigil(spelling), contents);
        }
        return is_digit(spelling[1]) ? function_.add_temp(contents.cell)
                                     : function_.add_variable(contents.cell, spelling.substr(1));
    }

    Operand add_object(std::string name, const Type& type) {
        return function_.locals.add({std::move(name), type.cell, type.cell_count});
    }

    Operand add_place(std::string name, const Type& type) {
        return type.is_array() ? add_object(std::move(name), type) : function_.add_temp(type.cell);
    }

    /// `undef` is a place that nothing assigns, so that `run --check` notices its use.
    Operand operand(const Value& value) {
        if (value.kind == Value::Kind::Symbol) {
            return value.local ? places_[value.local] : whole_.places[value.global];
        }
        return value.kind == Value::Kind::Undefined ? add_place("undef", types_[value.type])
                                                    : Operand::integer(value.number);
    }

    bool is_variable(const Value& address) const {
        return address.local && definition_.symbols[address.local].is_variable;
    }

    // Code.

    void emit(Op op, ir::Type type, Operand arg1, Operand arg2, Operand result) {
        code_.push_back({op, type, arg1, arg2, result, position_});
    }

    Operand compute(Op op, ir::Type type, Operand arg1, Operand arg2) {
        const ir::TempId result = function_.add_temp(ir::result_type({op, type}));
        emit(op, type, arg1, arg2, result);
        return result;
    }

    void branch_unless_equal(Operand left, Operand right, Operand label) {
        code_.push_back({Op::Branch, ir::Type::I32, left, right, label, position_, ir::Relation::NotEqual});
    }

    /// Emits `body(index)` for each index from `first` up to `end`: one by one if they are few, or else as a loop.
    template <typename Body>
    void for_each_cell(std::int64_t first, std::int64_t end, const Body& body) {
        constexpr std::int64_t longest_unrolled = 4;
        if (end - first <= longest_unrolled) {
            for (std::int64_t index = first; index < end; ++index) {
                body(cell_operand(index));
            }
            return;
        }
        const Operand index = compute(Op::Copy, ir::Type::I32, cell_operand(first), {});
        const Operand top = Operand::label(code_.size());
        body(index);
        emit(Op::Add, ir::Type::I32, index, Operand::integer(1), index);
        branch_unless_equal(index, cell_operand(end), top);
    }

    /// Both operands stand for values of the type, so for an array they are addresses.
    void copy(Operand to, Operand from, const Type& type) {
        if (!type.is_array()) {
            emit(Op::Copy, type.cell, from, {}, to);
            return;
        }
        for_each_cell(0, type.cell_count, [&](Operand index) {
            const Operand cell = compute(Op::Load, type.cell, from, index);
            emit(Op::Store, type.cell, to, index, cell);
        });
    }

    // Instructions.

    void translate(const Instruction& instruction) {
        const Operand result = instruction.result ? places_[instruction.result] : Operand();
        switch (instruction.opcode) {
        case Opcode::Alloc: break; // one place serves the whole call
        case Opcode::Load: load(instruction.operands[0], result); break;
        case Opcode::Store: store(instruction.operands[0], instruction.operands[1]); break;
        case Opcode::GetPtr:
        case Opcode::GetElemPtr: address(instruction, result); break;
        case Opcode::Binary: binary(instruction, result); break;
        case Opcode::Call: call(instruction.targets[0], result); break;
        case Opcode::Branch: branch(instruction); break;
        case Opcode::Jump: jump(instruction.targets[0]); break;
        case Opcode::Return: leave(instruction); break;
        }
    }

    void load(const Value& address, Operand result) {
        const Type& type = types_[types_[address.type].element];
        if (type.is_array() || is_variable(address)) {
            copy(result, operand(address), type);
        } else {
            emit(Op::Load, type.cell, operand(address), zero, result);
        }
    }

    void store(const Value& value, const Value& address) {
        const Type& type = types_[value.type];
        const Operand place = operand(address);
        if (type.is_array() && value.kind != Value::Kind::Symbol) {
            fill(place, value);
        } else if (type.is_array() || is_variable(address)) {
            copy(place, operand(value), type);
        } else {
            emit(Op::Store, type.cell, place, zero, operand(value));
        }
    }

    /// A cell that is given `undef` may as well keep what it has.
    void fill(Operand array, const Value& constant) {
        for_each_part(types_, constant, 0, [&](std::int64_t first, const Value& part) {
            const Type& type = types_[part.type];
            if (part.kind != Value::Kind::Undefined) {
                for_each_cell(first, first + type.cell_count, [&](Operand index) {
                    emit(Op::Store, type.cell, array, index, Operand::integer(part.number));
                });
            }
        });
    }

    /// An index in quadruples counts cells.
    void address(const Instruction& instruction, Operand result) {
        const Type& element = types_[types_[definition_.symbols[instruction.result].type].element];
        Operand index = operand(instruction.operands[1]);
        if (element.cell_count > 1) {
            index = index.is_int() ? cell_operand(index.int_value() * element.cell_count)
                                   : compute(Op::Mul, ir::Type::I32, index, cell_operand(element.cell_count));
        }
        emit(Op::Address, element.cell, operand(instruction.operands[0]), index, result);
    }

    void binary(const Instruction& instruction, Operand result) {
        const Operator& row = *std::ranges::find(operators, whole_.source.text(instruction.range), &Operator::name);
        const Operand left = operand(instruction.operands[0]);
        const Operand right = operand(instruction.operands[1]);
        code_.push_back({row.op, ir::Type::I32, left, right, result, position_, row.relation});
    }

    void call(const Target& target, Operand result) {
        const Definition& callee = whole_.program.definitions[target.function];
        const Type& type = types_[types_[callee.type].element];
        std::vector<Operand> arguments;
        if (type.is_array()) {
            arguments.push_back(result.is_none() ? add_object("result", type) : std::exchange(result, {}));
        }
        for (const Value& argument : target.arguments) {
            arguments.push_back(operand(argument));
        }
        const Operand function = whole_.places[target.function];
        const std::optional<ir::Routine> routine =
            callee.blocks.empty() ? whole_.module.functions[function.function()].routine() : std::nullopt;
        if (routine && is_timer(*routine)) {
            arguments.push_back(Operand::integer(whole_.source.line_of(position_)));
        } else if (routine == ir::Routine::PutChar && !result.is_none()) {
            emit(Op::And, ir::Type::I32, arguments[0], Operand::integer(UINT8_MAX), std::exchange(result, {}));
        }
        emit(Op::Call, result.is_none() ? ir::Type::Void : type.cell, function,
             function_.argument_lists.add(std::move(arguments)), result);
    }

    /// Only the arm that is taken may assign its block's parameters.
    void branch(const Instruction& instruction) {
        const Target& taken = instruction.targets[0];
        const std::size_t test = code_.size();
        branch_unless_equal(operand(instruction.operands[0]), zero, {});
        jump(instruction.targets[1]);
        if (taken.arguments.empty()) {
            holes_.emplace_back(test, taken.block);
        } else {
            code_[test].result = Operand::label(code_.size());
            jump(taken);
        }
    }

    /// Every argument is read before any parameter is assigned, so a jump can exchange two parameters.
    void jump(const Target& target) {
        const std::vector<Parameter>& parameters = definition_.blocks[target.block].parameters;
        std::vector<Operand> sources;
        for (const Value& argument : target.arguments) {
            sources.push_back(operand(argument));
            if (argument.local && definition_.symbols[argument.local].block == target.block &&
                !definition_.symbols[argument.local].is_alloc) {
                const Operand saved = add_place("saved", types_[argument.type]);
                copy(saved, std::exchange(sources.back(), saved), types_[argument.type]);
            }
        }
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const Type& type = types_[parameters[index].type];
            if (!type.is_array() || target.arguments[index].kind != Value::Kind::Undefined) {
                copy(places_[parameters[index].symbol], sources[index], type);
            }
        }
        holes_.emplace_back(code_.size(), target.block);
        emit(Op::Jump, ir::Type::I32, {}, {}, {});
    }

    void leave(const Instruction& instruction) {
        const Type& type = types_[types_[definition_.type].element];
        Operand value = instruction.operands.empty() ? Operand() : operand(instruction.operands[0]);
        if (type.is_array()) {
            copy(function_.parameters.front(), std::exchange(value, {}), type);
        }
        emit(Op::Return, function_.return_type, value, {}, {});
    }

    Translation& whole_;
    const Types& types_;
    const Definition& definition_;
    ir::Function& function_;
    IdVector<SymbolId, Operand> places_;
    std::vector<ir::Quad> code_;
    IdVector<BlockId, std::size_t> starts_;              ///< each block's first quadruple
    std::vector<std::pair<std::size_t, BlockId>> holes_; ///< the jumps that are backpatched at the end
    Offset position_ = no_offset;
};

ir::Global translate_global(const Translation& whole, const Definition& definition) {
    const Types& types = whole.program.types;
    const Type& type = types[definition.type];
    ir::Global global{{without_sigil(whole.source.text(definition.name)), type.cell, type.cell_count}};
    for_each_part(types, definition.initialiser, 0, [&](std::int64_t cell, const Value& part) {
        if (part.number != 0) {
            global.initial.push_back({static_cast<std::uint32_t>(cell), Operand::integer(part.number)});
        }
    });
    return global;
}

ir::Function translate_heading(const Translation& whole, const Definition& definition) {
    const Types& types = whole.program.types;
    const std::string_view symbol = whole.source.text(definition.name);
    const Type& result = types[types[definition.type].element];
    // The sigil is part of the symbol, so %main is not the entry point, and %f is no other file's f. Nor may a
    // declaration be taken for one of the routines that only quadc has.
    const bool needs_suffix =
        symbol == "%main" || (definition.blocks.empty() && (symbol[0] == '%' || ir::find_routine(symbol.substr(1))));
    ir::Function function{without_sigil(symbol) + (needs_suffix ? ".local" : ""), returned_type(result),
                          definition.name.begin, symbol == "@main" && !definition.blocks.empty()};
    if (result.is_array()) {
        function.parameters.push_back(function.add_variable(ir::Type::Ptr, "result"));
    }
    for (const TypeId parameter : types[definition.type].parameters) {
        function.parameters.push_back(function.add_temp(operand_type(types[parameter])));
    }
    return function;
}

Operand add_definition(Translation& whole, const Definition& definition) {
    if (definition.kind == Definition::Kind::Global) {
        return whole.module.globals.add(translate_global(whole, definition));
    }
    const LibraryFunction* library = find_library_function(whole.source.text(definition.name));
    if (definition.kind == Definition::Kind::Declaration && library != nullptr) {
        return whole.module.declare(library->routine);
    }
    return whole.module.functions.add(translate_heading(whole, definition));
}

} // namespace

ir::Module translate(const Program& program, const Source& source) {
    Translation whole{program, source};
    for (const Definition& definition : program.definitions) {
        whole.places.add(add_definition(whole, definition));
    }
    for (const DefinitionId id : program.definitions.ids()) {
        if (program.definitions[id].kind == Definition::Kind::Function) {
            FunctionTranslator(whole, id).translate();
        }
    }
    return std::move(whole.module);
}

} // namespace quadc::courses::pku::koopa
