// Visits the nodes in the order in which they were made, which needs no recursion. Where a rule depends on what a node
// lies in, such as a condition, that is found from its place in the text.
#include "sema/open_points.h"

#include "lang/format.h"
#include "sema/constants.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace quadc::sema {
namespace {

using lang::OpenPoint;

constexpr Message relies_on_open_point{"{} does not promise that this works: {}"};

/// Parts of the text that do not overlap.
class Regions {
public:
    void add(Range range) { ends_[range.begin] = range.end; }

    bool contains(const Expr& expr) const {
        const auto after = ends_.upper_bound(expr.range.begin);
        return after != ends_.begin() && expr.range.begin < std::prev(after)->second;
    }

private:
    std::map<Offset, Offset> ends_;
};

class OpenPointFinder {
public:
    OpenPointFinder(ast::Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics)
        : tree_(tree), source_(source), dialect_(dialect),
          diagnostics_(diagnostics), context_{tree, dialect, ignored_, nullptr} {}

    void run() {
        tree_.declarators.for_each([&](const ast::Declarator& declarator) { inspect_declarator(declarator); });
        tree_.statements.for_each([&](const ast::Stmt& statement) { inspect_statement(statement); });
        tree_.expressions.for_each([&](const Expr& expr) { note_negated_operand(expr); });
        tree_.expressions.for_each(
            [&](const Expr& expr) { std::visit([&](const auto& node) { inspect(expr, node); }, expr.node); });
    }

private:
    void refuse(OpenPoint point, Range range, std::string_view what) {
        if (dialect_.leaves_open(point)) {
            diagnostics_.error(range, relies_on_open_point, dialect_.name, what);
        }
    }

    const Expr& unconverted(ast::ExprId id) const {
        const auto* conversion = tree_[id].as<ast::Convert>();
        return tree_[conversion != nullptr ? conversion->operand : id];
    }

    void inspect_declarator(const ast::Declarator& declarator) {
        for (const Expr& size : tree_.expressions.in(declarator.sizes)) {
            constants_.add(size.range);
        }
        if (!declarator.symbol) {
            return;
        }
        const Symbol& symbol = tree_[declarator.symbol];
        const auto has_this_name = [&](const lang::LibraryFunction& function) {
            return function.name == context_.name_of(symbol) && function.libraries.contains(dialect_.library);
        };
        if (std::ranges::any_of(lang::library_functions(), has_this_name)) {
            refuse(OpenPoint::LibraryNames, declarator.range, "declaring the name of a library function");
        }
        if (symbol.is_global && symbol.kind == SymbolKind::Static) {
            refuse(OpenPoint::OuterStatics, declarator.range, "'static' outside a function");
        }
        const Symbol* first = first_with_name_.emplace(symbol.name, &symbol).first->second;
        if (first != &symbol && (first->kind == SymbolKind::Function || symbol.kind == SymbolKind::Function)) {
            refuse(OpenPoint::SharedNames, declarator.range, "a function and a variable that have the same name");
        }
        if (!declarator.initialiser) {
            return;
        }
        const Expr& value = tree_[declarator.initialiser];
        inspect_copy(value);
        initialiser_ends_[declarator.symbol.index()] = value.range.end;
        if (symbol.is_permanent()) {
            constants_.add(value.range);
        }
        if (symbol.is_global && !tree_.types.is_aggregate(symbol.type) && value.as<ast::Literal>() == nullptr) {
            refuse(OpenPoint::GlobalExpressions, value.range, "a global whose value is not a plain number");
        }
        const auto* string = value.as<ast::String>();
        if (string != nullptr && std::ssize(tree_.strings[string->text]) >= tree_.types[symbol.type].length) {
            refuse(OpenPoint::FullStrings, value.range, "a string that leaves no room for its final zero");
        }
    }

    void inspect_copy(const Expr& value) {
        if (value.as<ast::Braces>() == nullptr && value.type && tree_.types.is_aggregate(value.type)) {
            refuse(OpenPoint::WholeAssignments, value.range, "assigning a whole array or record");
        }
    }

    void inspect_statement(const ast::Stmt& statement) {
        if (const auto* branch = statement.as<ast::If>()) {
            conditions_.add(tree_[branch->test].range);
        } else if (const auto* loop = statement.as<ast::Loop>(); loop != nullptr && loop->test) {
            conditions_.add(tree_[loop->test].range);
        } else if (const auto* function = statement.as<ast::Function>()) {
            const ast::Declarator& heading = tree_[function->heading];
            if (!function->body && functions_.contains(heading.symbol.index())) {
                refuse(OpenPoint::RepeatedPrototypes, heading.range,
                       "a prototype of a function that is declared above");
            }
            functions_[heading.symbol.index()] = function;
        }
    }

    void note_negated_operand(const Expr& expr) {
        if (const auto* prefix = expr.as<ast::Prefix>(); prefix != nullptr && prefix->op == lang::Unary::Negate) {
            negated_.insert(tree_[prefix->operand].range.begin);
        }
    }

    template <typename Node>
    void inspect(const Expr&, const Node&) {}

