// Appends statements to a random program, and hides what differs between languages: which loops there are, how a
// variable is declared and how a value is printed. Every variable is set before it is visible, and every loop ends.
#pragma once

#include "judge/generate/expressions.h"

namespace quadc::judge::generate {

using Writing = std::function<void()>;

/// `for (i = first; i relation limit; i = i + step)`.
struct Counting {
    Expression* first;
    Operator relation;
    Expression* limit;
    int step;
    int trips;                 ///< at most
    std::pair<int, int> range; ///< of the counter inside the body
};

class Writer {
public:
    explicit Writer(Context& where)
        : context(where), program(where.program), random(where.random), expressions(where),
          block_(&where.program.globals) {}

    Context& context;
    Program& program;
    Random& random;
    ExpressionMaker expressions;
    Expression* checksum = nullptr;  ///< a program without output adds its values to this instead
    Function* observer = nullptr;    ///< the function that adds a value to the checksum, if there is one
    std::vector<std::string> labels; ///< that a goto may jump to

    /// The highest access level for an expression in this function. `reading` is the same without side effects.
    Access access() const { return context.function->access; }
    Access reading() const { return std::min(access(), Access::Reads); }

    int statements_written() const { return statements_written_; }
    int depth() const { return depth_; }
    bool in_loop() const { return !continue_steps_.empty(); }

    void add(Statement statement);
    void evaluate(Expression* expression) { add({Kind::Evaluate, expression}); }
    void assign(Expression* target, Expression* value) { evaluate(program.make(Operator::Assign, {target, value})); }
    void assign(Variable* target, Expression* value) { assign(program.place(target), value); }

    /// `target = target op value`.
    void update(Expression* target, Operator op, Expression* value) {
        assign(target, program.make(op, {target, value}));
    }

    /// What `write` adds, as a block with a scope of its own.
    Block block(const Writing& write);
    void branch(Expression* condition, const Writing& then, const Writing& otherwise = {});

    /// Declares a variable with the initialiser that it has, if any, and makes it visible.
    Variable* declare(Variable variable);
    Variable* local(Expression* value, Type type = Type::Int);

    /// A local variable that only the shape which declares it may change.
    Variable* pinned_local(Expression* value);

    /// Whether the program would still end quickly if it had a loop with that trip count here.
    bool can_loop(int trips) const;
    Counting upwards(int count) {
        return {program.number(0), Operator::Less, program.number(count), 1, count, {0, count - 1}};
    }
    void counted_loop(const Counting& counting, const std::function<void(Variable*)>& body);

    /// Runs `body` and then `steps` while the condition holds, which must be at most `trips` times.
    void loop(Block start, Expression* condition, const Block& steps, int trips, const Writing& body);
    void continue_loop();

    /// Whether `print` may be called here: the function has effects, and this place does not run too often.
    bool can_print() const;
    void print(const std::vector<Expression*>& values);
    void print_words();
    void add_to_checksum(Expression* value);

    /// Prints a scalar, or every element of an array.
    void show(Variable* variable);

    /// Calls `visit` inside loops over all the elements of an array, with the place of the element.
    void for_each_element(Variable* array, const std::function<void(Expression*)>& visit);

private:
    Kind loop_kind();
    void print_formatted(const std::vector<Expression*>& values);
    void put_character(char character) { evaluate(program.call(ir::Routine::PutChar, {program.number(character)})); }

    Block* block_;
    std::vector<Block> continue_steps_; ///< for each loop around this place, what a `continue` must do first
    int statements_written_ = 0;
    int depth_ = 0;
};

} // namespace quadc::judge::generate
