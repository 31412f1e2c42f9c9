// Memoisation. A function that calls itself more than once, as `fib` does, is likely to meet the same arguments many
// times. It gets a direct-mapped table of recent results.
//
// The rewrite is legal when the function writes no memory outside its frame and does no input or output, and each
// parameter is either a number in the table's key or is passed on unchanged by the recursion. Only a call that has
// returned leaves a result, so a call that traps or never returns still does so.
//
// A result may also depend on memory, or on the unchanged parameters. Then the table is invalidated at each outermost
// call, and so all those calls must be known. Any other table is invalidated at each timer call, so that timed code
// never uses work that was done outside it. To invalidate the table is to start a new epoch: a result counts only in
// the epoch in which it was stored.
//
// If the arguments do not come again, the table only costs time. So each miss uses up some credit and each hit earns
// more, and once the credit is gone, all calls go to a copy of the function that has no table.
#include "opt/specialised/calls/memoise.h"

#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/passes.h"

#include <functional>
#include <utility>

namespace quadc::opt {
namespace {

constexpr std::size_t max_keys = 4;
constexpr int first_credit = 1 << 13;

/// A slot holds the epoch, or 0 if it is empty; then the result; then the keys.
struct Memo {
    std::vector<TempId> keys;  ///< the parameters that vary
    bool needs_epochs = false; ///< whether each outermost call must invalidate the table
    GlobalId table{};
    GlobalId epoch{}; ///< no id if the table is never invalidated
    int index_bits = 0;
    GlobalId credit{};
    FunctionId plain{}; ///< the copy without a table

