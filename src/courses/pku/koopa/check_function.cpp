// Checks one Koopa function in three steps: it finds the blocks that can be reached, declares their symbols, and then
// checks their instructions. A use may stand above its definition in the text, but the definition must dominate it. So
// the last step takes the blocks in a preorder of the dominator tree, where every symbol has its type before its uses.
#include "courses/pku/koopa/checker.h"
#include "courses/pku/koopa/messages.h"
#include "courses/pku/koopa/vocabulary.h"
#include "graph/dominators.h"
#include "support/text.h"

#include <optional>
#include <unordered_map>

namespace quadc::courses::pku::koopa {
namespace {

class FunctionChecker {
public:
    FunctionChecker(Checker& checker, Definition& function)
        : checker_(checker), types_(checker.program.types), function_(function) {}

    void check() {
        declare_labels();
        dominators_.emplace(follow_jumps());
        function_.reachable_blocks = dominators_->preorder();
        declare_parameters();
        for (const BlockId id : function_.blocks.ids()) {
            declare_symbols(id);
        }
        for (const BlockId id : function_.reachable_blocks) {
            block_ = id;
            for (Instruction& instruction : function_.blocks[id].instructions) {
                checker_.attempt([&] { check_instruction(instruction); });
            }
        }
    }

private:
    std::string_view text(Range range) const { return checker_.source.text(range); }
    std::string name(Range range) const { return checker_.name(range); }

    void report_repetition(Range second, Range first) {
        checker_.diagnostics.error(second, messages::defined_twice, name(second)).note(first, messages::first_defined);
    }

    // The flow graph.

    void declare_labels() {
        for (const BlockId id : function_.blocks.ids()) {
            const Range label = function_.blocks[id].label;
            if (const auto [entry, is_new] = labels_.try_emplace(text(label), id); !is_new) {
                report_repetition(label, function_.blocks[entry->second].label);
                throw Refusal();
            }
        }
        if (const Block& first = function_.blocks[graph::entry_block]; !first.parameters.empty()) {
            checker_.refuse(first.parameters.front().name, messages::first_has_parameters);
        }
    }

    /// Looks up only the labels in blocks that can be reached.
    graph::FlowGraph follow_jumps() {
        IdVector<BlockId, graph::Targets> edges(function_.blocks.size());
        IdVector<BlockId, bool> is_reached(function_.blocks.size());
        for (std::vector<BlockId> pending{graph::entry_block}; !pending.empty();) {
            const BlockId from = pending.back();
            pending.pop_back();
            std::size_t arm = 0;
            for (Target& target : function_.blocks[from].instructions.back().targets) {
                edges[from][arm++] = target.block = find_block(target.name);
                if (!is_reached[target.block]) {
                    is_reached[target.block] = true;
                    pending.push_back(target.block);
                }
            }
        }
        return graph::FlowGraph(std::move(edges));
    }

    BlockId find_block(Range label) const {
        const auto found = labels_.find(text(label));
        if (found == labels_.end()) {
            checker_.refuse(label, messages::undefined_label, name(label));
        }
        if (found->second == graph::entry_block) {
            checker_.refuse(label, messages::jump_to_first);
        }
        return found->second;
    }

    // Declarations.

    void declare_parameters() {
        for (Parameter& parameter : function_.parameters) {
            if (checker_.find_variable(parameter.name)) {
                checker_.diagnostics.warning(parameter.name, messages::hidden_parameter, name(parameter.name));
                parameter.symbol = function_.symbols.add({parameter.name, graph::entry_block, parameter.type});
            } else {
                parameter.symbol = declare({parameter.name, graph::entry_block, parameter.type});
            }
        }
    }

    void declare_symbols(BlockId id) {
        Block& block = function_.blocks[id];
        if (!dominators_->is_reachable(id)) {
            note_dropped(block);
            return;
        }
        for (Parameter& parameter : block.parameters) {
            parameter.symbol = declare({parameter.name, id, parameter.type});
        }
        for (Instruction& instruction : block.instructions) {
            if (instruction.opcode == Opcode::Alloc) {
                const bool is_scalar = !types_[instruction.type].is_array();
                instruction.result = declare({.name = *instruction.name,
                                              .block = id,
                                              .type = types_.pointer_to(instruction.type),
                                              .is_alloc = true,
                                              .is_variable = is_scalar});
            } else if (instruction.name) {
                instruction.result = declare({*instruction.name, id});
            }
        }
    }

