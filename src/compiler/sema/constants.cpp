// A constant expression has literals, constants, elements of constant arrays, and any operator that assigns nothing.
#include "sema/constants.h"

#include "ir/evaluate.h"
#include "ir/overflow.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::sema {
namespace {

using ir::Operand;
using Constant = std::optional<Operand>;

bool is_true(Operand value) {
    return value.is_float() ? value.float_value() != 0 : value.int_value() != 0;
}

class Evaluator {
public:
    Evaluator(Context& context, std::string_view purpose, SymbolId unfinished)
        : context_(context), tree_(context.tree), purpose_(purpose), unfinished_(unfinished) {}

    Constant evaluate(const Expr& expr) {
        if (expr.type == lang::error_type) {
            return std::nullopt;
        }
        if (tree_.types.is_aggregate(expr.type)) {
            return refuse(expr, "copy a whole record or array");
        }
        return std::visit([&](const auto& node) { return value_of(expr, node); }, expr.node);
    }

private:
    /// A cell of a constant, or the first cell of one of its rows.
    struct Element {
        const Symbol* symbol;
        std::int64_t index;
    };

    Constant refuse(const Expr& expr, std::string_view operation) {
        context_.diagnostics.error(expr.range, messages::not_constant, purpose_, operation);
        return std::nullopt;
    }

    template <typename Node>
    Constant value_of(const Expr& expr, const Node&) {
        return refuse(expr, expr.assigns ? "assign" : "call a function");
    }

    Constant value_of(const Expr&, const ast::Literal& literal) { return literal.value; }
    Constant value_of(const Expr& expr, const ast::Variable&) { return content(expr); }
    Constant value_of(const Expr& expr, const ast::Index&) { return content(expr); }
    Constant value_of(const Expr& expr, const ast::Member&) { return content(expr); }
    Constant value_of(const Expr& expr, const ast::Let&) { return refuse(expr, "use a temporary"); }

    Constant value_of(const Expr& expr, const ast::Convert& convert) {
        return converted(evaluate(tree_[convert.operand]), expr.type, expr.range);
    }

    Constant value_of(const Expr& expr, const ast::Cast& cast) {
        const Expr& operand = tree_[cast.operand];
        if (!lang::is_arithmetic(operand.type)) {
            return refuse(expr, "use an address");
        }
        const Constant value = converted(evaluate(operand), expr.type, expr.range);
        return value && !lang::is_arithmetic(expr.type) && !value->is_int(0) ? refuse(expr, "use an address") : value;
    }

    Constant value_of(const Expr& expr, const ast::Prefix& prefix) {
        if (prefix.op == lang::Unary::AddressOf || prefix.op == lang::Unary::Dereference) {
            return refuse(expr, "use an address");
        }
        const Constant operand = evaluate(tree_[prefix.operand]);
        if (!operand) {
            return std::nullopt;
        }
        switch (prefix.op) {
        case lang::Unary::Negate:
            return converted(ir::fold({ir::Op::Neg, tree_.types.in_register(expr.type)}, *operand, {}), expr.type,
                             expr.range);
        case lang::Unary::Not: return Operand::integer(is_true(*operand) ? 0 : 1);
        case lang::Unary::Complement: return converted(Operand::integer(~operand->int_value()), expr.type, expr.range);
        default: return operand;
        }
    }

    Constant value_of(const Expr&, const ast::Conditional& conditional) {
        const Constant test = evaluate(tree_[conditional.test]);
        return test ? evaluate(tree_[is_true(*test) ? conditional.if_true : conditional.if_false]) : std::nullopt;
    }

    Constant value_of(const Expr&, const ast::Chain& chain) {
        Constant value = evaluate(tree_[chain.first]);
        for (const ast::Step& step : tree_.steps.in(chain.steps)) {
            value = value ? apply(*value, step) : std::nullopt;
        }
        return value;
    }

