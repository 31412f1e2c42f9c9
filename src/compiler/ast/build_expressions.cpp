// The builder's expressions and temporaries.
#include "ast/builder_nodes.h"
#include "ast/literals.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace quadc::ast {

ExprId Builder::integer(Range token, Site site) {
    calls_.begin(site, {{"token", token}});
    calls_.demand(is_digit(lexeme(token, "token").front()), "token", "must be the place of a number");
    return calls_.made(literal(token, lang::int_type, ir::Operand::integer(literals().integer(token))));
}

ExprId Builder::real(Range token, Site site) {
    calls_.begin(site, {{"token", token}});
    calls_.demand(std::ranges::any_of(lexeme(token, "token"), is_digit), "token", "must be the place of a number");
    return calls_.made(literal(token, lang::float_type, ir::Operand::real(literals().real(token))));
}

ExprId Builder::character(Range token, Site site) {
    calls_.begin(site, {{"token", token}});
    demand_quoted(token, "token");
    return calls_.made(literal(token, lang::char_type, ir::Operand::integer(literals().character(token))));
}

ExprId Builder::string(Range token, Site site) {
    calls_.begin(site, {{"token", token}});
    return calls_.made(string_literal(token, "token"));
}

ExprId Builder::boolean(Range range, bool value, Site site) {
    calls_.begin(site, {{"range", range}});
    return calls_.made(literal(range, lang::bool_type, ir::Operand::integer(value ? 1 : 0)));
}

ExprId Builder::constant(Range range, std::int32_t value, Site site) {
    calls_.begin(site, {{"range", range}});
    return calls_.made(literal(range, lang::int_type, ir::Operand::integer(value)));
}

ExprId Builder::variable(Range name, Site site) {
    calls_.begin(site, {{"name", name}});
    const ExprId id = expression(name, Variable{intern(name, "name")});
    tree_[id].calls = dialect_.allows(lang::Feature::BareCalls); // only analysis can tell
    return calls_.made(id);
}

ExprId Builder::index(Range range, ExprId array, ExprId index, Site site) {
    calls_.begin(site, {{"range", range}, {"array", array}, {"index", index}});
    return calls_.made(expression(range, Index{array, index}, {array, index}));
}

ExprId Builder::field(Range range, ExprId record, Range name, Site site) {
    calls_.begin(site, {{"range", range}, {"record", record}, {"name", name}});
    return calls_.made(expression(range, Member{record, intern(name, "name")}, {record}));
}

ExprId Builder::call(Range range, Range name, ExprList arguments, Site site) {
    calls_.begin(site, {{"range", range}, {"name", name}, {"arguments", arguments}});
    const CalleeId callee = tree_.callees.add({intern(name, "name"), name});
    return calls_.made(expression(range, Call{callee, arguments}, {}, arguments));
}

ExprId Builder::helper(Range range, std::string_view name, std::initializer_list<ExprId> arguments, Site site) {
    calls_.begin(site, {{"range", range}});
    tree_.calls_helpers = true;
    ExprList list;
    for (const ExprId argument : arguments) {
        calls_.begin(site, {{"arguments", argument}});
        list = tree_.expressions.append(list, argument);
    }
    const CalleeId callee = tree_.callees.add({tree_.names.intern(name), range, true});
    return calls_.made(expression(range, Call{callee, list}, arguments));
}

ExprId Builder::parenthesised(Range range, ExprId inner, Site site) {
    calls_.begin(site, {{"range", range}, {"inner", inner}});
    Expr& expr = tree_[inner];
    expr.is_parenthesised = true;
    expr.depth = checked_depth(range, expr.depth + 1);
    // A call is reported at its name, where its range begins.
    expr.range = expr.as<Call>() != nullptr || expr.as<Variable>() != nullptr ? expr.range : range;
    return calls_.made(inner);
}

ExprId Builder::unary(Range range, lang::Unary op, ExprId operand, Site site) {
    calls_.begin(site, {{"range", range}, {"op", op}, {"operand", operand}});
    return calls_.made(expression(range, Prefix{op, operand}, {operand}));
}

ExprId Builder::binary(ExprId left, lang::Binary op, Range op_token, ExprId right, Site site) {
    calls_.begin(site, {{"left", left}, {"op", op}, {"op_token", op_token}, {"right", right}});
    const int level = info(op).level;
    const auto level_of = [&](const Expr& operand) {
        const Chain* chain = operand.as<Chain>();
        return chain != nullptr && !operand.is_parenthesised ? info(tree_.operator_of(*chain)).level : 0;
    };
    ExprId id = left;
    if (const Expr& first = tree_[left]; level_of(first) != level) {
        id = expression(first.range, Chain{left, {}});
        enclose(tree_[id], first, level_of(first) > level);
    }
    Expr& expr = tree_[id];
    auto& chain = std::get<Chain>(expr.node);
    chain.steps = tree_.steps.append(chain.steps, tree_.steps.add({op, op_token, right}));
    expr.range.end = tree_[right].range.end;
    enclose(expr, tree_[right], level_of(tree_[right]) >= level);
    return calls_.made(id);
}

