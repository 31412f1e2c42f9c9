// Blocks, declarations, loops and output, in whichever forms the language has.
#include "judge/generate/writer.h"

#include "judge/generate/literals.h"

#include <algorithm>
#include <utility>

namespace quadc::judge::generate {
namespace {

bool may_print(const Expression* expression) {
    return (expression->function != nullptr && expression->function->access == Access::Effects) ||
           std::ranges::any_of(expression->operands, may_print);
}

/// TINY has `repeat` with `until a < b` and `until a = b` alone, so a loop can go on only while `>=`, `<=` or `<>`
/// holds.
Expression* without_strict_order(Program& program, Expression* test) {
    if (test->op != Operator::Less && test->op != Operator::Greater) {
        return test;
    }
    const bool is_less = test->op == Operator::Less;
    Expression* limit = program.make(is_less ? Operator::Subtract : Operator::Add, test->operands[1], 1);
    return program.make(is_less ? Operator::LessOrEqual : Operator::GreaterOrEqual, {test->operands[0], limit});
}

} // namespace

void Writer::add(Statement statement) {
    ++statements_written_;
    if (context.function != nullptr) {
        context.function->cost += context.repeats;
    }
    block_->push_back(std::move(statement));
}

Block Writer::block(const Writing& write) {
    Block inner;
    Block* const outer = std::exchange(block_, &inner);
    const std::vector<Variable*> outer_scope = context.visible;
    ++depth_;
    write();
    --depth_;
    context.visible = outer_scope;
    block_ = outer;
    return inner;
}

void Writer::branch(Expression* condition, const Writing& then, const Writing& otherwise) {
    add({.kind = Kind::If,
         .expression = condition,
         .body = block(then),
         .otherwise = otherwise ? block(otherwise) : Block{},
         .other_spelling = random.chance(50)});
}

Variable* Writer::declare(Variable variable) {
    Variable* added = context.new_variable(std::move(variable));
    context.visible.push_back(added);
    const bool follows_declaration = !block_->empty() && block_->back().kind == Kind::Declare;
    if (follows_declaration && !program.is(Family::MiniDecaf) && random.chance(30)) {
        std::vector<Variable*>& list = block_->back().variables;
        if (list[0]->type == added->type && list[0]->is_const == added->is_const &&
            list[0]->storage == added->storage && list[0]->record == nullptr) {
            list.push_back(added);
            return added;
        }
    }
    add({.kind = Kind::Declare, .variables = {added}});
    return added;
}

Variable* Writer::local(Expression* value, Type type) {
    if (random.chance(85)) {
        return declare({.name = "", .type = type, .initialiser = Initialiser{value}});
    }
    Variable* variable = declare({.name = "", .type = type});
    assign(variable, value);
    return variable;
}

Variable* Writer::pinned_local(Expression* value) {
    return declare({.name = context.fresh_name('n'), .is_pinned = true, .initialiser = Initialiser{value}});
}

bool Writer::can_loop(int trips) const {
    constexpr int most_repeats = 150;
    const bool has_loops = !program.features.excludes({Feature::For, Feature::While, Feature::DoWhile});
    return has_loops && context.repeats * trips <= most_repeats;
}

Kind Writer::loop_kind() {
    if (context.tries(Feature::DoWhile, program.is_tiny() ? 100 : 30)) {
        return Kind::DoWhile;
    }
    return !program.has(Feature::For) || context.tries(Feature::While, 35) ? Kind::While : Kind::For;
}

void Writer::counted_loop(const Counting& counting, const std::function<void(Variable*)>& body) {
    Variable* counter = context.new_variable({.name = context.fresh_name('i'), .is_pinned = true});
    Expression* place = program.place(counter);
    const Statement declaration{.kind = Kind::Declare, .variables = {counter}};
    Block start;
    if (program.is(Family::MiniDecaf) || !program.has(Feature::For)) {
        counter->initialiser = Initialiser{counting.first};
        start.push_back(declaration);
    } else {
        add(declaration);
        start.push_back({Kind::Evaluate, program.make(Operator::Assign, {place, counting.first})});
    }
    const Operator direction = counting.step > 0 ? Operator::Add : Operator::Subtract;
    Expression* next = program.make(direction, place, std::abs(counting.step));
    const Block steps{{Kind::Evaluate, program.make(Operator::Assign, {place, next})}};

    counter->range = counting.range;
    loop(start, program.make(counting.relation, {place, counting.limit}), steps, counting.trips, [&] {
        context.visible.push_back(counter);
        body(counter);
    });
    counter->range.reset();
    if (!program.is(Family::MiniDecaf) && random.chance(30)) {
        counter->is_pinned = false;
        context.visible.push_back(counter); // so that its final value matters
    }
}

void Writer::loop(Block start, Expression* condition, const Block& steps, int trips, const Writing& body) {
    Statement statement{.kind = loop_kind(), .expression = condition};
    const bool is_for = statement.kind == Kind::For;
    const bool steps_in_header = is_for && (steps.size() == 1 || program.has(Feature::CommaSteps)) && random.chance(90);
    const bool tests_in_body = statement.kind != Kind::DoWhile && context.tries(Feature::Break, 10);
    if (is_for && (start.size() == 1 || program.has(Feature::CommaSteps))) {
        statement.start.swap(start);
    }
    block_->insert(block_->end(), start.begin(), start.end());
    if (steps_in_header) {
        statement.steps = steps;
    }
    if (tests_in_body) {
        statement.expression = is_for ? nullptr : program.make(Operator::Less, program.number(0), 1);
    }

    const int outer_repeats = std::exchange(context.repeats, context.repeats * std::max(trips, 1));
    continue_steps_.push_back(steps_in_header ? Block{} : steps);
    statement.body = block([&] {
        if (tests_in_body) {
            branch(
                condition, [] {}, [&] { add({Kind::Break}); });
        }
        body();
        block_->insert(block_->end(), continue_steps_.back().begin(), continue_steps_.back().end());
    });
    continue_steps_.pop_back();
    context.repeats = outer_repeats;

    statement.other_spelling = random.chance(50) || program.is_tiny();
    if (program.is_tiny()) {
        statement.expression = without_strict_order(program, condition);
    }
    if (statement.kind == Kind::DoWhile) {
        branch(condition, [&] { add(statement); });
    } else {
        add(std::move(statement));
    }
}

void Writer::continue_loop() {
    block_->insert(block_->end(), continue_steps_.back().begin(), continue_steps_.back().end());
    add({Kind::Continue});
}

void Writer::for_each_element(Variable* array, const std::function<void(Expression*)>& visit) {
    std::vector<Expression*> indices;
    const Writing descend = [&] {
        if (indices.size() == array->extents.size()) {
            visit(program.place(array, indices));
            return;
        }
        counted_loop(upwards(array->extents[indices.size()]), [&](Variable* counter) {
            indices.push_back(program.place(counter));
            descend();
        });
    };
    descend();
}

bool Writer::can_print() const {
    return access() == Access::Effects && context.repeats <= 24;
}

void Writer::print_formatted(const std::vector<Expression*>& values) {
    // BUAA does not say whether text before the first conversion is written before the arguments are evaluated.
    const bool is_order_open = program.is(Family::Buaa) && std::ranges::any_of(values, may_print);
    std::string format = !is_order_open && random.chance(20) ? any_words(random) : "";
    for (std::size_t index = 0; index < values.size(); ++index) {
        format += index + 1 < values.size() ? "%d " : "%d\n";
    }
    evaluate(program.add({.op = Operator::Printf, .operands = values, .text = format}));
}

void Writer::print(const std::vector<Expression*>& values) {
    const auto is_float = [](const Expression* value) { return value->type == Type::Float; };
    const bool may_format = checksum == nullptr && std::none_of(values.begin(), values.end(), is_float);
    const bool has_library = program.has(Feature::ContestLibrary) || program.has(Feature::StrictTypes);
    if (may_format && context.tries(Feature::Printf, has_library ? 70 : 100)) {
        print_formatted(values);
        return;
    }
    for (Expression* value : values) {
        if (observer != nullptr) {
            evaluate(program.call(observer, {value}));
        } else if (checksum != nullptr) {
            add_to_checksum(value);
        } else if (!has_library) {
            evaluate(program.call(ir::Routine::Write, {value}));
        } else {
            evaluate(program.call(is_float(value) ? ir::Routine::PutFloat : ir::Routine::PutInt, {value}));
            put_character('\n');
        }
    }
}

void Writer::add_to_checksum(Expression* value) {
    using enum Operator;
    if (value->type == Type::Float) { // `%` needs an int, and the assignment converts the value
        value = program.place(local(value));
    }
    Expression* digest = program.make(Add, program.make(Remainder, value, 9973), 9973);
    Expression* mixed = program.make(Add, {program.make(Multiply, checksum, 31), digest});
    assign(checksum, program.make(Remainder, mixed, 65521));
}

void Writer::print_words() {
    if (context.tries(Feature::Char, 50)) {
        Expression* offset = expressions.bounded(13, reading());
        evaluate(program.add(
            {.op = Operator::Printf, .operands = {program.make(Operator::Add, offset, 'm')}, .text = "<%c>\n"}));
    } else if (program.has(Feature::Printf)) {
        evaluate(program.add({.op = Operator::Printf, .text = any_words(random)}));
        evaluate(program.add({.op = Operator::Printf, .text = ".\n"}));
    } else if (program.has(Feature::ContestLibrary)) {
        put_character(static_cast<char>(random.between('A', 'Z')));
        print({any_literal(context, Type::Int)});
    }
}

void Writer::show(Variable* variable) {
    const bool can_be_passed = variable->extents.size() == 1 && !variable->is_const && variable->type != Type::Char;
    if (can_be_passed && checksum == nullptr && context.tries(Feature::ContestLibrary, 70)) {
        const ir::Routine routine = variable->type == Type::Float ? ir::Routine::PutFloatArray : ir::Routine::PutArray;
        evaluate(program.call(routine, {program.number(variable->extents[0]), program.place(variable)}));
        return;
    }
    for_each_element(variable, [&](Expression* element) { print({element}); });
}

} // namespace quadc::judge::generate