    Constant apply(Operand left, const ast::Step& step) {
        const lang::BinaryInfo& op = info(step.op);
        if (op.kind == lang::OperatorKind::Logical) {
            const bool is_decided = is_true(left) == (step.op == lang::Binary::Or);
            const Constant deciding = is_decided ? left : evaluate(tree_[step.operand]);
            return deciding ? Constant(Operand::integer(is_true(*deciding) ? 1 : 0)) : std::nullopt;
        }
        if (!lang::is_arithmetic(step.left_type) || !lang::is_arithmetic(tree_[step.operand].type)) {
            return refuse(tree_[step.operand], "use an address");
        }
        const Constant right = evaluate(tree_[step.operand]);
        if (!right) {
            return std::nullopt;
        }
        const ir::Quad quad{.op = op.op, .type = tree_.types.in_register(step.left_type), .relation = op.relation};
        const Constant result = ir::fold(quad, *converted(left, step.left_type, step.range), *right);
        if (!result) {
            context_.diagnostics.error(step.range, messages::constant_division);
        } else if (quad.type == ir::Type::I32 && ir::overflows(op.op, left.int_value(), right->int_value())) {
            context_.diagnostics.warning(step.range, messages::constant_overflow, left.int_value(),
                                         info(op.op).spelling, right->int_value(), context_.describe(lang::int_type));
        }
        return converted(result, step.type, step.range);
    }

    Constant converted(Constant value, TypeId type, Range range) {
        if (!value) {
            return std::nullopt;
        }
        if (type == lang::bool_type) {
            return Operand::integer(is_true(*value) ? 1 : 0);
        }
        if (type == lang::float_type) {
            return value->is_float() ? *value : Operand::real(static_cast<float>(value->int_value()));
        }
        if (value->is_float() && !lang::fits_int(value->float_value())) {
            context_.diagnostics.error(range, messages::constant_range, value->float_value(),
                                       context_.describe(lang::int_type));
            return std::nullopt;
        }
        const std::int32_t whole = value->is_float() ? ir::truncate(value->float_value()) : value->int_value();
        return Operand::integer(type == lang::char_type ? whole & lang::char_mask : whole);
    }

    Constant content(const Expr& expr) {
        const std::optional<Element> element = locate(expr);
        if (!element) {
            return std::nullopt;
        }
        const std::vector<ir::InitialValue>& values = element->symbol->values;
        const auto found = std::ranges::lower_bound(values, element->index, {}, &ir::InitialValue::index);
        return found != values.end() && found->index == element->index
                   ? found->value
                   : Operand::zero(tree_.types.in_register(expr.type));
    }

    std::optional<Element> locate(const Expr& expr) {
        if (const auto* variable = expr.as<ast::Variable>()) {
            return locate_name(expr, variable->symbol);
        }
        if (const auto* member = expr.as<ast::Member>()) {
            const std::optional<Element> record = locate(tree_[member->record]);
            const lang::Field& field = tree_.types.record(tree_[member->record].type).fields[member->field];
            return record ? std::optional(Element{record->symbol, record->index + field.first_cell}) : std::nullopt;
        }
        const auto* index = expr.as<ast::Index>();
        if (index == nullptr) {
            refuse(expr, expr.as<ast::Call>() != nullptr ? "call a function" : "use an address");
            return std::nullopt;
        }
        const std::optional<Element> row = locate(tree_[index->array]);
        const Constant position = row ? evaluate(tree_[index->index]) : std::nullopt;
        if (!position) {
            return std::nullopt;
        }
        const lang::Type& array = tree_.types[tree_[index->array].type];
        const std::int64_t offset = std::int64_t{position->int_value()} - array.lower_bound;
        if (offset < 0 || offset >= array.length) {
            context_.diagnostics.error(tree_[index->index].range, messages::constant_index, position->int_value(),
                                       counted(array.length, "element"));
            return std::nullopt;
        }
        return Element{row->symbol, row->index + offset * tree_.types[expr.type].cells};
    }

    std::optional<Element> locate_name(const Expr& expr, SymbolId id) {
        const Symbol& symbol = tree_[id];
        const std::string name(context_.name_of(symbol));
        if (symbol.kind != SymbolKind::Constant) {
            context_.show_declaration(context_.diagnostics.error(expr.range, messages::not_constant, purpose_,
                                                                 "use the variable '" + name + "'"),
                                      symbol);
        } else if (id == unfinished_) {
            context_.diagnostics.error(expr.range, messages::own_value, name);
        } else if (!symbol.is_faulty) {
            return Element{&symbol, 0};
        }
        return std::nullopt;
    }

    Context& context_;
    const ast::Tree& tree_;
    std::string_view purpose_;
    SymbolId unfinished_;
};

} // namespace

std::optional<Operand> constant_value(Context& context, const Expr& expr, std::string_view purpose,
                                      SymbolId unfinished) {
    return Evaluator(context, purpose, unfinished).evaluate(expr);
}

} // namespace quadc::sema
