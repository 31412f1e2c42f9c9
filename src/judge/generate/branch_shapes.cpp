// Shapes that branch: conditionals, early exits and inner scopes, and what jump threading and if-conversion look for.
#include "judge/generate/literals.h"
#include "judge/generate/shapes.h"

namespace quadc::judge::generate {
namespace {

void conditional(Composer& out) {
    const Writing arm = [&] { out.some_statements(); };
    Expression* condition = out.expressions.condition(out.access());
    out.branch(condition, arm, out.random.chance(50) ? arm : Writing{});
}

/// `if (x == 0) ... else if (x == 1) ...`
void case_chain(Composer& out) {
    const int cases = out.random.between(2, 4);
    Variable* selector = out.pinned_local(out.expressions.bounded(cases + 1, out.access()));
    int next_case = out.random.between(-1, 0);
    const Writing write_case = [&] {
        const Operator relation = out.random.chance(70) ? Operator::Equal : Operator::LessOrEqual;
        Expression* test = out.program.make(relation, out.program.place(selector), next_case++);
        const Writing arm = [&] { out.statements(1); };
        out.branch(test, arm, next_case < cases ? write_case : arm);
    };
    write_case();
}

/// A `switch` with labels in any order, some of which fall through.
void switch_statement(Composer& out) {
    Program& program = out.program;
    Random& random = out.random;
    const int cases = random.between(0, 6);
    const bool is_on_char = out.context.tries(Feature::Char, 35);
    const int step = is_on_char ? 1 : random.one_of({1, 1, 1, 3, 1000});
    const int middle = is_on_char ? 'm' : 3 * step + random.one_of({0, 0, 1, 40'000});
    Expression* selector = program.make(Operator::Multiply, out.expressions.bounded(5, out.access()), step);
    selector = program.make(Operator::Add, selector, middle);
    if (is_on_char) {
        selector = program.add({.op = Operator::Convert, .type = Type::Char, .operands = {selector}});
    }
    std::vector<Expression*> labels(random.chance(70) ? 1 : 0, nullptr);
    for (int value = middle - cases / 2 * step; std::ssize(labels) < cases; value += step) {
        labels.push_back(is_on_char ? plain_character(out.context, static_cast<char>(value)) : program.number(value));
    }
    random.shuffle(labels);
    Block arms;
    for (Expression* label : labels) {
        arms.push_back({.kind = Kind::Case, .expression = label, .body = out.block([&] {
                            out.statements(random.between(0, 2));
                            if (random.chance(65)) {
                                out.add({Kind::Break});
                            }
                        })});
    }
    out.add({.kind = Kind::Switch, .expression = selector, .body = std::move(arms)});
}

/// Two `if`s without braces and one `else`, which belongs to the inner one.
void dangling_else(Composer& out) {
    Variable* target = out.accumulator();
    const auto arm = [&] {
        Expression* value = out.expressions.integer(1, out.reading());
        return Block{{Kind::Evaluate, out.program.make(Operator::Assign, {out.program.place(target), value})}};
    };
    const Statement inner{.kind = Kind::If,
                          .expression = out.expressions.condition(out.access()),
                          .body = arm(),
                          .otherwise = arm(),
                          .other_spelling = true};
    if (out.random.chance(40)) {
        out.add(inner);
    } else {
        out.add({.kind = Kind::If,
                 .expression = out.expressions.comparison(out.access()),
                 .body = {inner},
                 .other_spelling = true});
    }
    out.use(out.program.place(target));
}

/// A minimum, a maximum or a choice between two cheap values.
void selection(Composer& out) {
    Variable* target = out.accumulator();
    Expression* other = out.expressions.integer(1, out.reading());
    Expression* test = out.program.make(out.expressions.any_relation(), {out.program.place(target), other});
    const Writing otherwise = [&] { out.assign(target, out.expressions.integer(1, out.reading())); };
    out.branch(
        test, [&] { out.assign(target, other); }, out.random.chance(40) ? otherwise : Writing{});
}

/// A flag that one branch sets and a later one tests.
void flag_and_test(Composer& out) {
    Variable* flag = out.pinned_local(out.program.number(0));
    out.branch(out.expressions.condition(out.access()), [&] {
        out.statements(out.random.between(0, 1));
        out.assign(flag, out.program.number(out.random.between(1, 2)));
    });
    out.statements(out.random.between(0, 1));
    const Operator relation = out.expressions.any_relation();
    const Writing arm = [&] { out.statements(1); };
    out.branch(out.program.make(relation, out.program.place(flag), out.random.between(0, 1)), arm, arm);
}

/// Tests of one variable against nearby numbers, where the first may or may not settle the second.
void related_tests(Composer& out) {
    Expression* subject = out.program.place(out.local(out.expressions.bounded(8, out.access())));
    const int centre = out.random.between(-2, 3);
    const auto test = [&] {
        const Operator relation = out.expressions.any_relation();
        return out.program.make(relation, subject, centre + out.random.between(-1, 1));
    };
    const Writing inner = [&] {
        out.branch(
            test(), [&] { out.use(out.program.make(Operator::Divide, subject, 2)); }, [&] { out.statements(1); });
    };
    Expression* outer = test();
    out.branch(outer, inner, out.random.chance(50) ? inner : Writing{});
}

/// A division that is safe only because of the test before it, so that it must not be hoisted.
void guarded_division(Composer& out) {
    Expression* divisor = out.program.place(out.local(out.expressions.bounded(3, out.access())));
    Expression* quotient = out.program.make(Operator::Divide, {out.expressions.integer(0, out.reading()), divisor});
    Expression* guard = out.program.make(Operator::NotEqual, divisor, 0);
    if (out.program.has(Feature::SkippedOperands) && out.context.tries(Feature::ShortCircuit, 50)) {
        guard = out.program.make(Operator::And, {guard, out.program.make(Operator::Greater, quotient, 1)});
    }
    out.branch(guard, [&] { out.use(quotient); });
}

/// A call with effects on the right of `&&` or `||`.
void skipped_call(Composer& out) {
    for (Function* callee : out.context.callable) {
        const bool fits = callee->access == Access::Effects && callee->result != Type::Void;
        if (fits && out.access() == Access::Effects && out.context.can_afford(*callee) && out.random.chance(60)) {
            Expression* first = out.expressions.comparison(Access::Effects);
            if (Expression* call = out.expressions.call(callee, 1, Access::Effects)) {
                const Operator op = out.random.one_of({Operator::And, Operator::And, Operator::Or});
                out.branch(out.program.make(op, {first, call}), [&] { out.statements(1); });
            }
            return;
        }
    }
}

void loop_exit(Composer& out) {
    if (out.in_loop()) {
        out.branch(out.expressions.condition(out.access()), [&] {
            out.statements(out.random.between(0, 1));
            out.random.chance(60) ? out.continue_loop() : out.add({Kind::Break});
        });
    }
}

void early_return(Composer& out) {
    const Function& function = *out.context.function;
    if (function.name != "main") {
        out.branch(out.expressions.comparison(out.access()), [&] {
            const bool has_value = function.result != Type::Void;
            out.add({Kind::Return, has_value ? out.expressions.value(function.result, 1, out.access()) : nullptr});
        });
    }
}

/// A block that uses a name, declares it again and uses that; afterwards the outer variable must be intact.
void shadowing_block(Composer& out) {
    Variable* outer = out.context.pick([&](const Variable& variable) {
        return !variable.is_pinned && variable.whole == nullptr && out.context.can_read(variable, out.reading());
    });
    if (outer == nullptr) {
        return;
    }
    out.add({.kind = Kind::Compound, .body = out.block([&] {
                 out.statements(out.random.between(0, 1));
                 std::erase(out.context.visible, outer); // already in its own initialiser, the name is the new one
                 const Type type = out.context.any_type();
                 const Initialiser value{out.expressions.value(type, 1, out.access())};
                 Variable* inner =
                     out.declare({.name = outer->name, .type = type, .initialiser = value, .hides_another = true});
                 out.some_statements();
                 out.use(out.program.place(inner));
             })});
    out.use(out.expressions.element(outer, out.reading()));
}

void labelled_region(Composer& out) {
    out.labels.push_back(out.context.fresh_name('L'));
    Block body = out.block([&] { out.statements(out.random.between(3, 8)); });
    out.add({.kind = Kind::Labelled, .body = std::move(body), .label = out.labels.back()});
    out.labels.pop_back();
}

void jump_to_label(Composer& out) {
    if (!out.labels.empty()) {
        out.branch(out.expressions.comparison(out.access()),
                   [&] { out.add({.kind = Kind::Goto, .label = out.random.one_of(out.labels)}); });
    }
}

constexpr Features braced_branches{Feature::Branches, Feature::Blocks};

constexpr std::array branch_table{
    Shape{8, braced_branches, true, conditional},
    Shape{1, braced_branches, true, case_chain},
    Shape{4, {Feature::Switch}, true, switch_statement},
    Shape{2, {Feature::Branches}, false, dangling_else},
    Shape{3, braced_branches, false, selection},
    Shape{2, braced_branches, true, flag_and_test},
    Shape{2, braced_branches, true, related_tests},
    Shape{2, braced_branches, false, guarded_division},
    Shape{3, {Feature::ShortCircuit, Feature::SkippedOperands}, true, skipped_call},
    Shape{8, {Feature::Break}, true, loop_exit},
    Shape{2, {Feature::Functions}, false, early_return},
    Shape{2, {Feature::Shadowing}, true, shadowing_block},
    Shape{3, {Feature::Goto}, true, labelled_region},
    Shape{12, {Feature::Goto}, false, jump_to_label},
};

} // namespace

std::span<const Shape> branch_shapes() {
    return branch_table;
}

} // namespace quadc::judge::generate
