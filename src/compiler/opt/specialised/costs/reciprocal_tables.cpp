// Division by an element of a constant array, as in `n / powers_of_ten[k]`. The compiler makes a second array with the
// reciprocal of each element, and the division becomes a multiplication and shifts, as it does for one constant
// (Granlund and Montgomery, 1994, section 5).
//
// The rewrite is legal when the divisor is loaded straight from a constant global array whose elements are all
// positive. The reciprocal is loaded with the same index, so it belongs to that divisor, and no division can trap.
#include "opt/costs/constant_division.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <bit>
#include <map>

namespace quadc::opt {
namespace {

using ReciprocalTables = std::map<GlobalId, GlobalId>;

bool holds_only_divisors(const ir::Global& global) {
    constexpr std::int64_t max_count = 256;
    return global.is_constant && global.element == Type::I32 && global.count <= max_count &&
           std::ssize(global.initial) == global.count &&
           std::ranges::all_of(global.initial, [](const ir::InitialValue& each) { return each.value.int_value() > 0; });
}

/// All the multipliers, and then all the shifts. With 2^shift the greatest power of two below d, or 1 if d is 1, the
/// multiplier is the low 32 bits of 2^(32 + shift) / d + 1.
ir::Global reciprocals_of(const ir::Global& divisors) {
    const auto count = static_cast<std::uint32_t>(divisors.count);
    ir::Global table{{divisors.name + "_reciprocals", Type::I32, 2 * divisors.count}, true};
    table.initial.resize(std::size_t{2} * count);
    for (const auto& [index, divisor] : divisors.initial) {
        const int shift = std::max(static_cast<int>(std::bit_width(divisor.bits() - 1)) - 1, 0);
        table.initial[index] = {index, constant((std::int64_t{1} << (32 + shift)) / divisor.int_value() + 1)};
        table.initial[count + index] = {count + index, constant(shift)};
    }
    return table;
}

class TableDivisionLowerer : public Rewriter {
public:
    TableDivisionLowerer(Context& context, ReciprocalTables& tables)
        : Rewriter(context), module_(context.program.module), tables_(tables) {}

private:
    Operand improve(Quad& quad) override {
        if ((quad.op != Op::Div && quad.op != Op::Rem) || quad.type != Type::I32) {
            return {};
        }
        const Quad source = definitions_.of(quad.arg2);
        if (source.op != Op::Load || source.type != Type::I32 || !source.arg1.is_global() ||
            !holds_only_divisors(module_.globals[source.arg1.global()]) ||
            reciprocal_saving(quad, context_.costs) <= 2 * context_.costs.load) {
            return {};
        }
        context_.program.remark(quad.position, "division by an element of '{}' replaced by a multiplication",
                                module_.globals[source.arg1.global()].name);
        const GlobalId table = table_for(source.arg1.global());
        const Operand entry = address(Type::I32, table, source.arg2);
        const Operand multiplier = load(Type::I32, entry, constant(0));
        const Operand count = load(Type::I32, entry, constant(module_.globals[table].count / 2));
        return divide_by_reciprocal(*this, quad, multiplier, count);
    }

    GlobalId table_for(GlobalId divisors) {
        GlobalId& table = tables_[divisors];
        if (!table) {
            table = module_.globals.add(reciprocals_of(module_.globals[divisors]));
        }
        return table;
    }

    Module& module_;
    ReciprocalTables& tables_;
};

} // namespace

bool use_reciprocal_tables(Program& program) {
    if (!program.costs.has_bit_operations || !program.costs.has_static_data ||
        std::ranges::none_of(program.module.globals, holds_only_divisors)) {
        return false;
    }
    const auto divides = [](const Quad& quad) {
        return (quad.op == Op::Div || quad.op == Op::Rem) && quad.type == Type::I32 && quad.arg2.is_temp();
    };
    ReciprocalTables tables;
    bool has_changed = false;
    for (const FunctionId id : program.module.functions.ids()) {
        if (has_quad(program.module.functions[id], divides)) {
            Context context(program, id);
            const Change change = TableDivisionLowerer(context, tables).sweep();
            context.settle(change);
            has_changed |= change != Change::None;
        }
    }
    return has_changed;
}

} // namespace quadc::opt
