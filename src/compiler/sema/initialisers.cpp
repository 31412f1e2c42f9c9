// Initialiser lists work as in C (6.7.8): values fill the cells in memory order, and a nested list takes the whole of
// the largest row or record that begins where it stands.
#include "sema/initialisers.h"

#include "sema/constants.h"

#include <utility>

namespace quadc::sema {
namespace {

/// Whether the initialiser is an ordinary expression, and not something to spread over cells.
bool is_one_value(const Context& context, const Expr& expr, TypeId type) {
    const bool fills_array = expr.as<ast::String>() != nullptr && context.tree.types.is_array(type);
    return expr.as<ast::Braces>() == nullptr && !fills_array && context.is_copyable(type);
}

class Initialiser {
public:
    Initialiser(Context& context, ExpressionChecker& expressions, SymbolId symbol)
        : context_(context), tree_(context.tree), types_(context.tree.types), diagnostics_(context.diagnostics),
          expressions_(expressions), symbol_id_(symbol), symbol_(context.tree[symbol]) {}

    std::vector<ast::Cell> lay_out(ast::ExprId id) {
        Expr& expr = tree_[id];
        const bool is_list = expr.as<ast::Braces>() != nullptr;
        if (!types_.is_aggregate(symbol_.type) && is_list) {
            refuse(expr.range, messages::list_for_scalar, context_.name_of(symbol_));
        } else if (is_one_value(context_, expr, symbol_.type)) {
            expressions_.value_as(expr, symbol_.type);
            cells_.push_back({0, id});
        } else if (!is_list && expr.as<ast::String>() == nullptr) {
            refuse(expr.range, messages::scalar_for_array, context_.name_of(symbol_));
        } else if (context_.demand(Feature::ArrayInitialisers, expr.range, messages::no_array_initialisers)) {
            fill_row(expr, symbol_.type, 0);
            warn_if_short(expr);
        }
        return std::move(cells_);
    }

    void evaluate(const std::vector<ast::Cell>& cells) {
        const std::string_view purpose = symbol_.kind == SymbolKind::Constant ? "the value of a constant"
                                         : symbol_.kind == SymbolKind::Static ? "the first value of a static variable"
                                                                              : "the first value of a global";
        for (const auto [index, id] : cells) {
            const std::optional<ir::Operand> value = constant_value(context_, tree_[id], purpose, symbol_id_);
            if (!value ||
                (!is_plain(tree_[id]) && symbol_.is_global &&
                 !context_.demand(Feature::ComputedGlobals, tree_[id].range, messages::no_computed_globals))) {
                symbol_.is_faulty = true;
            } else if (value->bits() != 0) {
                symbol_.values.push_back({index, *value});
            }
        }
    }

private:
    /// Once the layout has gone wrong, or the array's size has, whatever else fails to fit is the same mistake.
    template <typename... Arguments>
    void refuse(Range range, const Message& message, const Arguments&... arguments) {
        if (!std::exchange(symbol_.is_faulty, true)) {
            diagnostics_.error(range, message, arguments...);
        }
    }

    bool is_plain(const Expr& expr) const {
        const auto* cast = expr.as<ast::Cast>();
        return (cast != nullptr ? tree_[cast->operand] : expr).as<ast::Literal>() != nullptr;
    }

    void warn_if_short(const Expr& list) {
        const std::int64_t room = types_[symbol_.type].cells;
        if (context_.dialect.demands(Rule::CompleteInitialisers) && !symbol_.is_faulty && std::ssize(cells_) < room) {
            diagnostics_.warning(list.range, messages::short_list, context_.dialect.name, room);
        }
    }