    int slot_size() const { return static_cast<int>(std::bit_ceil(keys.size() + 2)); }
};

bool is_call_of(const Quad& quad, FunctionId callee) {
    return quad.op == Op::Call && quad.arg1.function() == callee;
}

/// Arguments are likely to repeat if some parameter moves by small steps, as opposed to halving a range or
/// following links, which visit each place once.
bool moves_by_steps(Context& context, const std::vector<Quad>& calls, std::size_t index) {
    const TempId parameter = context.function.parameters[index];
    const auto is_stepped = [&](const Quad& call) {
        const Linear argument = Linear::of(context.function.arguments(call)[index], context.definitions());
        const auto is_halved = [&](const Term& term) {
            const Op op = context.definitions().of(term.temp).op;
            return op == Op::Div || op == Op::Shr;
        };
        const auto is_counter = [&](const Term& term) {
            return context.flow().is_header(context.definitions().block(term.temp));
        };
        return (argument.factor_of(parameter) == 1 || std::ranges::any_of(argument.terms(), is_counter)) &&
               std::ranges::none_of(argument.terms(), is_halved);
    };
    return context.function.type_of(parameter) == Type::I32 && std::ranges::all_of(calls, is_stepped);
}

std::optional<Memo> plan_memo(Context& context) {
    const Function& function = context.function;
    const auto refuse = [&](std::string_view reason) {
        context.program.missed(function.position, "'{}' is not memoised: {}", function.name, reason);
        return std::nullopt;
    };
    const Summary& summary = context.program.summaries[context.id];
    if (summary.changes_state()) {
        return refuse("it has side effects");
    }
    std::vector<Quad> calls;
    for (const Block& block : function.blocks) {
        std::ranges::copy_if(block.quads, std::back_inserter(calls),
                             [&](const Quad& quad) { return is_call_of(quad, context.id); });
    }
    Memo memo{.keys = {}, .needs_epochs = !summary.reads.is_empty()};
    bool has_steps = false;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const TempId parameter = function.parameters[index];
        if (std::ranges::all_of(calls,
                                [&](const Quad& call) { return function.arguments(call)[index] == parameter; })) {
            memo.needs_epochs = true;
            continue;
        }
        if (function.type_of(parameter) == Type::Ptr || memo.keys.size() == max_keys) {
            return refuse("its arguments do not fit in a table");
        }
        memo.keys.push_back(parameter);
        has_steps = has_steps || moves_by_steps(context, calls, index);
    }
    const auto may_call_back = [&](FunctionId callee) {
        return callee != context.id && context.program.call_graph.is_recursive(callee);
    };
    if (memo.needs_epochs &&
        (function.is_exported || std::ranges::any_of(context.program.call_graph.callees(context.id), may_call_back))) {
        return refuse("its outermost calls cannot be told from the others");
    }
    return has_steps ? std::optional(memo) : refuse("its arguments are unlikely to come again");
}

Operand as_bits(Builder& builder, const Function& function, Operand value) {
    return function.type_of(value) == Type::F32 ? builder.make({Op::Cast, Type::I32, value}) : value;
}

void set_return(Function& function, BlockId block, Operand result) {
    function.blocks[block].terminator() = {Op::Return, function.return_type, result, {}, {}, function.position};
    function.blocks[block].targets = {};
}

/// Makes the entry call the plain copy if the credit is negative, and otherwise go on. Returns the credit.
Operand test_credit(Function& function, const Memo& memo, BlockId next) {
    Builder builder(function, function.position);
    const Operand credit = builder.load(Type::I32, memo.credit, constant(0));
    builder.place_at_end(entry_block);
    const BlockId give_up = add_jump_block(function, next, function.position);
    set_branch(function.blocks[entry_block], Relation::Less, Type::I32, credit, constant(0), {give_up, next});

    const std::vector<Operand> arguments(function.parameters.begin(), function.parameters.end());
    const Operand result =
        builder.make({Op::Call, function.return_type, memo.plain, function.argument_lists.add(arguments)});
    builder.place_at_end(give_up);
    set_return(function, give_up, result);
    return credit;
}

void add_table_to(Function& function, const Memo& memo) {
    constexpr std::int64_t golden_ratio = 0x9E3779B1; // Knuth's multiplicative hash
    constexpr int credit_for_hit = 8;
    constexpr int most_credit = 1 << 20;
    BlockId lookup = split_block(function, entry_block, 0);
    const BlockId body = split_block(function, lookup, 0);
    Builder builder(function, function.position);
    const Operand epoch = memo.epoch ? builder.load(Type::I32, memo.epoch, constant(0)) : constant(1);
    std::vector<std::pair<int, Operand>> fields{{0, epoch}};
    Operand hash = constant(0);
    for (const TempId key : memo.keys) {
        fields.emplace_back(fields.size() + 1, as_bits(builder, function, key));
        hash = builder.multiply(builder.add(hash, fields.back().second), constant(golden_ratio));
    }
    const Operand number = builder.shift(Op::ShrLogical, hash, 32 - memo.index_bits);
    const Operand slot = builder.address(Type::I32, memo.table, builder.multiply(number, constant(memo.slot_size())));
    builder.place_at_end(lookup);

    for (const BlockId block : function.blocks.ids()) {
        if (const Quad last = function.blocks[block].terminator(); last.op == Op::Return) {
            // The last epoch never ends, so its results are stored as empty.
            builder.store(Type::I32, slot, constant(0),
                          builder.add(epoch, builder.compare(Relation::Equal, epoch, constant(-1))));
            builder.store(Type::I32, slot, constant(1), as_bits(builder, function, last.arg1));
            for (const auto& [place, value] : std::span(fields).subspan(1)) {
                builder.store(Type::I32, slot, constant(place), value);
            }
            // A miss pays as it returns, because the first descent of a deep recursion can have no hits.
            const Operand credit = builder.load(Type::I32, memo.credit, constant(0));
            builder.store(Type::I32, memo.credit, constant(0), builder.add(credit, constant(-1)));
            builder.place_at_end(block);
        }
    }
    const Operand credit = test_credit(function, memo, lookup);
    for (const auto& [place, value] : fields) {
        const Operand stored = builder.load(Type::I32, slot, constant(place));
        builder.place_at_end(lookup);
        const BlockId matched = add_jump_block(function, body, function.position);
        set_branch(function.blocks[lookup], Relation::Equal, Type::I32, stored, value, {matched, body});
        lookup = matched;
    }
    const Operand bits = builder.load(Type::I32, slot, constant(1));
    const Operand result = function.return_type == Type::F32 ? builder.make({Op::Cast, Type::F32, bits}) : bits;
    const Operand earns = builder.compare(Relation::Less, credit, constant(most_credit));
    builder.store(Type::I32, memo.credit, constant(0), builder.add_multiple(credit, earns, credit_for_hit));
    builder.place_at_end(lookup);
    set_return(function, lookup, result);
}

/// Puts `epoch += epoch != -1` before each of the chosen calls.
void start_epochs(Function& caller, GlobalId epoch, const std::function<bool(const Quad&)>& is_chosen) {
    for (Block& block : caller.blocks) {
        for (const Quad& quad : std::exchange(block.quads, {})) {
            if (is_chosen(quad)) {
                Builder builder(caller, quad.position);
                const Operand old = builder.load(Type::I32, epoch, constant(0));
                const Operand step = builder.compare(Relation::NotEqual, old, constant(-1));
                builder.store(Type::I32, epoch, constant(0), builder.add(old, step));
                std::ranges::copy(builder.take(), std::back_inserter(block.quads));
            }
            block.quads.push_back(quad);
        }
    }
}

FunctionId add_plain_copy(Module& module, FunctionId id) {
    const FunctionId plain(module.functions.size());
    Function copy = module.functions[id];
    copy.is_exported = false;
    for_each_call(copy, [&](Quad& call) { call.arg1 = is_call_of(call, id) ? plain : call.arg1; });
    return module.functions.add(std::move(copy));
}

void memoise(Program& program, FunctionId id, Memo memo) {
    Module& module = program.module;
    const std::string name = module.functions[id].name;
    memo.index_bits = program.costs.has_wide_addresses ? 15 : 10;
    memo.table = module.globals.add({{name + "_memo", Type::I32, std::int64_t{memo.slot_size()} << memo.index_bits}});
    memo.credit = module.globals.add({{name + "_credit", Type::I32, 1}, false, {{0, constant(first_credit)}}});
    const auto is_timer = [&](FunctionId callee) {
        return module.functions[callee].is_external() && program.summaries[callee].uses_timers;
    };
    const auto starts_epoch = [&](const Quad& quad) {
        return memo.needs_epochs ? is_call_of(quad, id) : quad.op == Op::Call && is_timer(quad.arg1.function());
    };
    if (memo.needs_epochs || std::ranges::any_of(program.summaries, &Summary::uses_timers)) {
        memo.epoch = module.globals.add({{name + "_epoch", Type::I32, 1}, false, {{0, constant(1)}}});
        for (const FunctionId caller : module.functions.ids()) {
            if (caller != id) {
                start_epochs(module.functions[caller], memo.epoch, starts_epoch);
            }
        }
    }
    Context context(program, id);
    add_table_to(context.function, memo);
    context.settle(Change::Flow);
    program.remark(context.function.position, "'{}' memoised in a table of {} results", name, 1 << memo.index_bits);
}

} // namespace

