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
using lang::TypeId;

using ExprId = Id<struct ExprTag>;
using StepId = Id<struct StepTag>;
using CalleeId = Id<struct CalleeTag>;
using StmtId = Id<struct StmtTag>;
using DeclaratorId = Id<struct DeclaratorTag>;
using StringId = Id<struct StringTag>;

using ExprList = List<ExprId>;
using StmtList = List<StmtId>;
using DeclaratorList = List<DeclaratorId>;

// Expressions

/// An integer, a character or a float.
struct Literal {
    ir::Operand value;
};

struct String {
    StringId text;
};

struct Variable {
    NameId name;
    SymbolId symbol{};
};

struct Index {
    ExprId array;
    ExprId index;
};

/// The function that a call names. It is kept apart, since every expression takes the room of the largest kind.
struct Callee {
    NameId name;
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

struct Expr {
    Range range;
    std::variant<Literal, String, Variable, Index, Call, Print, Prefix, Chain, Conditional, Assign, Update, Cast,
                 Convert, Braces>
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

enum class Storage : std::uint8_t { Plain, Constant, Static };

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
    TypeId base{};             ///< the type written before the name
    bool omits_length = false; ///< `[]` stands before the sizes
    DeclaratorId next{};
    SymbolId symbol{};
    std::vector<Cell> cells{}; ///< a local array's initialiser, laid flat by analysis, by rising index
};

// Statements

struct Declaration {
    Storage storage;
    DeclaratorList declarators;
};

/// A definition, or without a body a prototype.
struct Function {
    DeclaratorId heading; ///< the name and the result's type
    DeclaratorList parameters;
    StmtId body;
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

struct Stmt {
    Range range;
    std::variant<Declaration, Function, Block, Empty, Evaluate, If, Loop, Break, Continue, Return, Labelled, Goto, Read,
                 Write>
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

    Arena<ExprId, Expr> expressions;
    Arena<StepId, Step> steps;
    Arena<CalleeId, Callee> callees;
    Arena<StmtId, Stmt> statements;
    Arena<DeclaratorId, Declarator> declarators;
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

    /// The last operator of a chain, which is of the same kind as the others.
    lang::Binary operator_of(const Chain& chain) const { return steps[chain.steps.last].op; }
};

} // namespace quadc::ast
