// The interpreter's loop. It walks the quadruples as they are, and keeps its own call stack, so that a program's
// recursion is never quadc's.
#include "ir/evaluate.h"
#include "ir/interpreter.h"
#include "ir/interpreter/memory.h"
#include "ir/interpreter/routines.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace quadc::ir {
namespace interpreter {
namespace {

constexpr std::size_t deepest_call = 4'000'000;
constexpr std::size_t most_temps = std::size_t{1} << 27; ///< in all the unfinished calls together

/// What is worked out once for each function.
struct Layout {
    IdVector<LocalId, Word> local_offsets;
    std::uint64_t frame_bytes = 0;
    std::optional<Routine> routine;
};

/// An unfinished call.
struct Activation {
    const Function* function;
    const Layout* layout;
    std::size_t first_temp;
    Word frame;
    BlockId block;
    const Quad* next;
};

class Machine {
public:
    Machine(const Module& module, Console& console, const InterpreterOptions& options)
        : module_(module), options_(options), console_(console), memory_(module),
          routines_(console, memory_, options.checks_input) {
        for (const Function& function : module.functions) {
            Layout layout{{}, 0, function.routine()};
            for (const Object& local : function.locals) {
                layout.local_offsets.add(static_cast<Word>(layout.frame_bytes));
                layout.frame_bytes += size_of(local);
            }
            layouts_.add(std::move(layout));
        }
    }

    Execution run(FunctionId main) {
        Execution execution;
        const Quad* quad = nullptr;
        try {
            enter(main);
            while (!exit_value_) {
                quad = now_.next++;
                if (++execution.steps > options_.max_steps) {
                    throw Fault{fmt::format("stopped after {} steps", --execution.steps)};
                }
                if (options_.profile) {
                    ++steps_at_[quad->position];
                }
                execute(*quad);
            }
            execution.status = static_cast<int>(*exit_value_ % 256);
        } catch (const Fault& fault) {
            execution.fault = {fault.text, quad != nullptr ? quad->position : module_.functions[main].position};
        }
        execution.timer_report = routines_.timer_report();
        execution.profile.assign(steps_at_.begin(), steps_at_.end());
        return execution;
    }

private:
    Word word(Operand operand) const {
        if (operand.is_temp()) {
            return temps_[operand.bits()];
        }
        if (operand.is_global()) {
            return memory_.address_of(operand.global());
        }
        return operand.is_local() ? now_.frame + now_.layout->local_offsets[operand.local()] : operand.bits();
    }

    std::int32_t integer(Operand operand) const { return static_cast<std::int32_t>(word(operand)); }
    float real(Operand operand) const { return std::bit_cast<float>(word(operand)); }
    Word element_address(const Quad& quad) const { return word(quad.arg1) + word(quad.arg2) * size_of(quad.type); }

    void assign(const Quad& quad, Word value) { temps_[quad.result.bits()] = value; }

    bool test(const Quad& quad) const {
        return quad.type == Type::F32 ? holds(quad.relation, real(quad.arg1), real(quad.arg2))
                                      : holds(quad.relation, integer(quad.arg1), integer(quad.arg2));
    }

    Word arithmetic(const Quad& quad) const {
        if (quad.type == Type::F32) {
            return std::bit_cast<Word>(apply(quad.op, real(quad.arg1), real(quad.arg2)));
        }
        const std::int32_t right = integer(quad.arg2);
        if (right == 0 && may_trap(quad.op)) {
            throw Fault{"division by zero"};
        }
        return apply(quad.op, integer(quad.arg1), right);
    }

    void execute(const Quad& quad) {
        switch (quad.op) {
        case Op::Copy:
        case Op::Cast: assign(quad, word(quad.arg1)); break;
        case Op::Compare: assign(quad, test(quad) ? 1 : 0); break;
        case Op::Select: assign(quad, word(now_.function->arguments(quad)[word(quad.arg1) != 0 ? 0 : 1])); break;
        case Op::IntToFloat: assign(quad, std::bit_cast<Word>(static_cast<float>(integer(quad.arg1)))); break;
        case Op::FloatToInt: assign(quad, truncate(real(quad.arg1))); break;
        case Op::Address: assign(quad, element_address(quad)); break;
        case Op::Load: assign(quad, memory_.load(quad.type, element_address(quad))); break;
        case Op::Store: memory_.store(quad.type, element_address(quad), word(quad.result)); break;
        case Op::Distance:
            assign(quad, static_cast<std::int32_t>(word(quad.arg1) - word(quad.arg2)) / int(size_of(quad.type)));
            break;
        case Op::Call: call(quad); break;
        case Op::Jump: jump(0); break;
        case Op::Branch: jump(test(quad) ? 0 : 1); break;
        case Op::Return: leave(word(quad.arg1)); break;
        default: assign(quad, arithmetic(quad)); break;
        }
    }