    void note_dropped(const Block& block) {
        checker_.dropped_labels.push_back(block.label);
        for (const Instruction& instruction : block.instructions) {
            if (instruction.name) {
                dropped_symbols_.try_emplace(text(*instruction.name), *instruction.name);
            }
        }
    }

    SymbolId declare(const Symbol& symbol) {
        const SymbolId id = function_.symbols.add(symbol);
        const std::string_view spelling = text(symbol.name);
        const auto label = labels_.find(spelling);
        const auto [entry, is_new] = locals_.try_emplace(spelling, id);
        if (!is_new) {
            report_repetition(symbol.name, function_.symbols[entry->second].name);
        } else if (const DefinitionId global = checker_.find_variable(symbol.name)) {
            checker_.diagnostics.error(symbol.name, messages::named_like_global, name(symbol.name))
                .note(checker_.program.definitions[global].name, messages::first_defined);
        } else if (label != labels_.end() && dominators_->is_reachable(label->second) && !is_digit(spelling[1])) {
            checker_.diagnostics.error(symbol.name, messages::label_and_value, name(symbol.name))
                .note(function_.blocks[label->second].label, messages::first_defined);
        }
        return id;
    }

    // Uses.

    /// Finds what a symbol names, and returns its type. `is_accessed` says that it is the address of a load or store.
    TypeId resolve(Value& value, bool is_accessed = false) {
        if (const auto found = locals_.find(text(value.range)); found != locals_.end()) {
            value.local = found->second;
            Symbol& symbol = function_.symbols[value.local];
            check_dominance(value, symbol);
            if (!symbol.type) {
                throw Refusal(); // its definition has had an error
            }
            symbol.is_variable = symbol.is_variable && is_accessed;
            return value.type = symbol.type;
        }
        value.global = checker_.find_variable(value.range);
        if (!value.global) {
            refuse_undefined(value.range);
        }
        return value.type = types_.pointer_to(checker_.program.definitions[value.global].type);
    }

    void check_dominance(const Value& use, const Symbol& symbol) {
        const bool is_available = symbol.block == block_ ? symbol.name.begin < instruction_start_
                                                         : dominators_->dominates(symbol.block, block_);
        if (is_available) {
            return;
        }
        if (symbol.is_alloc) {
            checker_.diagnostics.warning(use.range, messages::alloc_not_dominating, name(use.range));
            return;
        }
        const Message& message = symbol.block == block_ ? messages::defined_below : messages::not_dominated;
        checker_.diagnostics.error(use.range, message, name(use.range)).note(symbol.name, messages::defined_here);
        throw Refusal();
    }

    [[noreturn]] void refuse_undefined(Range symbol) const {
        const DefinitionId global = checker_.find_global(symbol);
        if (const auto dropped = dropped_symbols_.find(text(symbol)); dropped != dropped_symbols_.end()) {
            checker_.diagnostics.error(symbol, messages::defined_in_dropped_block, name(symbol))
                .note(dropped->second, messages::defined_here);
        } else if (global) {
            const Message& message = global > checker_.current ? messages::defined_below : messages::function_as_value;
            checker_.diagnostics.error(symbol, message, name(symbol))
                .note(checker_.program.definitions[global].name, messages::defined_here);
        } else {
            checker_.diagnostics.error(symbol, messages::undefined_symbol, name(symbol));
        }
        throw Refusal();
    }

    void check_value(Value& value, TypeId needed) {
        if (value.kind != Value::Kind::Symbol) {
            check_constant(checker_, value, needed);
        } else if (resolve(value) != needed) {
            checker_.refuse(value.range, messages::wrong_type, name(value.range), types_.name(value.type),
                            types_.name(needed));
        }
    }

    /// The type of what the symbol points to.
    TypeId check_pointer(Value& value, bool is_accessed) {
        if (const TypeId type = resolve(value, is_accessed); !types_[type].is_pointer()) {
            checker_.refuse(value.range, messages::not_a_pointer, name(value.range), types_.name(type));
        }
        return types_[value.type].element;
    }

    // Instructions.

    void check_instruction(Instruction& instruction) {
        instruction_start_ = instruction.name.value_or(instruction.range).begin;
        const TypeId type = result_of(instruction);
        if (instruction.result) {
            function_.symbols[instruction.result].type = type;
        }
    }