bool may_recurse_twice(Context& context) {
    IdVector<BlockId, std::int64_t> calls(context.function.blocks.size());
    for (const BlockId block : context.function.blocks.ids()) {
        for (const BlockId predecessor : context.flow().predecessors(block)) {
            calls[block] = std::max(calls[block], calls[predecessor]);
        }
        const auto own = std::ranges::count_if(context.function.blocks[block].quads,
                                               [&](const Quad& quad) { return is_call_of(quad, context.id); });
        calls[block] += context.flow().depth(block) > 0 ? 2 * own : own;
    }
    return std::ranges::max(calls) >= 2;
}

bool may_be_memoised(Context& context) {
    return context.program.call_graph.is_recursive(context.id) &&
           !context.program.summaries[context.id].changes_state() && may_recurse_twice(context);
}

bool memoise_recursion(Program& program) {
    constexpr std::size_t max_tables = 16;
    if (program.costs.is_cramped || !program.costs.has_bit_operations) {
        return false;
    }
    std::vector<std::pair<FunctionId, Memo>> plans;
    for (const FunctionId id : program.call_graph.bottom_up()) {
        const Type result = program.module.functions[id].return_type;
        if (plans.size() < max_tables && program.call_graph.is_recursive(id) &&
            (result == Type::I32 || result == Type::F32)) {
            Context context(program, id);
            if (auto memo = may_recurse_twice(context) ? plan_memo(context) : std::nullopt) {
                plans.emplace_back(id, std::move(*memo));
            }
        }
    }
    // The copies come first, because they too must start the epochs of the other functions that they call.
    for (auto& [id, memo] : plans) {
        memo.plain = add_plain_copy(program.module, id);
    }
    for (const auto& [id, memo] : plans) {
        memoise(program, id, memo);
    }
    return !plans.empty();
}

} // namespace quadc::opt
