// Shapes like the hot loops of real programs: matrix products, stencils, searches and sorts. Their sizes are mostly
// unknown until run time. Otherwise full unrolling would remove the loops before the other loop passes saw them.
#include "judge/generate/literals.h"
#include "judge/generate/shapes.h"

namespace quadc::judge::generate {
namespace {

/// A number from `most - 2` to `most`.
Expression* size_up_to(Composer& out, int most) {
    if (out.random.chance(25)) {
        return out.program.number(most);
    }
    Expression* size = out.program.make(Operator::Add, out.expressions.bounded(2, out.access()), most - 1);
    return out.program.place(out.pinned_local(size));
}

/// From `first` up to, but not including, a limit that is at most `most`.
Counting counting_below(Composer& out, int first, Expression* limit, int most) {
    return {out.program.number(first), Operator::Less, limit, 1, most, {first, most - 1}};
}

Expression* shifted(Program& program, Expression* value, int distance) {
    return distance == 0 ? value
                         : program.make(distance > 0 ? Operator::Add : Operator::Subtract, value, std::abs(distance));
}

Variable* writable_row(Composer& out, int least_length) {
    return out.context.pick([&](const Variable& variable) {
        return variable.extents.size() == 1 && variable.type == Type::Int && variable.extents[0] >= least_length &&
               variable.extents[0] <= 64 && out.context.can_write(variable);
    });
}

/// A square of small numbers, as a matrix or laid out flat.
class Square {
public:
    Square(Composer& out, int side) : program_(out.program), side_(side) {
        Expression* state = program_.place(out.local(out.expressions.bounded(50, out.reading())));
        const bool is_flat = !out.context.tries(Feature::Matrices, 70);
        array_ = out.declare({.name = "", .extents = is_flat ? std::vector{side * side} : std::vector{side, side}});
        out.for_each_element(array_, [&](Expression* element) {
            Expression* next = program_.make(Operator::Add, program_.make(Operator::Multiply, state, 7), 3);
            out.assign(state, program_.make(Operator::Remainder, next, 31));
            out.assign(element, state);
        });
    }

    Expression* at(Expression* row, Expression* column) const {
        if (array_->extents.size() == 2) {
            return program_.place(array_, {row, column});
        }
        return program_.place(array_,
                              {program_.make(Operator::Add, {program_.make(Operator::Multiply, row, side_), column})});
    }