    void inspect(const Expr& expr, const ast::Literal& literal) {
        std::string_view text = source_.text(expr.range);
        text.remove_prefix(std::min(text.find_first_not_of("( "), text.size()));
        if (text.starts_with('\'')) {
            inspect_escapes(expr.range, text, dialect_.promised_escapes);
        }
        if (expr.type != lang::int_type || text.empty() || !is_digit(text[0])) {
            return;
        }
        if (text.size() > 1 && text[0] == '0' && (is_digit(text[1]) || text[1] == 'x' || text[1] == 'X')) {
            refuse(OpenPoint::LeadingZero, expr.range, "a number that begins with 0");
        }
        if (literal.value.int_value() < 0) {
            const bool is_least_int = literal.value.int_value() == INT32_MIN && negated_.contains(expr.range.begin);
            refuse(is_least_int ? OpenPoint::LeastIntLiteral : OpenPoint::LargeLiterals, expr.range,
                   "a number above 2147483647");
        }
    }

    void inspect(const Expr& expr, const ast::String&) {
        if (!dialect_.promised_escapes.empty()) {
            inspect_escapes(expr.range, source_.text(expr.range), dialect_.promised_escapes);
        }
    }

    /// `escapes` holds the characters that may follow a backslash.
    void inspect_escapes(Range range, std::string_view text, std::string_view escapes) {
        for (std::size_t at = 0; at + 1 < text.size(); ++at) {
            if (text[at] < ' ' || text[at] > '~') {
                return refuse(OpenPoint::Escapes, range, "a character that is not printable ASCII");
            }
            if (text[at] != '\\') {
                continue;
            }
            const char letter = text[++at];
            const bool is_octal = is_digit(letter) && at + 1 < text.size() && is_digit(text[at + 1]);
            if (is_octal || escapes.find(letter) == std::string_view::npos) {
                return refuse(OpenPoint::Escapes, range,
                              is_octal ? "an octal escape" : fmt::format("the escape \\{} here", letter));
            }
        }
        if (text == "'\"'" && escapes.find('"') != std::string_view::npos) {
            refuse(OpenPoint::Escapes, range, "a quotation mark without its backslash");
        }
    }

    void inspect(const Expr&, const ast::Print& print) {
        using Kind = lang::FormatPiece::Kind;
        const Expr& format = tree_[print.format];
        const std::size_t errors = diagnostics_.error_count();
        inspect_escapes(format.range, source_.text(format.range), "n");
        const std::string& text = tree_.strings[format.as<ast::String>()->text];
        const auto is_unusual = [](const lang::FormatPiece& piece) {
            return piece.kind == Kind::Hexadecimal || (piece.kind == Kind::Fixed && piece.text != "%f");
        };
        if (errors == diagnostics_.error_count() &&
            (text.find("%%") != std::string::npos || std::ranges::any_of(split_format(text, dialect_), is_unusual))) {
            refuse(OpenPoint::Conversions, format.range, "%%, or a conversion that the definition does not name");
        }
    }

    void inspect(const Expr& expr, const ast::Variable& variable) {
        const auto end = variable.symbol ? initialiser_ends_.find(variable.symbol.index()) : initialiser_ends_.end();
        if (end != initialiser_ends_.end() && expr.range.begin < end->second) {
            refuse(OpenPoint::OwnInitialiser, expr.range, "a name in its own initialiser");
        }
    }

    void inspect(const Expr& expr, const ast::Index&) {
        if (constants_.contains(expr) && !tree_.types.is_array(expr.type)) {
            refuse(OpenPoint::ConstantElements, expr.range, "an element of an array in a constant expression");
        }
    }

    void inspect(const Expr& expr, const ast::Prefix& prefix) {
        if (prefix.op == lang::Unary::Not && !conditions_.contains(expr)) {
            refuse(OpenPoint::NotOutsideConditions, expr.range, "'!' outside a condition");
        }
        const Expr& operand = unconverted(prefix.operand);
        const auto* inner = operand.as<ast::Prefix>();
        if (inner != nullptr && inner->op == prefix.op && !operand.is_parenthesised) {
            refuse(OpenPoint::RepeatedSigns, expr.range, "the same unary operator twice in a row");
        }
    }

    bool compares_characters(const Expr& expr) const {
        const auto* chain = expr.as<ast::Chain>();
        return chain != nullptr && info(tree_.operator_of(*chain)).kind == lang::OperatorKind::Comparison &&
               tree_[chain->steps.last].left_type == lang::char_type;
    }

    void inspect(const Expr&, const ast::Chain& chain) {
        const lang::OperatorKind kind = info(tree_.operator_of(chain)).kind;
        TypeId left = tree_[chain.first].type;
        bool follows_characters = compares_characters(tree_[chain.first]);
        for (const ast::Step& step : tree_.steps.in(chain.steps)) {
            const Expr& right = tree_[step.operand];
            if (kind == lang::OperatorKind::Logical && left != right.type) {
                refuse(OpenPoint::MixedTests, step.range, "'&&' or '||' between an int and a char");
            } else if (kind == lang::OperatorKind::Comparison && (follows_characters || compares_characters(right))) {
                refuse(OpenPoint::ComparisonTypes, step.range, "comparing the result of a comparison of chars");
            }
            left = step.type;
            follows_characters = step.left_type == lang::char_type;
        }
    }