    /// From a list or a string.
    void fill_row(Expr& expr, TypeId row, std::int64_t start) {
        expr.type = row;
        if (const auto* string = expr.as<ast::String>()) {
            fill_text(expr, tree_.strings[string->text], start);
            return;
        }
        std::int64_t used = 0;
        for (ast::ExprId id = expr.as<ast::Braces>()->items.first; id; id = tree_[id].next) {
            Expr& item = tree_[id];
            if (used >= types_[row].cells) {
                refuse(item.range, messages::extra_value, types_[row].cells);
            }
            if (item.as<ast::Braces>() == nullptr && item.as<ast::String>() == nullptr) {
                fill_cell(id, start + used++);
            } else if (const TypeId inner = row_at(row, used, item)) {
                fill_row(item, inner, start + used);
                used += types_[inner].cells;
            } else if (item.as<ast::String>() != nullptr) {
                refuse(item.range, messages::string_value);
            } else {
                refuse(item.range, messages::extra_braces, context_.name_of(symbol_));
            }
        }
    }

    /// The row or record within `outer` that a list or a string fills if it stands at `offset`; or no id.
    TypeId row_at(TypeId outer, std::int64_t offset, const Expr& item) const {
        for (lang::Component row = types_.component_at(outer, offset); types_.is_aggregate(row.type);
             row = types_.component_at(row.type, offset)) {
            offset -= row.first_cell;
            const lang::Type& type = types_[row.type];
            const bool takes_string = type.rank == 1 && !types_.is_record(type.element);
            if (type.cells > 0 && offset == 0 && (item.as<ast::Braces>() != nullptr || takes_string)) {
                return row.type;
            }
        }
        return {};
    }

    void fill_cell(ast::ExprId id, std::int64_t index) {
        const TypeId element = types_.scalar_at(symbol_.type, index).type;
        const TypeId type = expressions_.value(tree_[id]);
        if (type == lang::float_type && element != lang::float_type && types_.is_array(symbol_.type)) {
            diagnostics_.error(tree_[id].range, messages::float_in_list, types_.name(element), context_.describe(type));
        }
        expressions_.coerce(tree_[id], type, element);
        cells_.push_back({static_cast<std::uint32_t>(index), id});
    }

    void fill_text(const Expr& string, std::string_view text, std::int64_t start) {
        const lang::Type& row = types_[string.type];
        if (row.element != lang::char_type) {
            refuse(string.range, messages::string_value);
        } else if (context_.dialect.allows(Feature::CutStrings)) {
            text = text.substr(0, row.length);
        } else if (std::ssize(text) > row.length) {
            refuse(string.range, messages::long_string, text.size(), row.length);
        }
        for (const char byte : text) {
            const ast::Literal code{ir::Operand::integer(static_cast<unsigned char>(byte))};
            cells_.push_back(
                {static_cast<std::uint32_t>(start++), tree_.expressions.add({string.range, code, lang::char_type})});
        }
    }

    Context& context_;
    ast::Tree& tree_;
    const lang::Types& types_;
    Diagnostics& diagnostics_;
    ExpressionChecker& expressions_;
    SymbolId symbol_id_;
    Symbol& symbol_;
    std::vector<ast::Cell> cells_;
};

} // namespace

void check_initialiser(Context& context, ExpressionChecker& expressions, ast::Declarator& declarator) {
    const Symbol& symbol = context.tree[declarator.symbol];
    if (!symbol.is_permanent() && is_one_value(context, context.tree[declarator.initialiser], symbol.type)) {
        expressions.value_as(context.tree[declarator.initialiser], symbol.type);
        return;
    }
    Initialiser initialiser(context, expressions, declarator.symbol);
    std::vector<ast::Cell> cells = initialiser.lay_out(declarator.initialiser);
    if (symbol.is_permanent()) {
        initialiser.evaluate(cells);
    } else {
        declarator.cells = std::move(cells);
    }
}

void evaluate_initialiser(Context& context, ExpressionChecker& expressions, const ast::Declarator& declarator) {
    Initialiser(context, expressions, declarator.symbol).evaluate({{0, declarator.initialiser}});
}

} // namespace quadc::sema
