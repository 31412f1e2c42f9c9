// Function specialisation, or procedure cloning. A call that passes constants or global arrays, and was not inlined,
// gets a copy of the function for those values. In a recursive function only the parameters that the recursion passes
// on unchanged are considered, so the copy calls itself. The pass `arguments` then replaces those parameters by
// constants.
//
// The rewrite is legal when the function is defined in the module. The copy has the same body and the same parameters,
// so this pass alone changes nothing that a call does.
#include "opt/passes.h"

#include <map>

namespace quadc::opt {
namespace {

/// The parameters that are worth knowing: those that stay the same through the recursion, and that divide, multiply,
/// decide a branch or point to an array.
std::vector<bool> find_fixable(const Function& function, FunctionId id) {
    const Definitions definitions(function);
    std::vector<bool> is_fixable(function.parameters.size());
    for_each_quad(function, [&](const Quad& quad) {
        const bool gains = quad.op == Op::Div || quad.op == Op::Rem || quad.op == Op::Mul || quad.op == Op::Branch ||
                           quad.op == Op::Address || is_access(quad);
        for (const Operand value : {quad.arg1, quad.arg2}) {
            if (const int index = definitions.parameter_index(value); gains && index >= 0) {
                is_fixable[index] = true;
            }
        }
    });
    for_each_call(function, [&](const Quad& call) {
        for (std::size_t index = 0; call.arg1 == Operand(id) && index < is_fixable.size(); ++index) {
            is_fixable[index] =
                is_fixable[index] && function.arguments(call)[index] == Operand(function.parameters[index]);
        }
    });
    return is_fixable;
}

/// The calls of one function, grouped by the values that they give to its fixable parameters.
struct Callee {
    std::vector<bool> is_fixable{};
    std::map<std::vector<std::uint64_t>, std::vector<Quad*>> calls{};
};

IdVector<FunctionId, Callee> group_calls(Program& program) {
    IdVector<FunctionId, Callee> callees(program.module.functions.size());
    for (const FunctionId id : program.call_graph.bottom_up()) {
        callees[id].is_fixable = find_fixable(program.module.functions[id], id);
    }
    for (const FunctionId id : program.call_graph.bottom_up()) {
        Function& caller = program.module.functions[id];
        for_each_call(caller, [&](Quad& call) {
            Callee& callee = callees[call.arg1.function()];
            std::vector<std::uint64_t> values;
            for (std::size_t index = 0; index < callee.is_fixable.size(); ++index) {
                const Operand argument = caller.arguments(call)[index];
                values.push_back(
                    callee.is_fixable[index] && !argument.is_temp() && !argument.is_local() ? argument.key() : 0);
            }
            if (call.arg1 != Operand(id)) {
                callee.calls[values].push_back(&call);
            }
        });
    }
    return callees;
}

} // namespace

bool specialise(Program& program) {
    constexpr std::size_t max_copies = 4;
    constexpr int max_size = 1000;
    Module& module = program.module;
    const IdVector<FunctionId, Callee> callees = group_calls(program);
    std::vector<Function> copies;
    for (const FunctionId id : program.call_graph.bottom_up()) {
        const Function& function = module.functions[id];
        const auto& groups = callees[id].calls;
        if (groups.size() < 2 || groups.size() > max_copies || size_of(function) > max_size) {
            continue;
        }
        // The first group keeps the original: it is the one with no constants, if there is one.
        for (auto group = std::next(groups.begin()); group != groups.end() && program.may_grow(size_of(function));
             ++group) {
            const FunctionId copy(module.functions.size() + copies.size());
            copies.push_back(function);
            copies.back().is_exported = false;
            for_each_call(copies.back(), [&](Quad& call) { call.arg1 = call.arg1 == Operand(id) ? copy : call.arg1; });
            for (Quad* const call : group->second) {
                program.remark(call->position, "made a copy of '{}' for these arguments", function.name);
                call->arg1 = copy;
            }
        }
    }
    for (Function& copy : copies) {
        module.functions.add(std::move(copy));
    }
    return !copies.empty();
}

} // namespace quadc::opt
