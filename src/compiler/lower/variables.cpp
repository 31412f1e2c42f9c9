// Allocates local variables and parameters, in temporaries or in the activation record, and initialises them.
#include "lower/statements.h"

namespace quadc::lower {

/// Of a scalar.
bool StatementLowerer::needs_memory(const Symbol& symbol) const {
    return symbol.is_address_taken || program_.is_checked;
}

void StatementLowerer::allocate(SymbolId id) {
    const Symbol& symbol = tree_[id];
    ir::Function& function = code_.function();
    if (tree_.types.is_array(symbol.type) || needs_memory(symbol)) {
        program_.locations[id] = function.locals.add(program_.object_for(symbol));
        checks_.local(program_.locations[id].local());
    } else {
        program_.locations[id] = function.add_variable(tree_.types.in_register(symbol.type), tree_.names[symbol.name]);
    }
}

void StatementLowerer::receive_parameters(ast::DeclaratorList parameters) {
    ir::Function& function = code_.function();
    for (const ast::Declarator& parameter : tree_.declarators.in(parameters)) {
        const Symbol& symbol = tree_[parameter.symbol];
        const ir::TempId received =
            function.add_variable(tree_.types.in_register(symbol.type), tree_.names[symbol.name]);
        function.parameters.push_back(received);
        program_.locations[parameter.symbol] = received;
        if (!tree_.types.is_array(symbol.type) && needs_memory(symbol)) {
            allocate(parameter.symbol);
            expressions_.store(expressions_.place_of(parameter.symbol), received);
        }
    }
}

void StatementLowerer::start_implicit_variables() {
    for (const SymbolId id : program_.locations.ids()) {
        if (tree_[id].is_implicit) {
            allocate(id);
            expressions_.store(expressions_.place_of(id), Operand::integer(0));
        }
    }
}

JumpList StatementLowerer::translate(const ast::Declaration& declaration, Range) {
    for (const ast::Declarator& declarator : tree_.declarators.in(declaration.declarators)) {
        const Symbol& symbol = tree_[declarator.symbol];
        if (symbol.is_permanent()) {
            program_.define_permanent(declarator.symbol);
            continue;
        }
        allocate(declarator.symbol);
        if (declarator.initialiser && tree_.types.is_array(symbol.type)) {
            initialise_array(declarator);
        } else if (declarator.initialiser) {
            const Operand value = expressions_.value(tree_[declarator.initialiser]);
            code_.at(declarator.range.begin);
            expressions_.store(expressions_.place_of(declarator.symbol), value);
        }
    }
    return {};
}

/// Stores the given cells in order, and zeros in the gaps between them.
void StatementLowerer::initialise_array(const ast::Declarator& declarator) {
    const Place array = expressions_.place_of(declarator.symbol);
    code_.at(declarator.range.begin);
    std::int64_t filled = 0;
    for (const auto [index, expr] : declarator.cells) {
        clear_cells(array, filled, index);
        const Operand value = expressions_.value(tree_[expr]);
        code_.at(tree_[expr].range.begin);
        expressions_.store({array.base, Operand::integer(static_cast<std::int32_t>(index)), array.element}, value);
        filled = std::int64_t{index} + 1;
    }
    clear_cells(array, filled, tree_.types[tree_[declarator.symbol].type].cells);
}

/// A short gap gets a store for each cell, and a long one a loop.
void StatementLowerer::clear_cells(const Place& array, std::int64_t from, std::int64_t to) {
    constexpr std::int64_t longest_unrolled = 16;
    const auto number = [](std::int64_t index) { return Operand::integer(static_cast<std::int32_t>(index)); };
    const Operand zero = Operand::zero(array.element);
    if (to - from <= longest_unrolled) {
        for (std::int64_t index = from; index < to; ++index) {
            expressions_.store({array.base, number(index), array.element}, zero);
        }
        return;
    }
    const Operand index = code_.compute({Op::Copy, ir::Type::I32, number(from)});
    const QuadNumber top = code_.label_here();
    expressions_.store({array.base, index, array.element}, zero);
    code_.emit({Op::Add, ir::Type::I32, index, number(1), index});
    const Exits more = code_.branch(ir::Relation::Less, ir::Type::I32, index, number(to));
    code_.backpatch("true", more.if_true, top);
    code_.backpatch_here("false", more.if_false);
}

} // namespace quadc::lower
