// Checks functions and statements in the order of the source, with the flow-of-control checks for jumps and returns.
#include "sema/analyse.h"

#include "sema/constants.h"
#include "sema/declarations.h"

#include <unordered_map>
#include <utility>

namespace quadc::sema {
namespace {

using ast::Stmt;

class ProgramChecker {
public:
    explicit ProgramChecker(Context& context)
        : context_(context), tree_(context.tree), diagnostics_(context.diagnostics), expressions_(context),
          declarations_(context, expressions_) {}

    void run() {
        declarations_.declare_library();
        context_.scopes.open();
        for (Stmt& item : tree_.statements.in(tree_.program)) {
            check(item);
        }
        declarations_.bind_prototypes();
        if (context_.dialect.library != lang::Library::Runtime && !tree_.has_main_program) {
            check_main();
        }
        if (context_.dialect.demands(Rule::FixedOrder)) {
            check_order();
        }
    }

private:
    /// What the jumps of one function need.
    struct Jumps {
        int open_loops = 0;
        int open_switches = 0; ///< those that `break` can leave
        std::unordered_map<lang::NameId, Range> labels;
        std::vector<std::pair<lang::NameId, Range>> gotos;
    };

    void check_main() {
        const std::string_view spelling = context_.dialect.entry_point;
        const lang::NameId name = tree_.names.find(spelling);
        const SymbolId id = name ? context_.scopes.find(name) : SymbolId();
        if (!id || (tree_[id].kind == SymbolKind::Function && !tree_[id].is_defined)) {
            const Offset end = tree_.program.empty() ? 0 : tree_[tree_.program.last].range.end;
            diagnostics_.error(point_at(end), messages::no_main, spelling);
            return;
        }
        const Symbol& main = tree_[id];
        const bool has_parameters = !main.parameters.empty() && main.parameters.front() != lang::error_type;
        const bool result_fits =
            main.type == lang::int_type || (main.type == lang::void_type && context_.dialect.allows(Feature::VoidMain));
        if (main.kind != SymbolKind::Function || !result_fits || has_parameters) {
            diagnostics_.error(main.range, messages::bad_main, spelling);
        }
    }

    void check_order() {
        enum class Part { Globals, Functions, Main } reached = Part::Globals;
        for (const Stmt& item : tree_.statements.in(tree_.program)) {
            const auto* function = item.as<ast::Function>();
            const Part part = function == nullptr                                    ? Part::Globals
                              : tree_.names[tree_[function->heading].name] == "main" ? Part::Main
                                                                                     : Part::Functions;
            if (part < std::exchange(reached, part)) {
                diagnostics_.error(item.range, messages::wrong_order, context_.dialect.name);
            }
        }
    }

    void check(Stmt& stmt) {
        std::visit([&](auto& node) { check(node, stmt.range); }, stmt.node);
    }

    void check_if_present(ast::StmtId id) {
        if (id) {
            check(tree_[id]);
        }
    }

    void check(ast::Declaration& declaration, Range range) { declarations_.declare_variables(declaration, range); }
    void check(ast::Empty&, Range) {}
    void check(ast::Evaluate& evaluate, Range) { expressions_.discarded(tree_[evaluate.expression]); }
    void check(ast::Break&, Range range) { demand_loop(jumps_.open_loops + jumps_.open_switches, range, "break"); }
    void check(ast::Continue&, Range range) { demand_loop(jumps_.open_loops, range, "continue"); }
    void check(ast::Goto& jump, Range range) { jumps_.gotos.emplace_back(jump.label, range); }
    void check(ast::Write& write, Range) { expressions_.value_as(tree_[write.value], lang::int_type); }

    void check(ast::Read& read, Range range) { check_read(tree_[read.target], range); }

    void check(ast::Input& input, Range) {
        for (Expr& target : tree_.expressions.in(input.targets)) {
            check_read(target, target.range);
        }
    }

