// The first shape of each group always keeps its weight. Any other may be disabled, or made three times as likely.
#include "judge/generate/shapes.h"

namespace quadc::judge::generate {

Composer::Composer(Context& where) : Writer(where) {
    for (const std::span<const Shape> shapes : {straight_shapes(), branch_shapes(), loop_shapes(), kernel_shapes()}) {
        for (const Shape& shape : shapes) {
            if (program.features.includes(shape.needs)) {
                const bool is_essential = &shape == &shapes.front();
                weighted_shapes_.insert(weighted_shapes_.end(),
                                        shape.weight * (is_essential ? 1 : random.one_of({0, 1, 1, 3})), &shape);
            }
        }
    }
}

void Composer::statements(int count) {
    constexpr int deepest_nesting = 4;
    const int goal = statements_written() + count;
    while (statements_written() < goal) {
        const Shape* shape = random.one_of(weighted_shapes_);
        if (!shape->nests || depth() <= deepest_nesting) {
            shape->write(*this);
        }
    }
}

Variable* Composer::writable(Type type, std::size_t dimensions) {
    return context.pick([&](const Variable& variable) {
        return variable.type == type && variable.extents.size() == dimensions && context.can_write(variable);
    });
}

Variable* Composer::accumulator() {
    Variable* variable = writable(Type::Int);
    return variable != nullptr ? variable : local(expressions.integer(1, access()));
}

void Composer::use(Expression* value) {
    if (can_print()) {
        print({value});
    } else {
        update(program.place(accumulator()), Operator::Add, value);
    }
}

} // namespace quadc::judge::generate
