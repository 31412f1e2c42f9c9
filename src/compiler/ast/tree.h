// The abstract syntax tree that all source languages share (Dragon book, section 2.5.1). The builder makes it, and
// semantic analysis then fills in every type and symbol and adds the implicit conversions.
//
// Length is not depth: a chain of operators is a list, and so is a chain of `else if`s. All other nesting is bounded
// by limits::nesting, so a walk may recurse.
#pragma once

#include "ast/arena.h"
#include "lang/operators.h"
#include "lang/symbol.h"
#include "support/source.h"

#include <string>
#include <variant>

namespace quadc::ast {

using lang::NameId;
using lang::SymbolId;

using StepId = Id<struct StepTag>;
using CalleeId = Id<struct CalleeTag>;
using StringId = Id<struct StringTag>;

// Expressions

/// An integer, a character, a float or a Boolean.
struct Literal {
    ir::Operand value;
};

struct String {
    StringId text;
};

struct Variable {
    NameId name;
    SymbolId symbol{};
    bool is_temporary = false;
};

struct Index {
    ExprId array;
    ExprId index;
};

/// `record.name`
struct Member {
    ExprId record;
    NameId name;
    std::uint32_t field = 0; ///< its number in the record, which analysis finds
};

/// The function that a call names. It is kept apart, since every expression takes the room of the largest kind.
struct Callee {
    NameId name;
    Range range;
    bool is_helper = false; ///< the function is one of grammar/prelude.sy, whatever the program calls by that name
    SymbolId symbol{};
};

struct Call {
    CalleeId callee;
    ExprList arguments;
};

/// `printf`, or `putf` once analysis has recognised it.
struct Print {
    ExprId format;
    ExprList arguments;
};

struct Prefix {
    lang::Unary op;
    ExprId operand;
};

/// An operator and its right operand. The left one is the value of all that came before.
struct Step {
    lang::Binary op;
    Range range; ///< of the operator
    ExprId operand;
    StepId next{};
    TypeId left_type{}; ///< to which the left operand is converted first
    TypeId type{};      ///< of the result
};

/// Operators of one precedence, applied from left to right: `a + b - c`.
struct Chain {
    ExprId first;
    List<StepId> steps;
};

struct Conditional {
    ExprId test;
    ExprId if_true;
    ExprId if_false;
};

struct Assign {
    ExprId target;
    ExprId value;
};

/// `target += operand`, or `target++`. The target is evaluated once.
struct Update {
    ExprId target;
    StepId step;
    bool gives_old_value = false;
};

struct Cast {
    TypeId type;
    ExprId operand;
};

/// Added by analysis, where a number changes its type.
struct Convert {
    ExprId operand;
};

/// `{1, 2, {3}}`, which only an initialiser can be.
struct Braces {
    ExprList items;
};

/// Initialises a temporary, and then gives the value of `body`.
struct Let {
    DeclaratorId temporary;
    ExprId body;
};

struct Expr {
    Range range;
    std::variant<Literal, String, Variable, Index, Call, Print, Prefix, Chain, Conditional, Assign, Update, Cast,
                 Convert, Braces, Member, Let>
        node;
    TypeId type{};
    ExprId next{};
    std::uint16_t depth = 0; ///< the levels of nesting within it
    bool is_parenthesised : 1 = false;
    bool assigns : 1 = false; ///< it is an assignment, or has one within it
    bool calls : 1 = false;   ///< likewise, a call

    template <typename Node>
    const Node* as() const {
        return std::get_if<Node>(&node);
    }
};

// Declarations

/// A type that depends on the program's names and constants, so that only analysis can tell which type it is.
struct WrittenType {
    enum class Kind : std::uint8_t { Name, Array, Record, Pointer };

    Kind kind;
    Range range;
    NameId name{};    ///< that is used, or that a `struct` defines
    TypeId element{}; ///< of an array, or what a pointer points to
    ExprId low{};
    ExprId high{};
    StmtList fields{}; ///< declarations
    std::uint16_t depth = 0;
    TypeId resolved{};
};

/// One cell that an initialiser gives a value.
struct Cell {
    std::uint32_t index;
    ExprId value;
};

/// One name in a declaration or a parameter list.
struct Declarator {
    NameId name; ///< no id for a prototype's unnamed parameter
    Range range; ///< of the name
    ExprList sizes{};
    ExprId initialiser{};
    TypeId base{};             ///< the type without the sizes; no id if it is that of the initialiser
    bool omits_length = false; ///< `[]` stands before the sizes
    bool is_reference = false; ///< a parameter that is passed by reference
    DeclaratorId next{};
    SymbolId symbol{};
    std::vector<Cell> cells{}; ///< a local aggregate's list of values, laid flat by analysis, by rising index
};

// Statements

struct Declaration {
    Storage storage;
    DeclaratorList declarators;
    TypeId type{}; ///< as it is written
};

/// A definition, or without a body a prototype.
struct Function {
    DeclaratorId heading; ///< the name and the result's type
    DeclaratorList parameters;
    StmtId body;                  ///< a Block
    bool is_main_program = false; ///< the source does not name it
};

struct Block {
    StmtList items;
    bool is_scope = true; ///< false for statements that are merely in sequence, with no braces
};

struct Empty {};

struct Evaluate {
    ExprId expression;
};

/// An `otherwise` that is an If continues the chain, and walks must follow it with a loop.
struct If {
    ExprId test;
    StmtId then;
    StmtId otherwise{};
};

struct Loop {
    enum class Kind : std::uint8_t { While, For, DoWhile, RepeatUntil };

