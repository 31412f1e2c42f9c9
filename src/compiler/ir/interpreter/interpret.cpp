// Runs a whole program on the interpreter, with the library routines and the limits that the caller sets.
#include "ir/interpreter/machine.h"
#include "ir/interpreter/routines.h"

#include <map>

namespace quadc::ir {
namespace interpreter {
namespace {

class ProgramRun {
public:
    ProgramRun(const Module& module, Console& console, const InterpreterOptions& options)
        : module_(module), options_(options), console_(console), memory_(module), routines_(console, memory_, options) {
        for (const Function& function : module.functions) {
            routine_of_.add(function.routine());
        }
    }

    Execution run(FunctionId main) {
        Machine machine(module_, memory_, std::bind_front(&ProgramRun::call_external, this));
        Execution execution;
        std::map<Offset, std::uint64_t> steps_at;
        Offset position = module_.functions[main].position;
        try {
            for (machine.enter(main, {}); !machine.result(); machine.step()) {
                // The library's quadruples have no position, so a fault in them is placed at the call.
                const Offset next = machine.next().position;
                position = next != no_offset ? next : position;
                if (execution.steps == options_.max_steps) {
                    throw Fault{fmt::format("stopped after {} steps", execution.steps)};
                }
                ++execution.steps;
                if (options_.profile) {
                    ++steps_at[next];
                }
            }
            execution.status = static_cast<int>(*machine.result() % 256);
        } catch (const Fault& fault) {
            execution.fault = fault;
            execution.fault->position = position;
        }
        execution.timer_report = routines_.timer_report();
        execution.profile.assign(steps_at.begin(), steps_at.end());
        return execution;
    }

private:
    Word call_external(FunctionId callee, std::span<const Word> arguments) {
        if (const std::optional<Routine> routine = routine_of_[callee]) {
            const auto argument = [&](std::size_t index) { return index < arguments.size() ? arguments[index] : 0; };
            const Word value = routines_.call(*routine, argument(0), argument(1));
            if (console_.output().size() > options_.max_output) {
                throw Fault{fmt::format("stopped after {} bytes of output", options_.max_output)};
            }
            return value;
        }
        if (!options_.on_external) {
            throw Fault{fmt::format("'{}' is declared but not defined", module_.functions[callee].name)};
        }
        options_.on_external(callee, arguments);
        return 0;
    }

    const Module& module_;
    const InterpreterOptions& options_;
    const Console& console_;
    Memory memory_;
    Routines routines_;
    IdVector<FunctionId, std::optional<Routine>> routine_of_;
};

} // namespace
} // namespace interpreter

Execution interpret(const Module& module, Console& console, const InterpreterOptions& options) {
    const FunctionId main = module.find_defined("main");
    if (!main) {
        return {.fault = Fault{"there is no function 'main' to run"}};
    }
    try {
        Execution execution = interpreter::ProgramRun(module, console, options).run(main);
        console.flush();
        return execution;
    } catch (const Fault& fault) {
        return {.fault = fault}; // the globals do not fit
    }
}

} // namespace quadc::ir