    /// Follows an edge. The phis at its end all read before any of them assigns.
    void jump(std::size_t way) {
        const BlockId from = now_.block;
        now_.block = now_.function->blocks[from].targets[way];
        now_.next = now_.function->blocks[now_.block].quads.data();
        if (now_.next->op != Op::Phi) {
            return;
        }
        values_.clear();
        for (const Quad* phi = now_.next; phi->op == Op::Phi; ++phi) {
            values_.push_back(word(std::ranges::find(now_.function->phi_inputs(*phi), from, &PhiInput::from)->value));
        }
        for (const Word value : values_) {
            assign(*now_.next++, value);
        }
    }

    void call(const Quad& quad) {
        values_.clear();
        for (const Operand argument : now_.function->arguments(quad)) {
            values_.push_back(word(argument));
        }
        const FunctionId callee = quad.arg1.function();
        if (!module_.functions[callee].is_external()) {
            callers_.push_back(now_);
            enter(callee);
        } else if (const std::optional<Routine> routine = layouts_[callee].routine) {
            values_.resize(2);
            receive(quad, routines_.call(*routine, values_[0], values_[1]));
            if (console_.output().size() > options_.max_output) {
                throw Fault{fmt::format("stopped after {} bytes of output", options_.max_output)};
            }
        } else if (options_.on_external) {
            options_.on_external(callee, values_);
        } else {
            throw Fault{fmt::format("'{}' is declared but not defined", module_.functions[callee].name)};
        }
    }

    void receive(const Quad& call, Word result) {
        if (call.defined()) {
            assign(call, result);
        }
    }

    /// Starts a function, with its arguments in `values_`.
    void enter(FunctionId id) {
        const Function& function = module_.functions[id];
        const std::size_t first_temp = temp_stack_.size();
        if (callers_.size() > deepest_call || first_temp + function.temps.size() > most_temps) {
            throw Fault{fmt::format("stack overflow after {} unfinished calls; does the recursion of '{}' never end?",
                                    callers_.size(), function.name)};
        }
        const Word frame = memory_.push_frame(layouts_[id].frame_bytes);
        now_ = {&function, &layouts_[id], first_temp, frame, entry_block, function.blocks[entry_block].quads.data()};
        temp_stack_.resize(first_temp + function.temps.size());
        temps_ = temp_stack_.data() + first_temp;
        for (std::size_t index = 0; index < values_.size(); ++index) {
            temps_[function.parameters[index].index()] = values_[index];
        }
    }

    void leave(Word result) {
        if (callers_.empty()) {
            exit_value_ = result;
            return;
        }
        memory_.pop_frame(now_.frame);
        temp_stack_.resize(now_.first_temp);
        now_ = callers_.back();
        callers_.pop_back();
        temps_ = temp_stack_.data() + now_.first_temp;
        receive(*(now_.next - 1), result);
    }

    const Module& module_;
    const InterpreterOptions& options_;
    const Console& console_;
    Memory memory_;
    Routines routines_;
    IdVector<FunctionId, Layout> layouts_;
    Activation now_{};
    std::vector<Activation> callers_;
    std::vector<Word> temp_stack_;
    Word* temps_ = nullptr;    ///< of the running function
    std::vector<Word> values_; ///< on their way to parameters or phis
    std::optional<Word> exit_value_;
    std::map<Offset, std::uint64_t> steps_at_;
};

} // namespace
} // namespace interpreter

Execution interpret(const Module& module, Console& console, const InterpreterOptions& options) {
    const FunctionId main = module.find_defined("main");
    if (!main) {
        return {.fault = Fault{"there is no function 'main' to run"}};
    }
    try {
        Execution execution = interpreter::Machine(module, console, options).run(main);
        console.flush();
        return execution;
    } catch (const Fault& fault) {
        return {.fault = fault}; // the globals do not fit
    }
}

} // namespace quadc::ir