    void inspect(const Expr& expr, const ast::Convert& conversion) {
        if (expr.type == lang::char_type && constants_.contains(expr)) {
            const std::optional<ir::Operand> value = constant_value(context_, tree_[conversion.operand], "");
            if (value && value->is_int() && (value->int_value() < 0 || value->int_value() > 127)) {
                refuse(OpenPoint::CharacterRange, expr.range, "a char outside 0 to 127");
            }
        }
    }

    const lang::LibraryFunction* library_function(const ast::Call& call) const {
        const SymbolId callee = tree_[call.callee].symbol;
        return callee ? tree_[callee].library : nullptr;
    }

    void inspect(const Expr& expr, const ast::Assign& assign) {
        inspect_copy(tree_[assign.value]);
        if (tree_[assign.target].is_parenthesised) {
            refuse(OpenPoint::BracketedTargets, tree_[assign.target].range, "assigning to a name in brackets");
        }
        const auto* call = unconverted(assign.value).as<ast::Call>();
        const lang::LibraryFunction* function = call != nullptr ? library_function(*call) : nullptr;
        const bool is_character = tree_[assign.target].type == lang::char_type;
        if (function != nullptr && (function->routine == ir::Routine::GetChar) != is_character) {
            refuse(OpenPoint::InputTargets, expr.range, "reading a number into a char, or a character into an int");
        }
    }

    bool is_constant_array(const Expr& expr) const {
        if (const auto* row = expr.as<ast::Index>()) {
            return is_constant_array(tree_[row->array]);
        }
        const auto* variable = expr.as<ast::Variable>();
        return variable != nullptr && tree_[variable->symbol].kind == SymbolKind::Constant;
    }

    void inspect(const Expr&, const ast::Call& call) {
        const auto function = functions_.find(tree_[call.callee].symbol.index());
        ast::DeclaratorId parameter =
            function != functions_.end() ? function->second->parameters.first : ast::DeclaratorId();
        for (const Expr& argument : tree_.expressions.in(call.arguments)) {
            if (tree_.types.is_array(argument.type) && is_constant_array(argument)) {
                refuse(OpenPoint::PassedConstants, argument.range, "a constant array as an argument");
            }
            if (parameter) {
                inspect_length(argument, tree_[parameter]);
                inspect_layout(argument, tree_[parameter]);
                parameter = tree_[parameter].next;
            }
        }
    }

    /// The first size of an array does not matter here, but the size of its elements does.
    void inspect_layout(const Expr& argument, const ast::Declarator& parameter) {
        const auto cells_of_item = [&](TypeId type) {
            return tree_.types[tree_.types.is_array(type) ? tree_.types[type].element : type].cells;
        };
        if (parameter.symbol && cells_of_item(tree_[parameter.symbol].type) != cells_of_item(argument.type)) {
            refuse(OpenPoint::OtherLayouts, argument.range, "an argument whose inner sizes are not its parameter's");
        }
    }

    void inspect_length(const Expr& argument, const ast::Declarator& parameter) {
        if (parameter.omits_length || parameter.sizes.empty() || tree_.types.is_open_array(argument.type)) {
            return;
        }
        const auto* length = tree_[parameter.sizes.first].as<ast::Literal>();
        if (length != nullptr && !length->value.is_int(tree_.types[argument.type].length)) {
            refuse(OpenPoint::ParameterLengths, argument.range, "an array of another length than its parameter states");
        }
    }

    void inspect(const Expr& expr, const ast::Braces& list) {
        if (!expr.type || !tree_.types.is_array(expr.type)) {
            return;
        }
        const lang::Type& array = tree_.types[expr.type];
        std::int64_t rows = 0;
        for (const Expr& item : tree_.expressions.in(list.items)) {
            rows += item.as<ast::Braces>() != nullptr ? 1 : 0;
        }
        if (rows > 0) {
            refuse(OpenPoint::NestedLists, expr.range, "a list within a list");
        }
        const auto items = static_cast<std::int64_t>(tree_.expressions.length(list.items));
        if (items != array.length || (array.rank > 1 && rows != items)) {
            refuse(OpenPoint::IncompleteLists, expr.range, "a list that leaves out values, or the braces of a row");
        }
    }

    const ast::Tree& tree_;
    const Source& source_;
    const lang::Dialect& dialect_;
    Diagnostics& diagnostics_;
    Diagnostics ignored_; ///< what the constants had to report has been reported already
    Context context_;
    std::map<lang::NameId, const Symbol*> first_with_name_;
    Regions constants_;
    Regions conditions_;
    std::set<Offset> negated_;                              ///< where the operand of each minus sign begins
    std::map<std::size_t, Offset> initialiser_ends_;        ///< by symbol
    std::map<std::size_t, const ast::Function*> functions_; ///< by symbol
};

} // namespace

void refuse_open_points(ast::Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics) {
    OpenPointFinder(tree, source, dialect, diagnostics).run();
}

} // namespace quadc::sema
