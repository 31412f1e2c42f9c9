// What a grammar's actions call. Each function makes one node of the syntax tree and returns its id.
//
// A `Range` named `range` is the place of the whole construct (Bison's @$). Any other is the place of one token, whose
// text the builder reads from the source: tokens carry no values. An action has no effect but on the tree, so a file
// can be parsed again.
//
// The builder offers more than the grammars use. Whatever it can build is checked and compiled for every target.
#pragma once

#include "ast/literals.h"
#include "ast/tree.h"

#include <initializer_list>

namespace quadc::ast {

/// Thrown to stop a parse at once, after its error has been reported.
struct Abandoned {};

class Builder {
public:
    Builder(Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics)
        : tree_(tree), source_(source), literals_{source, dialect, diagnostics}, diagnostics_(diagnostics) {}

    // Lists. The empty one is {}.

    ExprList append(ExprList list, ExprId item) { return tree_.expressions.append(list, item); }
    StmtList append(StmtList list, StmtId item) { return tree_.statements.append(list, item); }
    DeclaratorList append(DeclaratorList list, DeclaratorId item) { return tree_.declarators.append(list, item); }

    /// The same for an array's sizes, each of which is a level of nesting.
    ExprList append_size(ExprList sizes, ExprId size);

    // Expressions

    ExprId integer(Range token);
    ExprId real(Range token);
    ExprId character(Range token);
    ExprId string(Range token);

    /// A number that is not spelled out in the source, such as the value of a keyword `true`.
    ExprId constant(Range range, std::int32_t value);

    ExprId variable(Range name);
    ExprId index(Range range, ExprId array, ExprId index);
    ExprId call(Range range, Range name, ExprList arguments);

    /// Calls a function of grammar/prelude.sy: `build.helper(@$, "power", {$left, $right})`.
    ExprId helper(Range range, std::string_view name, std::initializer_list<ExprId> arguments);

    ExprId parenthesised(Range range, ExprId inner);
    ExprId unary(Range range, lang::Unary op, ExprId operand);
    ExprId binary(ExprId left, lang::Binary op, Range op_token, ExprId right);
    ExprId conditional(Range range, ExprId test, ExprId if_true, ExprId if_false);
    ExprId cast(Range range, TypeId type, ExprId operand);
    ExprId assign(Range range, ExprId target, ExprId value);

    /// `target += value`, with any operator that is not a test. The target is evaluated once.
    ExprId compound_assign(Range range, ExprId target, lang::Binary op, ExprId value);

    /// `target++` for Add and `target--` for Subtract. (`++target` is a compound assignment of the constant 1.)
    ExprId postfix(Range range, ExprId target, lang::Binary op);

    ExprId braces(Range range, ExprList items);

    // Statements. Where a part may be absent, it is {}.

    StmtId empty(Range range);
    StmtId evaluate(Range range, ExprId value);
    StmtId block(Range range, StmtList items);

    /// Statements one after another, in no scope of their own.
    StmtId sequence(Range range, StmtList items);

    StmtId if_else(Range range, ExprId test, StmtId then, StmtId otherwise);
    StmtId while_loop(Range range, ExprId test, StmtId body);
    StmtId for_loop(Range range, StmtId start, ExprId test, StmtId step, StmtId body);
    StmtId do_while(Range range, StmtId body, ExprId test);
    StmtId repeat_until(Range range, StmtId body, ExprId test);
    StmtId break_loop(Range keyword);
    StmtId continue_loop(Range keyword);
    StmtId return_value(Range range, ExprId value);
    StmtId labelled(Range range, Range label, StmtId body);
    StmtId go_to(Range label);
    StmtId print(Range range, Range format, ExprList arguments);
    StmtId read(Range range, ExprId target);
    StmtId write(Range range, ExprId value);

    // Declarations

    TypeId pointer_to(Range range, TypeId target);
    DeclaratorId declarator(Range name, ExprList sizes, ExprId initialiser);
    StmtId declaration(Range range, Storage storage, TypeId type, DeclaratorList declarators);

    /// An empty `name` leaves the parameter unnamed.
    DeclaratorId parameter(TypeId type, Range name, ExprList sizes);

    /// `type name[]`, and then the sizes.
    DeclaratorId array_parameter(TypeId type, Range name, ExprList sizes);

    /// Without a body it is a prototype.
    StmtId function(Range range, TypeId result, Range name, DeclaratorList parameters, StmtId body);

    // The whole program

    void program(StmtList items) { tree_.program = items; }

    /// For a language whose program is one statement: that becomes the body of `main`.
    void main_program(Range range, StmtId body);

    /// Reports nesting past the limit, and throws Abandoned.
    [[noreturn]] void refuse_depth(Range range);

private:
    NameId intern(Range name) { return tree_.names.intern(source_.text(name)); }
    ExprId literal(Range range, TypeId type, ir::Operand value);
    ExprId update(Range range, ExprId target, lang::Binary op, ExprId value, bool gives_old_value);

    template <typename Node>
    ExprId expression(Range range, Node node, std::initializer_list<ExprId> operands = {}, ExprList more = {});
    template <typename Node>
    StmtId statement(Range range, Node node, std::initializer_list<StmtId> parts = {});

    void enclose(Expr& outer, const Expr& inner, bool is_new_level);
    std::uint16_t checked_depth(Range range, int depth);

    Tree& tree_;
    const Source& source_;
    LiteralReader literals_;
    Diagnostics& diagnostics_;
};

} // namespace quadc::ast