    TypeId result_of(Instruction& instruction) {
        std::vector<Value>& operands = instruction.operands;
        switch (instruction.opcode) {
        case Opcode::Alloc: return types_.pointer_to(instruction.type);
        case Opcode::Load: return check_pointer(operands[0], true);
        case Opcode::GetPtr:
        case Opcode::GetElemPtr: return check_address(instruction);
        case Opcode::Call: return check_call(instruction);
        case Opcode::Binary:
            check_value(operands[0], int_type);
            check_value(operands[1], int_type);
            return int_type;
        case Opcode::Store: check_value(operands[0], check_pointer(operands[1], true)); break;
        case Opcode::Branch:
        case Opcode::Jump: check_jump(instruction); break;
        case Opcode::Return: check_return(instruction); break;
        }
        return no_result;
    }

    TypeId check_address(Instruction& instruction) {
        Value& base = instruction.operands[0];
        const TypeId pointee = check_pointer(base, false);
        if (instruction.opcode == Opcode::GetElemPtr && !types_[pointee].is_array()) {
            checker_.refuse(base.range, messages::not_an_array, name(base.range), types_.name(base.type));
        }
        check_value(instruction.operands[1], int_type);
        return instruction.opcode == Opcode::GetPtr ? base.type : types_.pointer_to(types_[pointee].element);
    }

    TypeId check_call(Instruction& call) {
        Target& target = call.targets[0];
        target.function = find_function(target.name);
        const TypeId type = checker_.program.definitions[target.function].type;
        check_arguments(target, types_[type].parameters.size(),
                        [&](std::size_t index) { return types_[type].parameters[index]; });
        if (call.name && types_[type].element == no_result) {
            checker_.refuse(*call.name, messages::no_result_to_name, name(target.name));
        }
        return types_[type].element;
    }

    DefinitionId find_function(Range symbol) const {
        const DefinitionId id = checker_.find_global(symbol);
        const LibraryFunction* library = find_library_function(text(symbol));
        if (!id && library != nullptr) {
            checker_.refuse(symbol, messages::undeclared_routine, library->name, library->name, library->type);
        }
        if (!id || id > checker_.current) {
            refuse_undefined(symbol);
        }
        const Definition::Kind kind = checker_.program.definitions[id].kind;
        if (kind == Definition::Kind::Global) {
            checker_.refuse(symbol, messages::not_a_function, name(symbol));
        }
        // Such a call would reach a routine that only quadc has.
        if (kind == Definition::Kind::Declaration && library == nullptr && ir::find_routine(text(symbol).substr(1))) {
            checker_.refuse(symbol, messages::not_in_library, name(symbol));
        }
        return id;
    }

    template <typename TypeOfParameter>
    void check_arguments(Target& target, std::size_t count, const TypeOfParameter& type_of_parameter) {
        std::vector<Value>& arguments = target.arguments;
        if (arguments.size() < count) {
            checker_.refuse(target.name, messages::too_few_arguments, name(target.name), counted(count, "argument"),
                            arguments.size());
        }
        if (arguments.size() > count) {
            checker_.diagnostics.warning(arguments[count].range, messages::surplus_arguments, name(target.name),
                                         counted(count, "argument"));
            arguments.resize(count);
        }
        for (std::size_t index = 0; index < count; ++index) {
            check_value(arguments[index], type_of_parameter(index));
        }
    }

    void check_jump(Instruction& jump) {
        for (Value& condition : jump.operands) {
            check_value(condition, int_type);
        }
        for (Target& target : jump.targets) {
            const std::vector<Parameter>& parameters = function_.blocks[target.block].parameters;
            if (&target != &jump.targets.front() && target.block == jump.targets.front().block && !parameters.empty()) {
                checker_.refuse(target.name, messages::same_arms, name(target.name));
            }
            check_arguments(target, parameters.size(), [&](std::size_t index) { return parameters[index].type; });
        }
    }

    void check_return(Instruction& instruction) {
        const TypeId result = types_[function_.type].element;
        if (instruction.operands.empty() && result != no_result) {
            checker_.refuse(instruction.range, messages::needs_value, name(function_.name), types_.name(result));
        }
        for (Value& value : instruction.operands) {
            if (result == no_result) {
                checker_.refuse(value.range, messages::needs_no_value, name(function_.name));
            }
            check_value(value, result);
        }
    }

    Checker& checker_;
    Types& types_;
    Definition& function_;
    std::optional<graph::Dominators> dominators_;
    std::unordered_map<std::string_view, BlockId> labels_;
    std::unordered_map<std::string_view, SymbolId> locals_;
    std::unordered_map<std::string_view, Range> dropped_symbols_;

    // The instruction that is being checked.
    BlockId block_;
    Offset instruction_start_ = 0;
};

} // namespace

void check_function(Checker& checker, Definition& function) {
    FunctionChecker(checker, function).check();
}

} // namespace quadc::courses::pku::koopa