    void check_read(Expr& target, Range range) {
        if (const TypeId type = expressions_.target(target); type != lang::error_type && !lang::is_number(type)) {
            diagnostics_.error(range, messages::wrong_type, "a number", context_.describe(type));
        }
    }

    void check(ast::Output& output, Range) {
        for (Expr& value : tree_.expressions.in(output.values)) {
            expressions_.printed(value);
        }
    }

    /// The parameters and the outermost block are one scope. No jump can leave a nested function.
    void check(ast::Function& function, Range) {
        const SymbolId outer_function = context_.function;
        Jumps outer_jumps = std::exchange(jumps_, {});
        declarations_.open_function(function);
        if (function.body) {
            const Stmt& body = tree_[function.body];
            check_items(body.as<ast::Block>()->items);
            check_ending(body);
            check_gotos();
        }
        context_.scopes.close();
        context_.known_undeclared = {};
        context_.function = outer_function;
        jumps_ = std::move(outer_jumps);
    }

    const Symbol& present_function() const { return tree_[context_.function]; }

    void check_ending(const Stmt& body) {
        const ast::StmtList items = body.as<ast::Block>()->items;
        const bool ends_in_return = !items.empty() && tree_[items.last].as<ast::Return>() != nullptr;
        if (context_.dialect.demands(Rule::FinalReturn) && present_function().type != lang::void_type &&
            !ends_in_return) {
            diagnostics_.error({body.range.end - 1, body.range.end}, messages::no_final_return, context_.dialect.name,
                               context_.name_of(present_function()));
        }
    }

    void check_gotos() {
        for (const auto& [label, range] : jumps_.gotos) {
            if (!jumps_.labels.contains(label)) {
                diagnostics_.error(range, messages::unknown_label, tree_.names[label]);
            }
        }
    }

    void check(ast::Block& block, Range) {
        if (block.is_scope) {
            context_.scopes.open();
        }
        check_items(block.items);
        if (block.is_scope) {
            context_.scopes.close();
        }
    }

    void check_items(ast::StmtList items) {
        for (Stmt& item : tree_.statements.in(items)) {
            check(item);
        }
    }

    void check(ast::If& first, Range) {
        ast::StmtId otherwise;
        for (const ast::If* link = &first; link != nullptr; link = tree_.else_if(*link)) {
            expressions_.condition(tree_[link->test]);
            check(tree_[link->then]);
            otherwise = link->otherwise;
        }
        check_if_present(otherwise);
    }

    void check(ast::Loop& loop, Range) {
        const bool declares = loop.start && tree_[loop.start].as<ast::Declaration>() != nullptr;
        if (declares) {
            context_.scopes.open();
        }
        check_header_part(loop.start);
        if (loop.test && !loop.tests_last()) {
            expressions_.condition(tree_[loop.test]);
        }
        check_header_part(loop.step);
        ++jumps_.open_loops;
        check(tree_[loop.body]);
        --jumps_.open_loops;
        if (loop.tests_last()) {
            expressions_.condition(tree_[loop.test]);
        }
        if (declares) {
            context_.scopes.close();
        }
    }

    void check_header_part(ast::StmtId id) {
        const auto* list = id ? tree_[id].as<ast::Block>() : nullptr;
        if (list != nullptr && list->items.first != list->items.last) {
            context_.demand(Feature::AssignmentLists, tree_[list->items.last].range, messages::no_assignment_lists);
        }
        check_if_present(id);
    }

    void check(ast::CountedLoop& loop, Range) {
        Expr& variable = tree_[loop.variable];
        const TypeId type = expressions_.demand_ordinal(variable, expressions_.target(variable));
        expressions_.value_as(tree_[loop.first], type);
        expressions_.value_as(tree_[loop.last], type);
        ++jumps_.open_loops;
        check(tree_[loop.body]);
        --jumps_.open_loops;
    }

