// Shapes without control flow: assignments, declarations, calls, input, output, and code that only seems redundant.
#include "judge/generate/declarations.h"
#include "judge/generate/literals.h"
#include "judge/generate/shapes.h"
#include "judge/generate/structs.h"
#include "support/lists.h"

namespace quadc::judge::generate {
namespace {

void assignment(Composer& out) {
    Variable* target = out.context.pick([&](const Variable& variable) { return out.context.can_write(variable); });
    if (target == nullptr) {
        declare_scalar(out, Storage::Local);
    } else if (out.random.chance(45)) { // the new value depends on the old one
        const Operator op = out.random.one_of({Operator::Add, Operator::Add, Operator::Subtract});
        Expression* place = out.expressions.element(target, out.reading());
        out.update(place, op, out.expressions.value(target->type, 2, out.reading()));
    } else {
        const std::vector<Access> shares = out.expressions.share(out.access(), 2);
        Expression* place = out.expressions.element(target, shares[0]);
        out.assign(place, out.expressions.value(target->type, out.random.between(1, 3), shares[1]));
    }
}

Storage local_storage(Composer& out) {
    return out.access() == Access::Effects && out.context.tries(Feature::Static, 25) ? Storage::Static : Storage::Local;
}

void scalar_declaration(Composer& out) {
    declare_scalar(out, local_storage(out));
}

void array_declaration(Composer& out) {
    if (!out.can_loop(16)) {
        return;
    }
    const Storage storage = local_storage(out);
    const Type type = out.context.any_type();
    const bool is_const = storage == Storage::Local && out.context.tries(Feature::Const, 15);
    Variable* array = declare_array(out, storage, any_extents(out.context), type, is_const);
    out.use(out.expressions.element(array, out.reading()));
}

void struct_declaration(Composer& out) {
    if (out.can_loop(24)) {
        declare_struct(out, out.program.records[out.random.below(out.program.records.size())]);
    }
}

/// A frame too large for the offsets that fit in an instruction.
void large_array(Composer& out) {
    if (out.context.function->name == "main" && out.context.repeats == 1 && out.random.chance(40)) {
        declare_array(out, Storage::Local, {out.random.between(520, 700)}, Type::Int);
    }
}

void output(Composer& out) {
    if (!out.can_print()) {
        return;
    }
    const auto any_value = [&](Access access) { return out.expressions.value(out.context.any_type(), 1, access); };
    out.print(transformed(out.expressions.share(Access::Effects, out.random.between(1, 3)), any_value));
}

void constant_output(Composer& out) {
    if (out.can_print()) {
        out.print_words();
    }
}

void input(Composer& out) {
    using enum ir::Routine;
    const Type type = out.context.any_type();
    Variable* target = out.writable(type);
    if (!out.can_print() || target == nullptr) {
        return;
    }
    Variable* array = type == Type::Char ? nullptr : out.writable(type, 1);
    if (array != nullptr && out.context.tries(Feature::ContestLibrary, 20)) {
        out.assign(target, out.program.call(type == Type::Int ? GetArray : GetFloatArray, {out.program.place(array)}));
    } else if (type == Type::Char || out.context.tries(Feature::ContestLibrary, 15)) {
        out.assign(target, out.program.call(GetChar));
        if (out.program.is(Family::Buaa)) { // the newline too, so that the next number has a line to itself
            out.use(out.program.place(target));
            out.assign(target, out.program.call(GetChar));
        }
    } else {
        out.assign(target, out.program.call(type == Type::Int ? GetInt : GetFloat));
    }
}

/// A line of text that is read or given, and then printed. No other shape sees its array, whose end has no value.
void text_input_and_output(Composer& out) {
    if (!out.can_print()) {
        return;
    }
    Program& program = out.program;
    constexpr int room = 16;
    const bool reads = out.context.tries(Feature::Input, 50);
    Variable text{.name = "", .type = Type::Char, .extents = {room}};
    if (!reads) {
        text.initialiser = Initialiser{.string = any_words(out.random)};
        for (const char character : *text.initialiser->string) {
            text.initialiser->items.push_back(
                {program.number(character), static_cast<int>(text.initialiser->items.size())});
        }
    }
    Expression* array = program.place(out.declare(std::move(text)));
    out.context.visible.pop_back();
    if (reads) {
        out.evaluate(
            program.add({.op = Operator::ReadLine, .operands = {array, program.number(out.random.between(1, room))}}));
    }
    if (out.random.chance(50)) {
        out.evaluate(program.call(ir::Routine::PutString, {array}));
    }
    out.evaluate(program.add({.op = Operator::Printf, .operands = {array}, .text = "<%s>\n"}));
}

void call_statement(Composer& out) {
    if (out.context.callable.empty()) {
        return;
    }
    Function* callee = out.random.one_of(out.context.callable);
    if (callee->access <= out.access() && out.context.can_afford(*callee)) {
        if (Expression* call = out.expressions.call(callee, 2, out.access())) {
            out.evaluate(call);
        }
    }
}

void useless_statement(Composer& out) {
    if (out.program.is(Family::MiniC) || (!out.program.is(Family::Cmm) && out.random.chance(50))) {
        out.add({Kind::Empty});
    } else {
        out.evaluate(out.program.make(Operator::Add, out.program.place(out.accumulator()), 1));
    }
}

/// One expression twice, with something between that may or may not change its value.
void repeated_expression(Composer& out) {
    Expression* common = out.expressions.integer(2, out.reading());
    Variable* first = out.local(common);
    out.random.chance(70) ? assignment(out) : call_statement(out);
    out.use(out.program.make(Operator::Subtract,
                             {common, out.program.make(Operator::Divide, out.program.place(first), 3)}));
}

/// A load or store, a store through what may be another name for the same memory, and the load again.
void aliased_store(Composer& out) {
    const auto is_row = [&](const Variable& variable) {
        return variable.extents.size() == 1 && variable.type == Type::Int && out.context.can_write(variable);
    };
    Variable* read =
        out.context.pick([&](const Variable& variable) { return is_row(variable) && variable.indirection > 0; });
    read = read != nullptr ? read : out.context.pick(is_row);
    Variable* written = out.context.pick(is_row);
    if (read == nullptr) {
        return;
    }
    Expression* index = out.program.number(out.random.between(0, std::min(read->extents[0], written->extents[0]) - 1));
    Expression* element = out.program.place(read, {index});
    if (out.random.chance(60)) {
        out.local(element);
    } else {
        out.assign(element, out.expressions.integer(1, out.reading()));
    }
    out.assign(out.program.place(written, {index}), out.expressions.integer(1, out.reading()));
    out.use(element);
}

/// More values alive across a call than any target has registers.
void many_live_values(Composer& out) {
    if (out.depth() > 2) {
        return;
    }
    const Type type = out.context.tries(Feature::Float, 40) ? Type::Float : Type::Int;
    std::vector<Variable*> values(out.random.between(6, out.random.chance(30) ? 36 : 14));
    for (Variable*& value : values) {
        value = out.local(out.expressions.value(type, 1, out.reading()), type);
    }
    call_statement(out);
    out.some_statements();
    Expression* sum = out.program.number(1);
    for (Variable* value : values) {
        sum = out.program.make(out.random.one_of({Operator::Add, Operator::Subtract}), {sum, out.program.place(value)});
    }
    out.use(sum);
}

/// Constants scattered through a chain, as in `x + 1 - y + 2` and `x * 3 * 5 / 15`.
void chain_of_constants(Composer& out) {
    using enum Operator;
    const bool is_sum = out.random.chance(50);
    Expression* chain = out.expressions.integer(0, out.reading());
    for (int links = out.random.between(2, 5); links > 0; --links) {
        const Operator op = is_sum ? out.random.one_of({Add, Subtract}) : out.random.one_of({Multiply, Divide, Add});
        Expression* operand = op != Divide && out.random.chance(40) ? out.expressions.integer(0, out.reading())
                                                                    : out.program.number(any_factor(out.random));
        chain = out.program.make(op, {chain, operand});
    }
    out.use(chain);
}

/// A quotient and a remainder of one pair, for both signs of the dividend.
void division_pair(Composer& out) {
    Expression* dividend = out.program.place(out.accumulator());
    if (out.random.chance(50)) {
        dividend = out.program.make(Operator::Negate, {dividend});
    }
    const int divisor = any_factor(out.random);
    out.use(out.program.make(Operator::Divide, dividend, divisor));
    out.use(out.program.make(Operator::Remainder, dividend, divisor));
}

void chained_assignment(Composer& out) {
    Expression* value = out.expressions.integer(1, out.reading());
    Variable* inner = out.accumulator();
    Expression* stored = out.program.make(Operator::Assign, {out.program.place(inner), value});
    out.local(out.random.chance(50) ? stored : out.program.make(Operator::Add, stored, 1));
}

void pointer_declaration(Composer& out) {
    Variable pointer{
        .name = out.context.fresh_name('p'), .extents = {out.random.one_of({1, 1, 2, 4})}, .indirection = 1};
    Expression* target = out.expressions.reference(pointer, true);
    Expression* other_target = out.expressions.reference(pointer, true);
    if (target == nullptr) {
        return;
    }
    if (out.random.chance(40)) {
        target = out.program.make(Operator::Choose, {out.expressions.comparison(out.reading()), target, other_target});
    }
    pointer.initialiser = Initialiser{target};
    Variable* declared = out.declare(pointer);
    if (out.random.chance(30)) {
        pointer.name = out.context.fresh_name('p');
        pointer.indirection = 2;
        pointer.initialiser = Initialiser{out.program.make(Operator::AddressOf, {out.program.place(declared)})};
        out.declare(pointer);
    }
}

constexpr std::array straight_table{
    Shape{30, {}, false, assignment},
    Shape{8, {}, false, scalar_declaration},
    Shape{4, {Feature::Arrays}, false, array_declaration},
    Shape{1, {Feature::Arrays}, false, large_array},
    Shape{8, {}, false, output},
    Shape{2, {Feature::Output}, false, constant_output},
    Shape{3, {Feature::Input}, false, input},
    Shape{6, {Feature::Functions}, false, call_statement},
    Shape{1, {Feature::Blocks}, false, useless_statement},
    Shape{3, {}, false, repeated_expression},
    Shape{4, {Feature::Arrays}, false, aliased_store},
    Shape{1, {}, true, many_live_values},
    Shape{3, {}, false, chain_of_constants},
    Shape{3, {Feature::Remainder}, false, division_pair},
    Shape{2, {Feature::AssignmentValues}, false, chained_assignment},
    Shape{6, {Feature::Pointers}, false, pointer_declaration},
    Shape{2, {Feature::Structs}, false, struct_declaration},
    Shape{2, {Feature::StrictTypes, Feature::Char, Feature::Arrays}, false, text_input_and_output},
};

} // namespace

std::span<const Shape> straight_shapes() {
    return straight_table;
}

} // namespace quadc::judge::generate
