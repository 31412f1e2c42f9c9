// What a grammar's actions call. Each function makes one node of the syntax tree and returns its id. docs/builder.md
// describes them all.
//
// A `Range` named `range` is the place of the whole construct (Bison's @$). Any other is the place of one token, whose
// text the builder reads from the source: tokens carry no values. An action has no effect but on the tree, so a file
// can be parsed again. No caller writes the last argument, `site`.
//
// The builder offers more than the grammars use. Whatever it can build is checked and compiled for every target, and
// any wrong call throws Misuse. Every grammar is compiled with this header, so it includes little.
#pragma once

#include "ast/call_checker.h"

namespace quadc {
class Diagnostics;
class Source;
} // namespace quadc

namespace quadc::lang {
struct Dialect;
struct NameTag;
} // namespace quadc::lang

namespace quadc::ast {

struct Expr;
struct Function;
struct LiteralReader;
struct WrittenType;

/// Thrown to stop a parse at once, after its error has been reported. A user's parser is compiled with hidden symbols,
/// and libc++ would take a hidden copy of this type for a different type.
struct [[gnu::visibility("default")]] Abandoned{};

class Builder {
public:
    Builder(Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics);

    // Lists. The empty one is {}.

    [[nodiscard]] ExprList append(ExprList list, ExprId item, Site site = here());
    [[nodiscard]] StmtList append(StmtList list, StmtId item, Site site = here());
    [[nodiscard]] DeclaratorList append(DeclaratorList list, DeclaratorId item, Site site = here());
    [[nodiscard]] ExprList concatenate(ExprList front, ExprList back, Site site = here());
    [[nodiscard]] StmtList concatenate(StmtList front, StmtList back, Site site = here());
    [[nodiscard]] DeclaratorList concatenate(DeclaratorList front, DeclaratorList back, Site site = here());

    /// Appends one of an array's sizes, each of which is a level of nesting.
    [[nodiscard]] ExprList append_size(ExprList sizes, ExprId size, Site site = here());

    // Expressions

    [[nodiscard]] ExprId integer(Range token, Site site = here());
    [[nodiscard]] ExprId real(Range token, Site site = here());
    [[nodiscard]] ExprId character(Range token, Site site = here());
    [[nodiscard]] ExprId string(Range token, Site site = here());
    [[nodiscard]] ExprId boolean(Range range, bool value, Site site = here());

    /// An int that is not spelled out in the source.
    [[nodiscard]] ExprId constant(Range range, std::int32_t value, Site site = here());

    [[nodiscard]] ExprId variable(Range name, Site site = here());
    [[nodiscard]] ExprId index(Range range, ExprId array, ExprId index, Site site = here());
    [[nodiscard]] ExprId field(Range range, ExprId record, Range name, Site site = here());
    [[nodiscard]] ExprId call(Range range, Range name, ExprList arguments, Site site = here());

    /// Calls a function of grammar/prelude.sy: `build.helper(@$, "power", {$left, $right})`.
    [[nodiscard]] ExprId helper(Range range, std::string_view name, std::initializer_list<ExprId> arguments,
                                Site site = here());

    [[nodiscard]] ExprId parenthesised(Range range, ExprId inner, Site site = here());
    [[nodiscard]] ExprId unary(Range range, lang::Unary op, ExprId operand, Site site = here());
    [[nodiscard]] ExprId binary(ExprId left, lang::Binary op, Range op_token, ExprId right, Site site = here());
    [[nodiscard]] ExprId conditional(Range range, ExprId test, ExprId if_true, ExprId if_false, Site site = here());
    [[nodiscard]] ExprId cast(Range range, TypeId type, ExprId operand, Site site = here());
    [[nodiscard]] ExprId assign(Range range, ExprId target, ExprId value, Site site = here());
    [[nodiscard]] ExprId braces(Range range, ExprList items, Site site = here());

    /// `target += value`, with any operator that is not a test. The target is evaluated once.
    [[nodiscard]] ExprId compound_assign(Range range, ExprId target, lang::Binary op, ExprId value, Site site = here());

    /// `target++` for Add and `target--` for Subtract. (`++target` is a compound assignment of the constant 1.)
    [[nodiscard]] ExprId postfix(Range range, ExprId target, lang::Binary op, Site site = here());

    // Temporaries. `with` evaluates the temporary's value and then the body, in which `use` may stand many times.

