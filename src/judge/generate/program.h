// A random program as a tree. One tree serves every language; only the printers know how each is spelled.
#pragma once

#include "ir/library.h"
#include "judge/generate/edition.h"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace quadc::judge::generate {

enum class Type : std::uint8_t { Void, Int, Char, Float };

enum class Operator : std::uint8_t {
    // Arithmetic.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    // Relations.
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    // Those that may leave operands unevaluated.
    And,
    Or,
    Choose,
    // Unary.
    Plus,
    Negate,
    Not,
    Complement,
    AddressOf,
    // The rest.
    Assign,
    Literal,
    Place,       ///< a variable and its indices; with fewer indices than dimensions, an address
    Dereference, ///< a place that is spelled `*(p + i)`
    Call,
    Library,
    Printf,
    Convert,  ///< its operand as a char
    ReadLine, ///< BUAA's `get_string`
};

/// What an expression or a function may read and write. C does not define the order in which operands are evaluated.
/// So either no operand is above `Reads`, or one has `Effects` and all the others are `Private`.
enum class Access : std::uint8_t {
    Private, ///< reads only constants, and local scalars that no call can change
    Reads,   ///< reads anything
    Effects, ///< also writes what others can see, or does input or output
};

struct Variable;
struct Function;

struct Expression {
    Operator op = Operator::Literal;
    Type type = Type::Int;
    std::vector<Expression*> operands{};
    double value = 0;   ///< of a literal; a double holds any int or float exactly
    std::string text{}; ///< a literal's spelling if it is not plain decimal, or printf's format
    Variable* variable = nullptr;
    Function* function = nullptr;
    ir::Routine routine{};
    Type operand_type = Type::Int;    ///< Char if the operands are converted to char first, as under CharArithmetic
    bool has_rounded_upwards = false; ///< a division has had a negative result that was not whole
};

struct Record;

struct Field {
    std::string name;
    const Record* record = nullptr; ///< null for int
    int length = 0;                 ///< if it is an array
};

/// A struct type.
struct Record {
    std::string tag;
    std::vector<Field> fields{};
};

/// One value, or if that is null a braced list.
struct Initialiser {
    Expression* value = nullptr;
    int position = 0; ///< of the element that the value goes to
    std::vector<Initialiser> items{};
    std::optional<std::string> string{}; ///< how to spell a list of characters instead
};

enum class Storage : std::uint8_t { Global, Static, Local };

struct Variable {
    std::string name;
    Type type = Type::Int;
    std::vector<int> extents{}; ///< the dimensions; for a pointer, the least that its target has
    Storage storage = Storage::Local;
    int indirection = 0; ///< 1 for an array parameter or a pointer, 2 for a pointer to a pointer
    bool is_const = false;
    bool is_pinned = false; ///< it controls a loop or a recursion, so nothing else may change or hide it
    bool is_shared = false; ///< its address has been taken
    std::optional<std::pair<int, int>> range{}; ///< of a loop's counter
    std::optional<Initialiser> initialiser{};
    const Variable* size_constant = nullptr; ///< the constant that is printed as the first dimension
    std::size_t index = 0;                   ///< among the program's variables
    const Function* owner = nullptr;         ///< the function that declares it
    bool hides_another = false;              ///< it has the name of an outer variable

    // For structs: see structs.h.
    const Record* record = nullptr;       ///< the type of a struct variable, or of its elements
    std::vector<Variable*> members{};     ///< of a struct variable
    const Variable* whole = nullptr;      ///< the struct variable that this is a member of
    std::vector<std::string> selectors{}; ///< of a member: what is spelled before each index, and after the last

    bool is_scalar() const { return extents.empty(); }

    /// The elements that are left to choose from after `indices` indices.
    int elements(std::size_t indices = 0) const;
};

struct Statement;
using Block = std::vector<Statement>;

enum class Kind : std::uint8_t {
    Empty,
    Declare,
    Evaluate,
    Compound,
    If,
    For,
    While,
    DoWhile,
    Break,
    Continue,
    Return,
    Labelled, ///< a body with a label after it
    Goto,     ///< always to the end of a Labelled that holds it
    Switch,   ///< its body is a list of Cases
    Case,     ///< a label and the statements under it; the default has no expression
};

struct Statement {
    Kind kind = Kind::Empty;
    Expression* expression = nullptr; ///< the value or the condition, if there is one
    Block body{};
    Block otherwise{};
    Block start{}; ///< of a For
    Block steps{};
    std::vector<Variable*> variables{};
    std::string label{};
    bool other_spelling = false; ///< without braces, or in MiniC `repeat` for `do`
};

struct Function {
    std::string name;
    Type result = Type::Int;
    Access access = Access::Effects;
    std::vector<Variable*> parameters{};
    std::vector<Variable*> variables{}; ///< all that live in its frame
    Block body{};
    int deepest = 0; ///< if it is recursive, the most that its first parameter may be
    int cost = 0;    ///< an estimate of the statements that one call runs
    bool has_prototype = false;
};

/// Owns the nodes. Their addresses are stable, and an expression may be used in several places.
struct Program {
    const Edition* edition = nullptr;
    Features features;
    bool has_library = true; ///< otherwise it defines functions in place of the library's
    Block globals{};
    std::deque<Record> records{};
    std::deque<Function> functions{}; ///< `main` is last
    std::deque<Variable> variables{};
    std::deque<Expression> expressions{};

    bool has(Feature feature) const { return features.has(feature); }
    bool is(Family family) const { return edition->family == family; }
    bool is_tiny() const { return is(Family::MiniC) && !has(Feature::While); }

    Expression* add(Expression expression) { return &expressions.emplace_back(std::move(expression)); }

    /// An operator on operands, with the type that C gives it.
    Expression* make(Operator op, std::vector<Expression*> operands);

    /// `left op right`, for a number on the right.
    Expression* make(Operator op, Expression* left, int right) { return make(op, {left, number(right)}); }

    /// No language has negative literals, so those are negations.
    Expression* number(int value);
    Expression* place(Variable* variable, std::vector<Expression*> indices = {});
    Expression* call(Function* function, std::vector<Expression*> arguments);
    Expression* call(ir::Routine routine, std::vector<Expression*> arguments = {});
};

} // namespace quadc::judge::generate