ExprId Builder::conditional(Range range, ExprId test, ExprId if_true, ExprId if_false, Site site) {
    calls_.begin(site, {{"range", range}, {"test", test}, {"if_true", if_true}, {"if_false", if_false}});
    return calls_.made(expression(range, Conditional{test, if_true, if_false}, {test, if_true, if_false}));
}

ExprId Builder::cast(Range range, TypeId type, ExprId operand, Site site) {
    calls_.begin(site, {{"range", range}, {"type", type}, {"operand", operand}});
    const ExprId id = expression(range, Cast{type, operand}, {operand});
    tree_[id].depth = std::max(tree_[id].depth, checked_depth(range, depth_of(type) + 1));
    return calls_.made(id);
}

ExprId Builder::assign(Range range, ExprId target, ExprId value, Site site) {
    calls_.begin(site, {{"range", range}, {"target", target}, {"value", value}});
    return calls_.made(expression(range, Assign{target, value}, {target, value}));
}

ExprId Builder::braces(Range range, ExprList items, Site site) {
    calls_.begin(site, {{"range", range}, {"items", items}});
    return calls_.made(expression(range, Braces{items}, {}, items));
}

ExprId Builder::compound_assign(Range range, ExprId target, lang::Binary op, ExprId value, Site site) {
    calls_.begin(site, {{"range", range}, {"target", target}, {"op", op}, {"value", value}});
    return calls_.made(update(range, target, op, value, false));
}

ExprId Builder::postfix(Range range, ExprId target, lang::Binary op, Site site) {
    calls_.begin(site, {{"range", range}, {"target", target}, {"op", op}});
    return calls_.made(update(range, target, op, literal(range, lang::int_type, ir::Operand::integer(1)), true));
}

Temporary Builder::temporary(ExprId value, Site site) {
    calls_.begin(site, {{"value", value}});
    const NameId name = tree_.names.intern("temporary." + std::to_string(++temporary_count_));
    return {calls_.made(tree_.declarators.add({.name = name, .range = tree_[value].range, .initialiser = value}))};
}

ExprId Builder::use(Range range, Temporary temporary, Site site) {
    calls_.begin(site, {{"range", range}});
    calls_.demand(calls_.is_unused(temporary.declarator), "temporary",
                  "must come from build.temporary, and must not have been given to build.with yet");
    demand_temporary(temporary);
    return calls_.made(expression(range, Variable{.name = tree_[temporary.declarator].name, .is_temporary = true}));
}

ExprId Builder::with(Range range, Temporary temporary, ExprId body, Site site) {
    calls_.begin(site, {{"range", range}, {"temporary", temporary.declarator}, {"body", body}});
    demand_temporary(temporary);
    return calls_.made(
        expression(range, Let{temporary.declarator, body}, {tree_[temporary.declarator].initialiser, body}));
}

void Builder::demand_temporary(Temporary temporary) const {
    const Declarator& declarator = tree_[temporary.declarator];
    calls_.demand(declarator.name && declarator.initialiser, "temporary", "must come from build.temporary");
}

LiteralReader Builder::literals() const {
    return {source_, dialect_, diagnostics_};
}

void Builder::demand_quoted(Range token, const char* argument) const {
    const auto first = static_cast<unsigned char>(lexeme(token, argument).front());
    calls_.demand(std::isalnum(first) == 0, argument, "must be the place of a token in quotation marks");
}

ExprId Builder::literal(Range range, TypeId type, ir::Operand value) {
    const ExprId id = expression(range, Literal{value});
    tree_[id].type = type;
    return id;
}

ExprId Builder::string_literal(Range token, const char* argument) {
    demand_quoted(token, argument);
    return expression(token, String{tree_.strings.add(literals().string(token))});
}

ExprId Builder::update(Range range, ExprId target, lang::Binary op, ExprId value, bool gives_old_value) {
    calls_.demand(!lang::is_test(op), "op", "cannot be a comparison or a logical operator");
    const StepId step = tree_.steps.add({op, range, value});
    return expression(range, Update{target, step, gives_old_value}, {target, value});
}

} // namespace quadc::ast
