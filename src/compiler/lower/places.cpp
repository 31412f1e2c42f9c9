// Variables, elements and assignment. An array is stored in row-major order, so `a[i][j]` of `int a[2][3]` is cell
// `i * 3 + j` (Dragon book, section 6.4.3). Cells are counted, not bytes: only a target knows their size.
#include "lower/expressions.h"

namespace quadc::lower {

Place ExpressionLowerer::place_of(SymbolId variable) const {
    const Operand location = program_.locations[variable];
    const TypeId type = tree_[variable].type;
    if (location.is_global() || location.is_local() || types_.is_array(type)) {
        return {location, Operand::integer(0), types_.in_memory(type)};
    }
    return {location, {}, types_.in_register(type)};
}

Place ExpressionLowerer::place(const Expr& expr) {
    if (const auto* variable = expr.as<ast::Variable>()) {
        return place_of(variable->symbol);
    }
    if (const auto* index = expr.as<ast::Index>()) {
        return element_place(expr, *index);
    }
    const auto* dereference = expr.as<ast::Prefix>();
    return {value(dereference != nullptr ? tree_[dereference->operand] : expr), Operand::integer(0),
            types_.in_memory(expr.type)};
}

Place ExpressionLowerer::element_place(const Expr& expr, const ast::Index& index) {
    const Expr& array = tree_[index.array];
    checks_.bracket(Check::BeginOperands, expr);
    Place row = types_.is_array(array.type) ? place(array)
                                            : Place{value(array), Operand::integer(0), types_.in_memory(expr.type)};
    row = tree_[index.index].assigns ? snapshot(row) : row;
    checks_.bracket(Check::NextOperand, expr);
    Operand offset = value(tree_[index.index]);
    checks_.bracket(Check::EndOperands, expr);
    code_.at(expr.range.begin);
    if (types_.is_array(array.type) && types_[array.type].length != lang::unknown_length) {
        checks_.add(Check::Index, {offset, Operand::integer(types_[array.type].length)});
    }
    if (const auto width = static_cast<std::int32_t>(types_[expr.type].cells); width != 1) {
        offset = folded({Op::Mul, ir::Type::I32, offset, Operand::integer(width)});
    }
    row.index = row.index.is_int(0) ? offset : folded({Op::Add, ir::Type::I32, row.index, offset});
    return row;
}

/// The same place, whatever is assigned before it is used.
Place ExpressionLowerer::snapshot(Place place) {
    return place.is_in_memory() ? Place{snapshot(place.base), snapshot(place.index), place.element} : place;
}

Operand ExpressionLowerer::load(const Place& place) {
    if (!place.is_in_memory()) {
        return place.base;
    }
    checks_.access(Check::Read, place.base, place.index, place.element);
    return code_.compute({Op::Load, place.element, place.base, place.index});
}

void ExpressionLowerer::store(const Place& place, Operand value) {
    if (place.is_in_memory()) {
        checks_.access(Check::Write, place.base, place.index, place.element);
        code_.emit({Op::Store, place.element, place.base, place.index, value});
    } else {
        code_.emit({Op::Copy, place.element, value, {}, place.base});
    }
}

Operand ExpressionLowerer::address(const Place& place) {
    return place.index.is_int(0) ? place.base : code_.compute({Op::Address, place.element, place.base, place.index});
}

Operand ExpressionLowerer::content(const Expr& expr) {
    const Place found = place(expr);
    code_.at(expr.range.begin);
    return types_.is_array(expr.type) ? address(found) : load(found);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Variable&) {
    return content(expr);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Index&) {
    return content(expr);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Assign& assign) {
    const Expr& source = tree_[assign.value];
    checks_.bracket(Check::BeginOperands, expr);
    const Place target = source.assigns ? snapshot(place(tree_[assign.target])) : place(tree_[assign.target]);
    checks_.bracket(Check::NextOperand, expr);
    const Operand result = value(source);
    checks_.bracket(Check::EndOperands, expr);
    code_.at(expr.range.begin);
    store(target, result);
    return result;
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Update& update) {
    const ast::Step& step = tree_[update.step];
    checks_.bracket(Check::BeginOperands, expr);
    const Place target =
        tree_[step.operand].assigns ? snapshot(place(tree_[update.target])) : place(tree_[update.target]);
    code_.at(expr.range.begin);
    const Operand before = update.gives_old_value ? snapshot(load(target)) : load(target);
    const auto [left, right] = operands_of(expr, step, before, expr.type);
    checks_.bracket(Check::EndOperands, expr);
    const Operand after = convert(apply(step, left, right), step.type, expr.type);
    store(target, after);
    return update.gives_old_value ? before : after;
}

} // namespace quadc::lower