    void check(ast::Switch& choice, Range) {
        const TypeId type = expressions_.ordinal(tree_[choice.value]);
        std::unordered_map<std::int32_t, Range> cases;
        const Stmt* default_arm = nullptr;
        jumps_.open_switches += choice.falls_through ? 1 : 0;
        for (Stmt& item : tree_.statements.in(choice.arms)) {
            if (const auto* arm = item.as<ast::Arm>()) {
                for (Expr& label : tree_.expressions.in(arm->labels)) {
                    check_case_label(label, type, cases);
                }
                if (const Stmt* first = arm->labels.empty() ? std::exchange(default_arm, &item) : nullptr) {
                    diagnostics_.error(item.range, messages::repeated_default)
                        .note(first->range, messages::first_case_here);
                }
            }
            check(item);
        }
        jumps_.open_switches -= choice.falls_through ? 1 : 0;
    }

    /// A label is not converted, so in C `case 321` does not match the char 65.
    void check_case_label(Expr& label, TypeId type, std::unordered_map<std::int32_t, Range>& cases) {
        if (const TypeId own = expressions_.ordinal(label); !context_.is_assignable(own, type)) {
            diagnostics_.error(label.range, messages::wrong_type, context_.describe(type), context_.describe(own));
            return;
        }
        const std::optional<ir::Operand> value = constant_value(context_, label, "a case label");
        if (!value) {
            return;
        }
        label.node = ast::Literal{*value};
        if (const auto [first, is_new] = cases.emplace(value->int_value(), label.range); !is_new) {
            diagnostics_.error(label.range, messages::repeated_case, value->int_value())
                .note(first->second, messages::first_case_here);
        }
    }

    /// An arm that declares anything is a scope, so the jump to an arm never passes a declaration that it can use.
    void check(ast::Arm& arm, Range) {
        const bool is_scope = tree_.declares(arm.body);
        if (is_scope) {
            context_.scopes.open();
        }
        check(tree_[arm.body]);
        if (is_scope) {
            context_.scopes.close();
        }
    }

    void demand_loop(int enclosing, Range range, std::string_view keyword) {
        if (enclosing == 0) {
            diagnostics_.error(range, messages::outside_loop, keyword);
        }
    }

    void check(ast::Return& exit, Range range) {
        const bool is_void = present_function().type == lang::void_type;
        if (exit.value && is_void) {
            expressions_.discarded(tree_[exit.value]);
            context_.show_declaration(
                diagnostics_.error(range, messages::value_from_void, context_.name_of(present_function())),
                present_function());
        } else if (exit.value) {
            expressions_.value_as(tree_[exit.value], present_function().type);
        } else if (!is_void && !context_.dialect.allows(Feature::ResultByName)) {
            diagnostics_.error(range, messages::no_value_returned, context_.name_of(present_function()),
                               context_.describe(present_function().type));
        }
    }

    void check(ast::Labelled& labelled, Range range) {
        const std::string_view name = tree_.names[labelled.label];
        const Range place{range.begin, static_cast<Offset>(range.begin + name.size())};
        if (const auto [first, is_new] = jumps_.labels.emplace(labelled.label, place); !is_new) {
            diagnostics_.error(place, messages::repeated_label, name)
                .note(first->second, messages::first_declared_here, name);
        }
        check(tree_[labelled.statement]);
    }

    Context& context_;
    ast::Tree& tree_;
    Diagnostics& diagnostics_;
    ExpressionChecker expressions_;
    DeclarationChecker declarations_;
    Jumps jumps_;
};

} // namespace

void analyse(ast::Tree& tree, const lang::Dialect& dialect, Diagnostics& diagnostics, const ast::Tree* prelude) {
    for (const lang::LibraryFunction& function : lang::library_functions()) {
        tree.names.intern(function.name);
    }
    Context context{tree, dialect, diagnostics, prelude};
    ProgramChecker(context).run();
}

} // namespace quadc::sema
