// Checks functions and statements in the order of the source, with the flow-of-control checks for jumps and returns.
#include "sema/analyse.h"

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
        if (context_.dialect.demands(Rule::Main)) {
            check_main();
        }
        if (context_.dialect.demands(Rule::FixedOrder)) {
            check_order();
        }
    }

private:
    void check_main() {
        const lang::NameId name = tree_.names.find("main");
        const SymbolId id = name ? context_.scopes.find(name) : SymbolId();
        if (!id || (tree_[id].kind == SymbolKind::Function && !tree_[id].is_defined)) {
            const Offset end = tree_.program.empty() ? 0 : tree_[tree_.program.last].range.end;
            diagnostics_.error(point_at(end), messages::no_main);
            return;
        }
        const Symbol& main = tree_[id];
        const bool has_parameters = !main.parameters.empty() && main.parameters.front() != lang::error_type;
        if (main.kind != SymbolKind::Function || main.type != lang::int_type || has_parameters) {
            diagnostics_.error(main.range, messages::bad_main);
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
    void check(ast::Break&, Range range) { demand_loop(range, "break"); }
    void check(ast::Continue&, Range range) { demand_loop(range, "continue"); }
    void check(ast::Goto& jump, Range range) { gotos_.emplace_back(jump.label, range); }
    void check(ast::Write& write, Range) { expressions_.value_as(tree_[write.value], lang::int_type); }

    void check(ast::Read& read, Range range) {
        if (const TypeId type = expressions_.target(tree_[read.target]); tree_.types.is_pointer(type)) {
            diagnostics_.error(range, messages::wrong_type, "a number", context_.describe(type));
        }
    }

    /// The parameters and the outermost block are one scope.
    void check(ast::Function& function, Range) {
        if (function_ != nullptr) {
            diagnostics_.error(tree_[function.heading].range, messages::nested_function);
            return;
        }
        function_ = &declarations_.open_function(function);
        if (function.body) {
            const Stmt& body = tree_[function.body];
            check_items(body.as<ast::Block>()->items);
            check_ending(body);
            check_gotos();
        }
        context_.scopes.close();
        context_.known_undeclared = {};
        function_ = nullptr;
    }

    void check_ending(const Stmt& body) {
        const ast::StmtList items = body.as<ast::Block>()->items;
        const bool ends_in_return = !items.empty() && tree_[items.last].as<ast::Return>() != nullptr;
        if (context_.dialect.demands(Rule::FinalReturn) && function_->type != lang::void_type && !ends_in_return) {
            diagnostics_.error({body.range.end - 1, body.range.end}, messages::no_final_return, context_.dialect.name,
                               context_.name_of(*function_));
        }
    }

    void check_gotos() {
        for (const auto& [label, range] : gotos_) {
            if (!labels_.contains(label)) {
                diagnostics_.error(range, messages::unknown_label, tree_.names[label]);
            }
        }
        gotos_.clear();
        labels_.clear();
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
        ++open_loops_;
        check(tree_[loop.body]);
        --open_loops_;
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

    void demand_loop(Range range, std::string_view keyword) {
        if (open_loops_ == 0) {
            diagnostics_.error(range, messages::outside_loop, keyword);
        }
    }

    void check(ast::Return& exit, Range range) {
        const bool is_void = function_->type == lang::void_type;
        if (exit.value && is_void) {
            expressions_.discarded(tree_[exit.value]);
            context_.show_declaration(
                diagnostics_.error(range, messages::value_from_void, context_.name_of(*function_)), *function_);
        } else if (exit.value) {
            expressions_.value_as(tree_[exit.value], function_->type);
        } else if (!is_void) {
            diagnostics_.error(range, messages::no_value_returned, context_.name_of(*function_),
                               context_.describe(function_->type));
        }
    }

    void check(ast::Labelled& labelled, Range range) {
        const std::string_view name = tree_.names[labelled.label];
        const Range place{range.begin, static_cast<Offset>(range.begin + name.size())};
        if (const auto [first, is_new] = labels_.emplace(labelled.label, place); !is_new) {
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

    const Symbol* function_ = nullptr; ///< whose body is being checked
    int open_loops_ = 0;
    std::unordered_map<lang::NameId, Range> labels_;
    std::vector<std::pair<lang::NameId, Range>> gotos_;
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