    [[nodiscard]] Temporary temporary(ExprId value, Site site = here());
    [[nodiscard]] ExprId use(Range range, Temporary temporary, Site site = here());
    [[nodiscard]] ExprId with(Range range, Temporary temporary, ExprId body, Site site = here());
    [[nodiscard]] StmtId with(Range range, Temporary temporary, StmtId body, Site site = here());

    // Statements. Where a part may be absent, it is {}.

    [[nodiscard]] StmtId empty(Range range, Site site = here());
    [[nodiscard]] StmtId evaluate(Range range, ExprId value, Site site = here());
    [[nodiscard]] StmtId block(Range range, StmtList items, Site site = here());

    /// Statements one after another, in no scope of their own.
    [[nodiscard]] StmtId sequence(Range range, StmtList items, Site site = here());

    [[nodiscard]] StmtId if_else(Range range, ExprId test, StmtId then, StmtId otherwise, Site site = here());
    [[nodiscard]] StmtId while_loop(Range range, ExprId test, StmtId body, Site site = here());
    [[nodiscard]] StmtId for_loop(Range range, StmtId start, ExprId test, StmtId step, StmtId body, Site site = here());
    [[nodiscard]] StmtId do_while(Range range, StmtId body, ExprId test, Site site = here());
    [[nodiscard]] StmtId repeat_until(Range range, StmtId body, ExprId test, Site site = here());

    /// Pascal's `for`. The direction is Add for `to`, and Subtract for `downto`.
    [[nodiscard]] StmtId counted_loop(Range range, ExprId variable, ExprId first, lang::Binary direction, ExprId last,
                                      StmtId body, Site site = here());

    /// C's `switch`: an arm falls through to the next, and `break` leaves the statement.
    [[nodiscard]] StmtId switch_statement(Range range, ExprId value, StmtList arms, Site site = here());

    /// Pascal's `case`: only one arm runs, and `break` belongs to the enclosing loop.
    [[nodiscard]] StmtId case_statement(Range range, ExprId value, StmtList arms, Site site = here());

    [[nodiscard]] StmtId arm(Range range, ExprList labels, StmtId body, Site site = here());
    [[nodiscard]] StmtId default_arm(Range range, StmtId body, Site site = here());
    [[nodiscard]] StmtId break_loop(Range keyword, Site site = here());
    [[nodiscard]] StmtId continue_loop(Range keyword, Site site = here());
    [[nodiscard]] StmtId return_value(Range range, ExprId value, Site site = here());
    [[nodiscard]] StmtId labelled(Range range, Range label, StmtId body, Site site = here());
    [[nodiscard]] StmtId go_to(Range label, Site site = here());

    // Input and output: C's `printf`, then one integer on a line, and then values of any printable type.

    [[nodiscard]] StmtId print(Range range, Range format, ExprList arguments, Site site = here());
    [[nodiscard]] StmtId read(Range range, ExprId target, Site site = here());
    [[nodiscard]] StmtId write(Range range, ExprId value, Site site = here());
    [[nodiscard]] StmtId input(Range range, ExprList targets, Site site = here());
    [[nodiscard]] StmtId output(Range range, ExprList values, Site site = here());
    [[nodiscard]] StmtId output_line(Range range, ExprList values, Site site = here());

    // Types. The basic ones are in lang/basic_types.h. The fields of a record are a list of declarations.

    [[nodiscard]] TypeId pointer_to(Range range, TypeId target, Site site = here());
    [[nodiscard]] TypeId array_type(Range range, ExprId low, ExprId high, TypeId element, Site site = here());
    [[nodiscard]] TypeId record_type(Range range, StmtList fields, Site site = here());
    [[nodiscard]] TypeId named_type(Range name, Site site = here());

    /// C's `struct tag { fields }`, which also declares the tag.
    [[nodiscard]] TypeId struct_type(Range range, Range tag, StmtList fields, Site site = here());

    /// C's `struct tag`. A tag does not clash with any other name.
    [[nodiscard]] TypeId named_struct(Range tag, Site site = here());

    // Declarations

    [[nodiscard]] DeclaratorId declarator(Range name, ExprList sizes, ExprId initialiser, Site site = here());
    [[nodiscard]] StmtId declaration(Range range, Storage storage, TypeId type, DeclaratorList declarators,
                                     Site site = here());
    [[nodiscard]] StmtId type_definition(Range range, Range name, TypeId type, Site site = here());

