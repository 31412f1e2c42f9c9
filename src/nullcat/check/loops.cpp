// Checks each kind of `for`, and builds the plain loop that it stands for.
#include "nullcat/check/loops.h"

namespace quadc::nullcat {
namespace {

/// Keeps a value in a hidden local, and gives the expression that reads it.
const Expr* keep(Factory& make, const Expr* value, Stmts& setup) {
    const Local* local = make.local({"", value->type});
    setup.push_back(make.declare(local, value, value->range));
    return make.read(local, value->range);
}

Walk count_up(Factory& make, const Expr* from, const Expr* to, Stmts setup) {
    const Range range = from->range;
    const Expr* counter = keep(make, from, setup);
    const Expr* limit = to->kind == ExprKind::Constant ? to : keep(make, to, setup);
    const Expr* next = make.arithmetic(Operation::Add, counter, make.integer(from->type->kind, 1, range), range);
    return {std::move(setup), make.compare(Operation::Less, counter, limit, range), counter,
            make.assign(counter, next, range)};
}

Walk walk_array(Program& program, const Expr* sequence) {
    Factory& make = program.make;
    const Range range = sequence->range;
    const TypeRef int_type = program.types.basic(TypeKind::Int);
    Stmts setup;
    const Expr* array = keep(make, sequence, setup);
    Walk walk = count_up(make, make.zero(int_type, range), make.expr({ExprKind::Length, int_type, range, {array}}),
                         std::move(setup));
    walk.element = make.expr({ExprKind::Element, array->type->element, range, {array, walk.element}});
    return walk;
}

Walk walk_iterable(Program& program, const Expr* sequence, TypeRef iterable) {
    Factory& make = program.make;
    const Range range = sequence->range;
    const auto call = [&](TypeRef through, const Expr* receiver, std::string_view name) {
        const Choice choice = choose_overload(program.classes, program.classes.methods_of(through, name), {}).at(0);
        return make.call(ExprKind::CallVirtual, through, choice, receiver, {}, range);
    };
    Stmts setup;
    const Expr* iterator = keep(make, call(iterable, sequence, "iterator"), setup);
    return {std::move(setup), call(iterator->type, iterator, "hasNext"), call(iterator->type, iterator, "next"),
            make.block({}, range)};
}

} // namespace

std::optional<Walk> walk_sequence(Program& program, const Expr* sequence) {
    if (sequence->type->is(TypeKind::Array)) {
        return walk_array(program, sequence);
    }
    const TypeRef iterable = program.classes.as_supertype(sequence->type, "java/lang/Iterable");
    return iterable == nullptr ? std::nullopt : std::optional(walk_iterable(program, sequence, iterable));
}

Walk walk_range(Program& program, const Expr* from, const Expr* to) {
    Factory& make = program.make;
    const TypeRef first = program.types.unboxed(from->type);
    const TypeRef last = program.types.unboxed(to->type);
    const TypeRef counter = program.types.basic(std::max({first->kind, last->kind, TypeKind::Int}));
    Walk walk = count_up(make, make.convert(from, counter), make.convert(to, counter), {});
    if (first->is(TypeKind::Char) && last->is(TypeKind::Char)) {
        walk.element = make.convert(walk.element, first);
    }
    return walk;
}

const Stmt* make_for_loop(Factory& make, const Walk& walk, const Local* variable, const Stmt* body, Range range) {
    const Stmt* turn = make.block({make.declare(variable, walk.element, range), body}, range);
    Stmts parts = walk.setup;
    parts.push_back(
        make.stmt({.kind = StmtKind::Loop, .range = range, .value = walk.has_next, .parts = {turn, walk.advance}}));
    return make.block(std::move(parts), range);
}

} // namespace quadc::nullcat