    Kind kind;
    ExprId test; ///< no id in an endless `for`
    StmtId body;
    StmtId start{};
    StmtId step{};

    bool tests_last() const { return kind == Kind::DoWhile || kind == Kind::RepeatUntil; }
};

/// `for variable := first to last do body`, or with `downto`.
struct CountedLoop {
    ExprId variable;
    ExprId first;
    ExprId last;
    StmtId body;
    bool counts_down;
};

/// One choice of a Switch. The default has no labels. Analysis replaces each label with a Literal.
struct Arm {
    ExprList labels;
    StmtId body;
};

struct Switch {
    ExprId value;
    StmtList arms;
    bool falls_through; ///< as in C, where `break` leaves the statement
};

struct Break {};
struct Continue {};

struct Return {
    ExprId value{};
};

struct Labelled {
    NameId label;
    StmtId statement;
};

struct Goto {
    NameId label;
};

struct Read {
    ExprId target;
};

struct Write {
    ExprId value;
};

/// Reads each target in the way that suits its type.
struct Input {
    ExprList targets;
};

/// Prints each value in the way that suits its type.
struct Output {
    ExprList values;
    bool ends_line;
};

struct Stmt {
    Range range;
    std::variant<Declaration, Function, Block, Empty, Evaluate, If, Loop, Break, Continue, Return, Labelled, Goto, Read,
                 Write, CountedLoop, Switch, Arm, Input, Output>
        node;
    StmtId next{};
    std::uint16_t depth = 0;

    template <typename Node>
    const Node* as() const {
        return std::get_if<Node>(&node);
    }
};

struct Tree {
    StmtList program;
    bool calls_helpers = false; ///< those of grammar/prelude.sy
    bool has_main_program = false;
    int function_count = 0;

    Arena<ExprId, Expr> expressions;
    Arena<StepId, Step> steps;
    Arena<CalleeId, Callee> callees;
    Arena<StmtId, Stmt, first_statement_id> statements;
    Arena<DeclaratorId, Declarator, first_declarator_id> declarators;
    Arena<TypeId, WrittenType, first_written_type_id> written_types;
    Arena<SymbolId, lang::Symbol> symbols;
    IdVector<StringId, std::string> strings; ///< with their escapes decoded
    lang::Names names;
    lang::Types types;

    Expr& operator[](ExprId id) { return expressions[id]; }
    Step& operator[](StepId id) { return steps[id]; }
    Callee& operator[](CalleeId id) { return callees[id]; }
    Stmt& operator[](StmtId id) { return statements[id]; }
    Declarator& operator[](DeclaratorId id) { return declarators[id]; }
    lang::Symbol& operator[](SymbolId id) { return symbols[id]; }
    const Expr& operator[](ExprId id) const { return expressions[id]; }
    const Step& operator[](StepId id) const { return steps[id]; }
    const Callee& operator[](CalleeId id) const { return callees[id]; }
    const Stmt& operator[](StmtId id) const { return statements[id]; }
    const Declarator& operator[](DeclaratorId id) const { return declarators[id]; }
    const lang::Symbol& operator[](SymbolId id) const { return symbols[id]; }

    /// The next link of an `else if` chain, or null.
    const If* else_if(const If& link) const { return link.otherwise ? statements[link.otherwise].as<If>() : nullptr; }

    /// Whether the statement adds a name to the scope that it stands in.
    bool declares(StmtId id) const {
        if (const auto* labelled = statements[id].as<Labelled>()) {
            return declares(labelled->statement);
        }
        if (const auto* block = statements[id].as<Block>(); block != nullptr && !block->is_scope) {
            for (StmtId item = block->items.first; item; item = statements[item].next) {
                if (declares(item)) {
                    return true;
                }
            }
        }
        return statements[id].as<Declaration>() != nullptr || statements[id].as<Function>() != nullptr;
    }

    /// The last operator of a chain, which is of the same kind as the others.
    lang::Binary operator_of(const Chain& chain) const { return steps[chain.steps.last].op; }
};

} // namespace quadc::ast