    /// Each name takes the type of its initialiser, as in `const limit = 10`.
    [[nodiscard]] StmtId inferred_declaration(Range range, Storage storage, DeclaratorList declarators,
                                              Site site = here());

    // Functions. An empty `name` leaves a parameter unnamed.

    [[nodiscard]] DeclaratorId parameter(TypeId type, Range name, ExprList sizes, Site site = here());
    [[nodiscard]] DeclaratorId reference_parameter(TypeId type, Range name, ExprList sizes, Site site = here());

    /// `type name[]`, and then the sizes.
    [[nodiscard]] DeclaratorId array_parameter(TypeId type, Range name, ExprList sizes, Site site = here());

    /// `a, b: type`, from a list of declarators.
    [[nodiscard]] DeclaratorList parameters(DeclaratorList names, TypeId type, Site site = here());

    /// `var a, b: type`.
    [[nodiscard]] DeclaratorList reference_parameters(DeclaratorList names, TypeId type, Site site = here());

    /// A procedure has the result void_type. Without a body it is a prototype, or forward declaration. A function may
    /// be an item of a block, and may then use the variables of the functions around it.
    [[nodiscard]] StmtId function(Range range, TypeId result, Range name, DeclaratorList parameters, StmtId body,
                                  Site site = here());

    // The whole program. A grammar calls one of these, once.

    void program(StmtList items, Site site = here());

    /// For a language whose program is one statement: that becomes the body of `main`.
    void main_program(Range range, StmtId body, Site site = here());

    /// The same, after global declarations and functions.
    void main_program(Range range, StmtList declarations, StmtId body, Site site = here());

    // An action's own diagnostics. After an error the parse goes on, but no code is generated.

    void error(Range range, std::string_view text, Site site = here());
    void warning(Range range, std::string_view text, Site site = here());

    /// The text of the source at that place.
    [[nodiscard]] std::string_view text(Range range, Site site = here());

    /// Says that a node, a list or a type is left out of the program on purpose.
    template <typename Value>
    void discard(Value value, Site site = here()) {
        calls_.begin(site, {{"value", value, may_be_absent}});
    }

    // For the code that runs a parser

    /// Reports nesting past the limit, and throws Abandoned.
    [[noreturn]] void refuse_depth(Range range);

    /// After a parse without syntax errors: checks that there is a program, and that it holds all that was built.
    void finish() const;

private:
    using Name = Id<lang::NameTag>;

    static constexpr auto may_be_absent = Argument::Presence::Optional;
    static constexpr auto not_empty = Argument::Presence::Required;

    // builder.cpp
    std::string_view lexeme(Range token, const char* argument) const;
    Name intern(Range name, const char* argument);
    void enclose(Expr& outer, const Expr& inner, bool is_new_level);
    std::uint16_t checked_depth(Range range, int depth);

    // builder_nodes.h
    template <typename Node>
    ExprId expression(Range range, Node node, std::initializer_list<ExprId> operands = {}, ExprList more = {});
    template <typename Node>
    StmtId statement(Range range, Node node, std::initializer_list<StmtId> parts = {});

    // build_expressions.cpp
    void demand_temporary(Temporary temporary) const;
    LiteralReader literals() const;
    void demand_quoted(Range token, const char* argument) const;
    ExprId literal(Range range, TypeId type, ir::Operand value);
    ExprId string_literal(Range token, const char* argument);
    ExprId update(Range range, ExprId target, lang::Binary op, ExprId value, bool gives_old_value);

    // build_statements.cpp
    int depth_of_part(StmtId part) const;
    StmtId block_of(Range range, StmtList items, bool is_scope);
    StmtId selection(Range range, ExprId value, StmtList arms, bool falls_through);

    // build_declarations.cpp
    Name intern_if_present(Range name);
    Name intern_tag(Range tag);
    int depth_of(TypeId type) const;
    TypeId written(WrittenType type);
    StmtList flattened(StmtList items);
    DeclaratorList with_type(DeclaratorList names, TypeId type, bool is_reference);
    StmtId declaration_of(Range range, Storage storage, TypeId type, DeclaratorList declarators);
    StmtId function_of(Range range, Function function);
    void set_program(StmtList items, const char* argument);
    void main_program_of(Range range, StmtList declarations, StmtId body);

    Tree& tree_;
    const Source& source_;
    const lang::Dialect& dialect_;
    Diagnostics& diagnostics_;
    CallChecker calls_;
    int temporary_count_ = 0;
    bool has_program_ = false;
};

} // namespace quadc::ast
