// Runs calls of pure functions with constant arguments at compile time. A call that takes too long, nests too deep or
// would fault is left for run time. Results are remembered, so a doubly recursive function costs only its distinct
// calls.
#include "ir/evaluate.h"
#include "opt/edit/inlining.h"
#include "opt/passes.h"

#include <map>
#include <utility>

namespace quadc::opt {
namespace {

/// A number, or the address of an element.
struct Value {
    Operand operand{}; ///< a number, a Global, or a Local that counts the arrays of all the frames
    std::int32_t index = 0;
};

class Evaluator {
public:
    Evaluator(const Module& module, std::int64_t steps) : module_(module), steps_left_(steps) {}

    std::int64_t steps_left() const { return steps_left_; }

    /// Nothing if it gave up; no operand if the function returns no value.
    std::optional<Operand> call(FunctionId id, const std::vector<Value>& arguments) {
        constexpr int max_depth = 500;
        const Function& function = module_.functions[id];
        std::vector<std::uint64_t> key{id.index()};
        for (const Value& argument : arguments) {
            key.push_back(argument.operand.key());
        }
        if (const auto found = results_.find(key); found != results_.end()) {
            return found->second;
        }
        steps_left_ -= frame_size_of(function) + std::ssize(function.parameters) +
                       static_cast<std::int64_t>(function.temps.size() / 8);
        if (function.is_external() || depth_ == max_depth || steps_left_ < 0) {
            return std::nullopt;
        }
        Frame frame{function, IdVector<TempId, Value>(function.temps.size()), arrays_.size()};
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            frame.values[function.parameters[index]] = arguments[index];
        }
        for (const ir::Object& local : function.locals) {
            arrays_.push_back({local.element, std::vector(local.count, Operand::zero(local.element))});
        }
        ++depth_;
        const std::optional<Operand> result = run(frame);
        --depth_;
        arrays_.resize(frame.first_array);
        if (result && std::ranges::all_of(arguments, [](const Value& value) { return value.operand.is_number(); })) {
            results_[key] = *result;
        }
        return result;
    }

private:
    struct Array {
        Type element;
        std::vector<Operand> values;
    };

    struct Frame {
        const Function& function;
        IdVector<TempId, Value> values;
        std::size_t first_array;

        Value operator[](Operand operand) const {
            if (operand.is_local()) {
                return {LocalId(first_array + operand.local().index())};
            }
            return operand.is_temp() ? values[operand.temp()] : Value{operand};
        }
    };

    std::optional<Operand> run(Frame& frame) {
        BlockId previous;
        std::vector<Value> inputs;
        for (BlockId id = entry_block; steps_left_ >= 0;) {
            const Block& block = frame.function.blocks[id];
            steps_left_ -= std::ssize(block.quads);
            inputs.clear();
            for (const Quad& phi : phis(block)) {
                inputs.push_back(frame[input_from(frame.function, phi, previous)]);
            }
            for (std::size_t index = 0; index + 1 < block.quads.size(); ++index) {
                const Quad& quad = block.quads[index];
                const std::optional<Value> value = index < inputs.size() ? inputs[index] : execute(quad, frame);
                if (!value) {
                    return std::nullopt;
                }
                if (quad.defined()) {
                    frame.values[quad.defined()] = *value;
                }
            }
            const Quad& last = block.terminator();
            const Operand first = frame[last.arg1].operand;
            if (last.op == Op::Return) {
                return last.type == Type::Ptr ? std::nullopt : std::optional(first);
            }
            const std::optional<Operand> holds =
                last.op == Op::Jump ? constant(1) : ir::fold(last, first, frame[last.arg2].operand);
            if (!holds) {
                return std::nullopt;
            }
            previous = std::exchange(id, block.targets[holds->is_int(1) ? 0 : 1]);
        }
        return std::nullopt;
    }

    std::optional<Value> execute(const Quad& quad, const Frame& frame) {
        const Value first = frame[quad.arg1];
        const Value second = frame[quad.arg2];
        std::optional<Operand> result;
        switch (quad.op) {
        case Op::Copy: return first;
        case Op::Select: return frame[frame.function.arguments(quad)[first.operand.is_int(0) ? 1 : 0]];
        case Op::Address:
        case Op::Load:
        case Op::Store:
            return access(quad, {first.operand, ir::apply(Op::Add, first.index, second.operand.int_value())},
                          frame[quad.result].operand);
        case Op::Call: {
            std::vector<Value> arguments;
            for (const Operand argument : frame.function.arguments(quad)) {
                arguments.push_back(frame[argument]);
            }
            result = call(quad.arg1.function(), arguments);
            break;
        }
        default: result = ir::fold(quad, first.operand, second.operand);
        }
        return result ? std::optional(Value{*result}) : std::nullopt;
    }

    std::optional<Value> access(const Quad& quad, Value address, Operand stored) {
        const auto index = static_cast<std::uint32_t>(address.index);
        if (address.operand.is_global()) {
            const ir::Global& global = module_.globals[address.operand.global()];
            if (global.element != quad.type || !global.is_constant || quad.op == Op::Store || index >= global.count) {
                return std::nullopt;
            }
            return quad.op == Op::Load ? Value{initial_value(global, index)} : address;
        }
        Array* const array = address.operand.is_local() ? &arrays_[address.operand.local().index()] : nullptr;
        if (array == nullptr || array->element != quad.type || quad.type == Type::Ptr ||
            index >= array->values.size()) {
            return std::nullopt;
        }
        if (quad.op == Op::Store) {
            array->values[index] = quad.type == Type::I8 ? constant(stored.bits() & UINT8_MAX) : stored;
        }
        return quad.op == Op::Load ? Value{array->values[index]} : address;
    }

    const Module& module_;
    std::int64_t steps_left_;
    int depth_ = 0;
    std::vector<Array> arrays_;
    std::map<std::vector<std::uint64_t>, Operand> results_;
};

} // namespace

Change evaluate_calls(Context& context) {
    Program& program = context.program;
    bool has_changed = false;
    for (Block& block : context.function.blocks) {
        for (Quad& quad : block.quads) {
            const auto is_constant = [](Operand value) { return value.is_number() || value.is_global(); };
            if (quad.op != Op::Call || !quad.defined() || context.summary_of(quad).changes_state() ||
                !std::ranges::all_of(context.function.arguments(quad), is_constant)) {
                continue;
            }
            std::vector<Value> arguments;
            for (const Operand argument : context.function.arguments(quad)) {
                arguments.push_back({argument});
            }
            // No one call may use up the program's steps, and a short one is always allowed.
            const std::int64_t steps = program.evaluation_steps / 4 + 64;
            Evaluator evaluator(program.module, steps);
            const std::optional<Operand> result = evaluator.call(quad.arg1.function(), arguments);
            program.evaluation_steps -=
                std::min(steps - std::max<std::int64_t>(evaluator.steps_left(), 0), program.evaluation_steps);
            if (result) {
                program.remark(quad.position, "worked out this call of '{}' at compile time",
                               context.callee_of(quad).name);
                set_copy(quad, *result);
                has_changed = true;
            } else if (evaluator.steps_left() < 0) {
                program.missed(quad.position, "this call of '{}' takes too long to work out at compile time",
                               context.callee_of(quad).name);
            }
        }
    }
    return change_if(has_changed);
}

} // namespace quadc::opt
