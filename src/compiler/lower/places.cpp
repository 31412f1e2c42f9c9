// Variables, elements, fields and assignment. An array is stored in row-major order, so `a[i][j]` of `int a[2][3]` is
// cell `i * 3 + j` (Dragon book, section 6.4.3). Cells are counted, not bytes: only a target knows their size.
#include "lower/expressions.h"

namespace quadc::lower {
namespace {

Places pointed_to(Operand address, ir::Type element) {
    Places places;
    places[element] = {address, Operand::integer(0), element};
    return places;
}

} // namespace

Place ExpressionLowerer::place(const Expr& expr) {
    if (const auto* variable = expr.as<ast::Variable>(); variable && activation_.has_no_address(variable->symbol)) {
        return activation_.place_of(variable->symbol);
    }
    const lang::Elements only = types_.elements(expr.type);
    return places(expr, only)[*only];
}

Places ExpressionLowerer::places(const Expr& expr, lang::Elements wanted) {
    if (const auto* variable = expr.as<ast::Variable>()) {
        return activation_.places_of(variable->symbol, wanted);
    }
    if (const auto* index = expr.as<ast::Index>()) {
        return element_places(expr, *index, wanted);
    }
    if (const auto* member = expr.as<ast::Member>()) {
        return field_places(*member, wanted);
    }
    if (const auto* call = expr.as<ast::Call>()) {
        return call_for_aggregate(expr, *call);
    }
    if (const auto* assign = expr.as<ast::Assign>()) {
        return assign_whole(expr, *assign);
    }
    if (const auto* conditional = expr.as<ast::Conditional>()) {
        return choose_whole(expr, *conditional);
    }
    if (const auto* let = expr.as<ast::Let>()) {
        define_variable(tree_[let->temporary]);
        return places(tree_[let->body], wanted);
    }
    const auto* dereference = expr.as<ast::Prefix>(); // or else it is a string
    return pointed_to(value(dereference != nullptr ? tree_[dereference->operand] : expr), types_.in_memory(expr.type));
}

Places ExpressionLowerer::element_places(const Expr& expr, const ast::Index& index, lang::Elements wanted) {
    const Expr& array = tree_[index.array];
    const lang::Type& type = types_[array.type];
    checks_.bracket(Check::BeginOperands, expr);
    Places row =
        types_.is_array(array.type) ? places(array, wanted) : pointed_to(value(array), types_.in_memory(expr.type));
    row = tree_[index.index].assigns ? snapshot(row) : row;
    checks_.bracket(Check::NextOperand, expr);
    Operand offset = value(tree_[index.index]);
    checks_.bracket(Check::EndOperands, expr);
    code_.at(expr.range.begin);
    // Where sizes are not part of a type, a parameter may stand for a longer array than it says.
    const auto* named = array.as<ast::Variable>();
    const bool may_be_longer =
        named != nullptr && tree_[named->symbol].is_reference && program_.dialect.allows(lang::Feature::AnyArraySizes);
    if (types_.is_array(array.type) && !types_.is_open_array(array.type) && !may_be_longer) {
        checks_.index(offset, type);
    }
    if (type.lower_bound != 0) {
        offset = code_.folded({Op::Sub, ir::Type::I32, offset, Operand::integer(type.lower_bound)});
    }
    for (const ir::Type element : wanted) {
        const std::int64_t width = types_[expr.type].layout.cells[element];
        const Operand cells = width == 1 ? offset : code_.folded({Op::Mul, ir::Type::I32, offset, cell_number(width)});
        row[element].index = code_.sum(row[element].index, cells);
    }
    return row;
}

Places ExpressionLowerer::field_places(const ast::Member& member, lang::Elements wanted) {
    const Expr& record = tree_[member.record];
    const lang::Field& field = types_.record(record.type).fields[member.field];
    Places found = places(record, wanted);
    for (const ir::Type element : wanted) {
        if (field.offsets[element] != 0) {
            found[element].index = code_.sum(found[element].index, cell_number(field.offsets[element]));
        }
    }
    return found;
}

void ExpressionLowerer::copy_into(const Places& target, TypeId type, const Expr& source) {
    const Places from = places(source, types_.elements(source.type));
    code_.at(source.range.begin);
    activation_.copy(target, type, from, source.type);
}

Places ExpressionLowerer::assign_whole(const Expr& expr, const ast::Assign& assign) {
    const Expr& source = tree_[assign.value];
    const lang::Elements elements = types_.elements(expr.type);
    checks_.bracket(Check::BeginOperands, expr);
    Places target = places(tree_[assign.target], elements);
    target = source.assigns ? snapshot(target) : target;
    checks_.bracket(Check::NextOperand, expr);
    const Places from = places(source, elements);
    checks_.bracket(Check::EndOperands, expr);
    code_.at(expr.range.begin);
    activation_.copy(target, expr.type, from, source.type);
    return target;
}

Places ExpressionLowerer::snapshot(Places places) {
    for (Place& part : places.values) {
        part = snapshot(part);
    }
    return places;
}

/// The same place, whatever is assigned before it is used.
Place ExpressionLowerer::snapshot(Place place) {
    return place.is_in_memory() ? Place{snapshot(place.base), snapshot(place.index), place.element} : place;
}

Operand ExpressionLowerer::content(const Expr& expr) {
    const Place found = place(expr);
    code_.at(expr.range.begin);
    return types_.is_array(expr.type) ? activation_.address(found) : activation_.load(found);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Variable&) {
    return content(expr);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Index&) {
    return content(expr);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Member&) {
    return content(expr);
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Let& let) {
    define_variable(tree_[let.temporary]);
    const Operand result = value(tree_[let.body]);
    code_.at(expr.range.begin);
    return result;
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Assign& assign) {
    const Expr& source = tree_[assign.value];
    checks_.bracket(Check::BeginOperands, expr);
    const Place target = source.assigns ? snapshot(place(tree_[assign.target])) : place(tree_[assign.target]);
    checks_.bracket(Check::NextOperand, expr);
    const Operand result = value(source);
    checks_.bracket(Check::EndOperands, expr);
    code_.at(expr.range.begin);
    activation_.store(target, result);
    return result;
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Update& update) {
    const ast::Step& step = tree_[update.step];
    checks_.bracket(Check::BeginOperands, expr);
    const Place target =
        tree_[step.operand].assigns ? snapshot(place(tree_[update.target])) : place(tree_[update.target]);
    code_.at(expr.range.begin);
    const Operand before = update.gives_old_value ? snapshot(activation_.load(target)) : activation_.load(target);
    const auto [left, right] = operands_of(expr, step, before, expr.type);
    checks_.bracket(Check::EndOperands, expr);
    const Operand after = convert(apply(step, left, right), step.type, expr.type);
    activation_.store(target, after);
    return update.gives_old_value ? before : after;
}

} // namespace quadc::lower
