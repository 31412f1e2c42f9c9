// Gives local variables their first values.
#include "lower/expressions.h"

namespace quadc::lower {

void ExpressionLowerer::define_variable(const ast::Declarator& declarator) {
    activation_.allocate(declarator.symbol);
    if (!declarator.initialiser) {
        return;
    }
    const Expr& initialiser = tree_[declarator.initialiser];
    const TypeId type = tree_[declarator.symbol].type;
    if (initialiser.as<ast::Braces>() != nullptr || initialiser.as<ast::String>() != nullptr) {
        fill_cells(declarator);
    } else if (types_.is_aggregate(type)) {
        copy_into(activation_.places_of(declarator.symbol, types_.elements(type)), type, initialiser);
    } else {
        const Operand first_value = value(initialiser);
        code_.at(declarator.range.begin);
        activation_.store(activation_.place_of(declarator.symbol), first_value);
    }
}

/// Stores the given cells in order, and zeros in the gaps between them.
void ExpressionLowerer::fill_cells(const ast::Declarator& declarator) {
    const TypeId type = tree_[declarator.symbol].type;
    const Places whole = activation_.places_of(declarator.symbol, types_.elements(type));
    code_.at(declarator.range.begin);
    lang::CellCounts filled;
    const Expr& list = tree_[declarator.initialiser];
    checks_.bracket(Check::BeginOperands, list);
    for (const auto [number, expr] : declarator.cells) {
        const lang::Component cell = types_.scalar_at(type, number);
        const ir::Type element = types_.in_memory(cell.type);
        const Place& part = whole[element];
        clear_cells(part, filled[element], cell.offsets[element]);
        checks_.bracket(Check::NextOperand, list);
        const Operand given = value(tree_[expr]);
        code_.at(tree_[expr].range.begin);
        activation_.store({part.base, code_.sum(part.index, cell_number(cell.offsets[element])), element}, given);
        filled[element] = cell.offsets[element] + 1;
    }
    checks_.bracket(Check::EndOperands, list);
    if (checks_.refuses(lang::OpenPoint::ListTails) && types_[type].scalar != lang::char_type) {
        return; // so that reading the rest is found as an uninitialised read
    }
    for (const ir::Type element : types_.elements(type)) {
        clear_cells(whole[element], filled[element], types_[type].layout.cells[element]);
    }
}

void ExpressionLowerer::clear_cells(const Place& array, std::int64_t from, std::int64_t to) {
    constexpr std::int64_t longest_unrolled = 16;
    code_.for_each_cell(from, to, longest_unrolled, [&](Operand index) {
        activation_.store({array.base, code_.sum(array.index, index), array.element}, Operand::zero(array.element));
    });
}

} // namespace quadc::lower