    /// Makes the program's result depend on the value and the position of every element.
    void use(Composer& out) const {
        Expression* digest = program_.place(out.local(program_.number(0)));
        out.for_each_element(array_, [&](Expression* element) {
            Expression* mixed = program_.make(Operator::Add, {program_.make(Operator::Multiply, digest, 3), element});
            out.assign(digest, program_.make(Operator::Remainder, mixed, 10007));
        });
        out.use(digest);
    }

private:
    Program& program_;
    int side_;
    Variable* array_ = nullptr;
};

/// Three loops in any order. The product may be written over one of its factors, which forbids most reorderings.
void matrix_product(Composer& out) {
    const int side = out.random.between(4, 5);
    if (!out.can_loop(side * side * side)) {
        return;
    }
    Program& program = out.program;
    const Square left(out, side);
    const Square product = out.random.chance(80) ? Square(out, side) : left;
    const Square& right = out.random.chance(85) ? left : product;
    const Counting counting = counting_below(out, 0, size_up_to(out, side), side);
    out.counted_loop(counting, [&](Variable* outer) {
        out.counted_loop(counting, [&](Variable* middle) {
            std::vector<Expression*> at{program.place(outer), program.place(middle)};
            Expression* sum = out.random.chance(50) ? program.place(out.local(program.number(0))) : nullptr;
            out.counted_loop(counting, [&](Variable* inner) {
                at.push_back(program.place(inner));
                if (sum == nullptr) {
                    out.random.shuffle(at);
                }
                Expression* term = program.make(Operator::Multiply, {left.at(at[0], at[2]), right.at(at[2], at[1])});
                out.update(sum != nullptr ? sum : product.at(at[0], at[1]), Operator::Add, term);
            });
            if (sum != nullptr) {
                out.assign(product.at(at[0], at[1]), sum);
            }
        });
    });
    product.use(out);
}

/// Each element from its neighbours, in place, by rows or by columns: every direction of dependence occurs.
void stencil(Composer& out) {
    const int side = out.random.between(6, 10);
    if (!out.can_loop(side * side)) {
        return;
    }
    Program& program = out.program;
    const Square grid(out, side);
    const Counting counting = counting_below(out, 1, size_up_to(out, side - 1), side - 1);
    out.counted_loop(counting, [&](Variable* outer) {
        out.counted_loop(counting, [&](Variable* inner) {
            std::vector<Expression*> at{program.place(outer), program.place(inner)};
            out.random.shuffle(at);
            Expression* sum = out.random.chance(50) ? at[0] : program.number(1);
            for (int terms = out.random.between(1, 3); terms > 0; --terms) {
                Expression* row = shifted(program, at[0], out.random.between(-1, 1));
                Expression* column = shifted(program, at[1], out.random.between(-1, 1));
                sum = program.make(out.random.one_of({Operator::Add, Operator::Subtract}), {sum, grid.at(row, column)});
            }
            out.assign(grid.at(at[0], at[1]), sum);
        });
    });
    grid.use(out);
}

/// A copy, a fill or a running sum between rows that may be the same, perhaps only where a test holds.
void row_transfer(Composer& out) {
    Variable* target = writable_row(out, 4);
    Variable* source = writable_row(out, 4);
    if (target == nullptr || !out.can_loop(target->extents[0])) {
        return;
    }
    Program& program = out.program;
    const int length = std::min(target->extents[0], source->extents[0]) - 1;
    out.counted_loop(counting_below(out, 0, size_up_to(out, length), length), [&](Variable* counter) {
        Expression* to = program.place(target, {shifted(program, program.place(counter), out.random.between(0, 1))});
        Expression* from = program.place(source, {shifted(program, program.place(counter), out.random.between(0, 1))});
        Expression* value = out.random.one_of({from, from, program.make(Operator::Add, {to, from}), program.number(0)});
        const Writing store = [&] { out.assign(to, value); };
        out.random.chance(70) ? store() : out.branch(program.make(out.expressions.any_relation(), {from, to}), store);
    });
    out.use(out.expressions.element(target, out.reading()));
}

/// A filter or a partition: a second index, which goes up or down, advances only in the iterations where a test holds.
void row_filter(Composer& out) {
    Variable* target = writable_row(out, 4);
    Variable* source = writable_row(out, 4);
    if (target == nullptr || !out.can_loop(target->extents[0])) {
        return;
    }
    Program& program = out.program;
    const int length = std::min(target->extents[0], source->extents[0]);
    const bool ascends = out.random.chance(70);
    Expression* kept = program.place(out.pinned_local(program.number(ascends ? 0 : length - 1)));
    Expression* pivot = program.place(out.local(out.expressions.integer(0, out.reading())));
    out.counted_loop(counting_below(out, 0, size_up_to(out, length), length), [&](Variable* counter) {
        Expression* to = program.place(target, {kept});
        Expression* from = program.place(source, {program.place(counter)});
        Expression* element = program.place(out.local(from));
        Expression* rival = out.random.chance(60) ? to : pivot;
        out.branch(program.make(out.expressions.any_relation(), {element, rival}), [&] {
            if (out.random.chance(50)) {
                out.assign(from, to);
            }
            out.assign(to, element);
            out.assign(kept, shifted(program, kept, ascends ? 1 : -1));
        });
    });
    out.use(kept);
    out.use(out.expressions.element(target, out.reading()));
}

/// `a[i] = max(a[i], x)` and its like, where the old value is stored back. Another store may come between.
void row_relaxation(Composer& out) {
    Variable* row = writable_row(out, 4);
    if (row == nullptr || !out.can_loop(row->extents[0])) {
        return;
    }
    Program& program = out.program;
    const int length = row->extents[0];
    out.counted_loop(counting_below(out, 0, size_up_to(out, length), length), [&](Variable* counter) {
        Expression* element = program.place(row, {program.place(counter)});
        Expression* offer = program.place(out.local(out.expressions.integer(1, out.reading())));
        Expression* best = program.place(out.local(element));
        if (out.random.chance(25)) {
            out.assign(out.expressions.element(writable_row(out, 4), Access::Private), offer);
        }
        out.branch(program.make(out.expressions.any_relation(), {best, offer}), [&] { out.assign(best, offer); });
        out.assign(element, best);
    });
    out.use(out.expressions.element(row, out.reading()));
}

/// A loop with two exits, whose counter is used after it.
void row_search(Composer& out) {
    Variable* row = writable_row(out, 4);
    if (row == nullptr || !out.can_loop(row->extents[0])) {
        return;
    }
    Program& program = out.program;
    const int length = row->extents[0];
    Expression* found = program.place(out.pinned_local(program.number(-1)));
    Expression* sought = out.expressions.integer(0, out.reading());
    out.counted_loop(counting_below(out, 0, size_up_to(out, length), length), [&](Variable* counter) {
        Expression* element = program.place(row, {program.place(counter)});
        out.branch(program.make(out.expressions.any_relation(), {element, sought}), [&] {
            out.assign(found, program.place(counter));
            out.add({Kind::Break});
        });
        out.statements(out.random.between(0, 1));
    });
    out.use(found);
}

/// The inner loop reads an element only because the test before it holds.
void insertion_sort(Composer& out) {
    Variable* row = writable_row(out, 4);
    const int length = row == nullptr ? 0 : std::min(row->extents[0], 8);
    if (row == nullptr || !out.can_loop(length * length / 2)) {
        return;
    }
    Program& program = out.program;
    out.counted_loop(counting_below(out, 1, size_up_to(out, length), length), [&](Variable* counter) {
        Expression* key = program.place(out.pinned_local(program.place(row, {program.place(counter)})));
        Expression* hole = program.place(out.pinned_local(program.place(counter)));
        Expression* before = program.place(row, {shifted(program, hole, -1)});
        Expression* goes_on = program.make(
            Operator::And, {program.make(Operator::Greater, hole, 0), program.make(Operator::Greater, {before, key})});
        const Block steps{{Kind::Evaluate, program.make(Operator::Assign, {hole, shifted(program, hole, -1)})}};
        out.loop({}, goes_on, steps, length / 2, [&] { out.assign(program.place(row, {hole}), before); });
        out.assign(program.place(row, {hole}), key);
    });
    out.use(out.expressions.element(row, out.reading()));
}

/// Halving and doubling in step, which is how a language without shifts takes a number's bits.
void bit_loop(Composer& out) {
    const int bits = out.random.between(3, 30);
    if (!out.can_loop(bits)) {
        return;
    }
    Program& program = out.program;
    Expression* rest = program.place(out.local(out.expressions.integer(1, out.reading())));
    Expression* power = program.place(out.local(program.number(1)));
    Expression* sum = program.place(out.local(program.number(0)));
    out.counted_loop(counting_below(out, 0, size_up_to(out, bits), bits), [&](Variable*) {
        if (out.context.tries(Feature::Remainder, 50)) {
            Expression* bit = program.make(Operator::Remainder, rest, 2);
            const Operator relation = out.expressions.any_relation();
            Expression* test = program.make(relation, bit, out.random.between(0, 1));
            out.branch(test, [&] { out.update(sum, Operator::Add, power); });
        }
        out.update(rest, Operator::Divide, program.number(out.random.one_of({2, 2, 2, 4})));
        out.update(power, Operator::Multiply, program.number(2));
    });
    out.use(program.make(Operator::Add, {rest, sum}));
    out.use(power);
}

/// A step and a divisor that the loop does not change, but that no compiler knows.
void strided_loop(Composer& out) {
    const int limit = out.random.between(5, 40);
    if (!out.can_loop(limit)) {
        return;
    }
    Program& program = out.program;
    Expression* stride = size_up_to(out, out.random.between(3, 5));
    Expression* sum = program.place(out.accumulator());
    Expression* counter = program.place(out.pinned_local(out.expressions.bounded(9, out.reading())));
    Expression* next = program.make(Operator::Add, {counter, stride});
    const Block steps{{Kind::Evaluate, program.make(Operator::Assign, {counter, next})}};
    const Operator relation = out.random.one_of({Operator::Less, Operator::LessOrEqual});
    out.loop({}, program.make(relation, counter, limit), steps, limit, [&] {
        Expression* quotient = program.make(Operator::Divide, {counter, stride});
        Expression* part = program.make(Operator::Divide, counter, any_factor(out.random));
        out.update(sum, Operator::Add, out.random.one_of({counter, quotient, part}));
    });
    out.use(program.make(Operator::Subtract, {sum, counter}));
}

/// A test of the counter that has one result in the first iterations and the other in the rest. Either may be empty.
void split_range_loop(Composer& out) {
    const int trips = out.random.between(4, 24);
    if (!out.can_loop(trips)) {
        return;
    }
    Program& program = out.program;
    Expression* sum = program.place(out.accumulator());
    Expression* turn =
        program.place(out.pinned_local(out.random.chance(80) ? out.expressions.bounded(trips + 2, out.reading())
                                                             : out.expressions.integer(0, out.reading())));
    Expression* size = size_up_to(out, trips);
    const Counting downwards{size, Operator::Greater, program.number(-3), -1, trips + 3, {-2, trips}};
    out.counted_loop(out.random.chance(65) ? counting_below(out, -3, size, trips) : downwards, [&](Variable* counter) {
        std::vector<Expression*> sides{program.place(counter), turn};
        out.random.shuffle(sides);
        const Writing otherwise = [&] { out.statements(1); };
        Expression* test = program.make(out.expressions.any_relation(), sides);
        out.branch(
            test, [&] { out.update(sum, Operator::Add, program.place(counter)); },
            out.random.chance(60) ? otherwise : Writing{});
    });
    out.use(sum);
}

/// Divides many numbers by one unknown divisor, so that an optimiser gains by computing its reciprocal first.
void dividing_loop(Composer& out) {
    const int trips = out.random.between(100, 150);
    if (!out.can_loop(trips)) {
        return;
    }
    Program& program = out.program;
    Expression* divisor = program.place(out.pinned_local(
        out.random.chance(60) ? size_up_to(out, out.random.one_of({3, 4, 9, 641, 65537, 1 << 30, INT32_MAX}))
                              : out.expressions.integer(1, out.reading())));
    Expression* digest = program.place(out.local(program.number(0)));
    const int half = trips / 2;
    out.counted_loop(counting_below(out, -half, size_up_to(out, half), half), [&](Variable* counter) {
        const int factor = out.random.one_of({1, 7, 4096, INT32_MAX / half});
        Expression* dividend = program.make(Operator::Multiply, program.place(counter), factor);
        const Operator op = out.context.tries(Feature::Remainder, 50) ? Operator::Remainder : Operator::Divide;
        out.assign(digest, program.make(Operator::Subtract, {program.make(op, {dividend, divisor}), digest}));
        out.update(digest, Operator::Add, program.make(Operator::Divide, {program.place(counter), divisor}));
    });
    out.use(digest);
}

/// A sum that is reduced in every iteration, whose terms may be negative or pass the modulus.
void modular_sum(Composer& out) {
    const int trips = out.random.between(4, 30);
    if (!out.can_loop(trips)) {
        return;
    }
    Program& program = out.program;
    Expression* modulus = size_up_to(out, out.random.one_of({5, 19, 1024, 65535, 1'000'000'007}));
    Expression* sum = program.place(out.local(out.expressions.integer(0, out.reading())));
    out.counted_loop(counting_below(out, 0, size_up_to(out, trips), trips), [&](Variable*) {
        Expression* total = program.make(Operator::Add, {sum, out.expressions.integer(1, out.reading())});
        out.assign(sum, program.make(Operator::Remainder, {total, modulus}));
    });
    out.use(sum);
}

constexpr std::array kernel_table{
    Shape{1, {}, false, bit_loop},
    Shape{1, {}, false, strided_loop},
    Shape{2, {}, true, split_range_loop},
    Shape{1, {}, false, dividing_loop},
    Shape{1, {Feature::Remainder}, false, modular_sum},
    Shape{1, {Feature::Arrays}, false, matrix_product},
    Shape{1, {Feature::Arrays}, false, stencil},
    Shape{3, {Feature::Arrays}, false, row_transfer},
    Shape{2, {Feature::Arrays}, false, row_filter},
    Shape{2, {Feature::Arrays}, false, row_relaxation},
    Shape{1, {Feature::Arrays, Feature::Break}, true, row_search},
    Shape{1, {Feature::Arrays, Feature::ShortCircuit, Feature::SkippedOperands}, false, insertion_sort},
};

} // namespace

std::span<const Shape> kernel_shapes() {
    return kernel_table;
}

} // namespace quadc::judge::generate
