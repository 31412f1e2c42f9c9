// Shapes that loop: what unrolling, scalar evolution, promotion, unswitching and interchange look for.
#include "judge/generate/declarations.h"
#include "judge/generate/literals.h"
#include "judge/generate/shapes.h"

namespace quadc::judge::generate {
namespace {

/// Counts to a limit that is known only at run time. The loop may not run at all.
Counting counting_to_variable(Composer& out, int trips) {
    Expression* limit = out.program.place(out.pinned_local(out.expressions.bounded(trips + 1, out.access())));
    const int step = out.random.one_of({1, 1, 1, 2, 3});
    const bool includes_end = out.random.chance(40);
    if (out.random.chance(30)) {
        const Operator relation = includes_end ? Operator::GreaterOrEqual : Operator::Greater;
        return {limit, relation, out.program.number(0), -step, trips + 1, {0, trips}};
    }
    const Operator relation = includes_end ? Operator::LessOrEqual : Operator::Less;
    return {out.program.number(0), relation, limit, step, trips + 1, {0, includes_end ? trips : trips - 1}};
}

/// Counts up or down by any step, with any test that stops it, and sometimes at the very edge of `int`.
Counting any_counting(Composer& out, int trips) {
    using enum Operator;
    Random& random = out.random;
    if (random.chance(35)) {
        return counting_to_variable(out, trips);
    }
    const int stride = random.one_of({1, 1, 1, 1, 2, 3, 4});
    const int span = (trips - 1) * stride;
    const bool ascends = random.chance(70);
    int low = random.one_of({0, 0, 0, 1, 2, -3});
    if (ascends && random.chance(5)) {
        low = INT32_MAX - span - stride;
    }
    const int step = ascends ? stride : -stride;
    const int first = ascends ? low : low + span;
    const int last = ascends ? low + span : low;
    const Operator relation = ascends ? random.one_of({Less, Less, LessOrEqual, NotEqual})
                                      : random.one_of({Greater, GreaterOrEqual, NotEqual});
    const bool includes_end = relation == LessOrEqual || relation == GreaterOrEqual;
    const int slack = relation == NotEqual ? 0 : random.between(0, stride - 1) * (ascends ? 1 : -1);
    const int limit = includes_end ? last + slack : last + step - slack;
    return {out.program.number(first), relation, out.program.number(limit), step, trips, {low, low + span}};
}

/// A counted loop of at most `most` trips, if there is time for one.
void any_loop(Composer& out, int most, const std::function<void(Variable*)>& body) {
    const int trips = out.random.between(1, most);
    if (out.can_loop(trips)) {
        out.counted_loop(any_counting(out, trips), body);
    }
}

void plain_loop(Composer& out) {
    any_loop(out, 8, [&](Variable*) { out.some_statements(); });
}

void loop_with_continue(Composer& out) {
    any_loop(out, 8, [&](Variable* counter) {
        out.statements(out.random.between(0, 1));
        Expression* test = out.expressions.comparison(out.access());
        out.branch(test, [&] { out.continue_loop(); });
        out.use(out.program.place(counter));
    });
}

/// Sums of the counter, of invariants and of other sums, whose final values have closed forms.
void induction_loop(Composer& out) {
    Program& program = out.program;
    Expression* sum = program.place(out.accumulator());
    Expression* second_sum = program.place(out.local(out.expressions.integer(0, out.reading())));
    Expression* invariant = out.expressions.integer(1, out.reading());
    any_loop(out, 70, [&](Variable* counter) {
        Expression* index = program.place(counter);
        Expression* scaled = program.make(Operator::Multiply, index, any_factor(out.random));
        Expression* square = program.make(Operator::Multiply, {index, index});
        Expression* affine = program.make(Operator::Add, {scaled, invariant});
        Expression* term = out.random.one_of({index, scaled, square, affine, invariant, program.number(3)});
        out.update(sum, out.random.one_of({Operator::Add, Operator::Add, Operator::Subtract}), term);
        if (out.context.tries(Feature::Remainder, 20)) {
            out.assign(sum, program.make(Operator::Remainder, sum, out.random.one_of({7, 1024, 65535, 998244353})));
        }
        if (out.random.chance(40)) {
            out.update(second_sum, Operator::Add, out.random.one_of({sum, index, invariant}));
        }
    });
    out.use(sum);
    out.use(second_sum);
}

/// Variables that trade places in each iteration, so that their phis must be copied in parallel.
void rotating_loop(Composer& out) {
    std::vector<Variable*> ring(out.random.between(2, 4));
    for (Variable*& member : ring) {
        member = out.local(out.expressions.integer(1, out.reading()));
    }
    any_loop(out, 20, [&](Variable*) {
        Expression* saved = out.program.place(out.local(out.program.place(ring.front())));
        for (std::size_t index = 0; index + 1 < ring.size(); ++index) {
            out.assign(ring[index], out.program.place(ring[index + 1]));
        }
        Expression* fibonacci = out.program.make(Operator::Add, {saved, out.program.place(ring.back())});
        out.assign(ring.back(), out.random.chance(70) ? saved : fibonacci);
        out.statements(out.random.between(0, 1));
    });
    for (Variable* member : ring) {
        out.use(out.program.place(member));
    }
}

/// A branch on something that the loop does not change.
void invariant_branch_loop(Composer& out) {
    Variable* mode = out.pinned_local(out.expressions.bounded(3, out.access()));
    any_loop(out, 20, [&](Variable*) {
        const Writing arm = [&] { out.statements(1); };
        out.branch(out.program.make(out.expressions.any_relation(), out.program.place(mode), 0), arm, arm);
    });
}

/// A global or an element that is updated in every iteration, beside code that may reach it by another way.
void memory_accumulator_loop(Composer& out) {
    Variable* home = out.context.pick([&](const Variable& variable) {
        return out.context.can_write(variable) && (variable.storage != Storage::Local || !variable.is_scalar());
    });
    if (home == nullptr) {
        return;
    }
    Expression* place = out.expressions.element(home, Access::Private);
    any_loop(out, 16, [&](Variable*) {
        out.update(place, Operator::Add, out.expressions.value(home->type, 1, out.reading()));
        out.statements(out.random.between(0, 2));
    });
    out.use(place);
}

/// A loop over all or most of each dimension, in any order, whose elements depend on their neighbours.
void array_sweep(Composer& out) {
    Variable* array = out.context.pick(
        [&](const Variable& variable) { return !variable.is_scalar() && out.context.can_write(variable); });
    if (array == nullptr || !out.can_loop(array->elements())) {
        return;
    }
    std::vector<int> loops = array->extents;
    if (out.random.chance(25) && out.can_loop(array->elements() * 3)) {
        loops.push_back(3); // as the inner product of a matrix multiplication
    }
    out.random.shuffle(loops);
    const Writing descend = [&] {
        if (loops.empty()) {
            const auto element = [&] { return out.expressions.element(array, Access::Private); };
            Expression* target = element();
            Expression* source = out.random.chance(50) ? target : element();
            Expression* term = out.expressions.value(array->type, 1, out.reading());
            out.assign(target, out.random.chance(20) ? term : out.program.make(Operator::Add, {source, term}));
            return;
        }
        const int trips = std::max(1, loops.back() - out.random.between(0, 1));
        loops.pop_back();
        out.counted_loop(out.upwards(trips), [&](Variable*) { descend(); });
    };
    descend();
    out.use(out.expressions.element(array, out.reading()));
}

/// An inner loop whose limit is the outer counter.
void triangular_loops(Composer& out) {
    const int side = out.random.between(2, 6);
    if (!out.can_loop(side * side)) {
        return;
    }
    out.counted_loop(out.upwards(side), [&](Variable* row) {
        Counting inner = out.upwards(side);
        (out.random.chance(50) ? inner.first : inner.limit) = out.program.place(row);
        out.counted_loop(inner, [&](Variable*) { out.some_statements(); });
    });
}

/// A loop without a counter: it divides a number until nothing is left, and may step a second variable too.
void digit_loop(Composer& out) {
    constexpr int most_digits = 12;
    if (!out.can_loop(most_digits)) {
        return;
    }
    Program& program = out.program;
    const auto setting = [&](Expression* target, Expression* value) {
        return Statement{Kind::Evaluate, program.make(Operator::Assign, {target, value})};
    };
    Expression* rest = program.place(out.pinned_local(program.number(0)));
    Expression* count = program.place(out.pinned_local(program.number(0)));
    const Block start{setting(rest, out.expressions.integer(1, out.access())), setting(count, program.number(1))};
    const Block steps{setting(rest, program.make(Operator::Divide, rest, out.random.one_of({7, 8, 10, 16}))),
                      setting(count, program.make(Operator::Add, count, 1))};
    Expression* condition = program.make(out.random.one_of({Operator::NotEqual, Operator::Greater}), rest, 0);
    if (out.context.tries(Feature::ShortCircuit, 30)) {
        condition = program.make(Operator::And, {condition, program.make(Operator::Less, count, 5)});
    }
    out.loop(start, condition, steps, most_digits, [&] { out.some_statements(); });
    out.use(count);
}

/// An array that is declared afresh in each iteration, and must not remember the last one.
void redeclaring_loop(Composer& out) {
    if (!out.can_loop(24)) {
        return;
    }
    any_loop(out, 3, [&](Variable*) {
        const int size = out.random.between(3, 12);
        Variable* array = declare_array(out, Storage::Local, {size}, Type::Int);
        Expression* last = out.program.place(array, {out.program.number(size - 1)});
        out.update(last, Operator::Add, out.expressions.integer(1, out.reading()));
        out.use(last);
    });
}

constexpr std::array loop_table{
    Shape{5, {}, true, plain_loop},
    Shape{2, {Feature::Break}, true, loop_with_continue},
    Shape{3, {}, false, induction_loop},
    Shape{2, {}, true, rotating_loop},
    Shape{1, {}, true, invariant_branch_loop},
    Shape{2, {}, true, memory_accumulator_loop},
    Shape{5, {Feature::Arrays}, false, array_sweep},
    Shape{1, {}, true, triangular_loops},
    Shape{1, {}, true, digit_loop},
    Shape{1, {Feature::Arrays}, false, redeclaring_loop},
};

} // namespace

std::span<const Shape> loop_shapes() {
    return loop_table;
}

} // namespace quadc::judge::generate
