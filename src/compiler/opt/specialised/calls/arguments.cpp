// Dead argument elimination and interprocedural constant propagation. A parameter is removed if it is never needed, or
// if every call passes the same constant. A result is removed if no caller uses it, or if it is always the same
// constant.
//
// The rewrite is legal when the function is defined in the module and is not exported, so that all its calls are known.
// The calls themselves stay, and so does all that they do, including not returning.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// What has been seen of a parameter or a result: nothing yet, one constant, or more.
struct Agreement {
    Operand value{};
    bool varies = false;

    void add(Operand seen) {
        varies |= seen.is_temp() || seen.is_local() || (!value.is_none() && seen != value);
        value = seen;
    }
    bool is_constant() const { return !varies && !value.is_none(); }
};

struct Signature {
    std::vector<Agreement> arguments{};
    std::vector<bool> is_needed{};
    Agreement result{};
    bool is_result_wanted = false;

    bool drops(std::size_t index) const { return !is_needed[index] || arguments[index].is_constant(); }
    bool drops_result() const { return !is_result_wanted || result.is_constant(); }
};

using Signatures = IdVector<FunctionId, Signature>;

/// Passing a parameter on to the same place of a recursive call is neither a use nor a new value.
void observe(Signatures& signatures, const Function& function, FunctionId id) {
    IdVector<TempId, Usage> usage = find_usage(function);
    for_each_quad(function, [&](const Quad& quad) {
        if (quad.op == Op::Return) {
            signatures[id].result.add(quad.arg1);
        } else if (quad.op == Op::Call) {
            Signature& callee = signatures[quad.arg1.function()];
            callee.is_result_wanted |= quad.type != Type::Void;
            for (std::size_t index = 0; index < callee.arguments.size(); ++index) {
                const Operand argument = function.arguments(quad)[index];
                if (quad.arg1 == Operand(id) && argument == Operand(function.parameters[index])) {
                    --usage[argument.temp()].count;
                } else {
                    callee.arguments[index].add(argument);
                }
            }
        }
    });
    for (const TempId parameter : function.parameters) {
        signatures[id].is_needed.push_back(usage[parameter].count > 0);
    }
}

template <typename Item>
void drop_arguments(std::vector<Item>& items, const Signature& signature) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!signature.drops(index)) {
            items[kept++] = items[index];
        }
    }
    items.resize(kept);
}

bool is_private(const Function& function) {
    return !function.is_external() && !function.is_exported;
}

void trim_calls(Function& function, const Module& module, const Signatures& signatures) {
    for (Block& block : function.blocks) {
        std::vector<Quad> quads;
        quads.reserve(block.quads.size());
        for (Quad quad : block.quads) {
            quads.push_back(quad);
            if (quad.op != Op::Call || !is_private(module.functions[quad.arg1.function()])) {
                continue;
            }
            const Signature& callee = signatures[quad.arg1.function()];
            drop_arguments(function.arguments(quad), callee);
            if (quad.defined() && callee.drops_result()) {
                quads.back().type = Type::Void;
                quads.back().result = {};
                set_copy(quad, callee.result.value);
                quads.push_back(quad);
            }
        }
        block.quads = std::move(quads);
    }
}

bool trim_definition(const Program& program, Function& function, const Signature& signature) {
    bool has_changed = false;
    std::vector<Quad> constants;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const TempId parameter = function.parameters[index];
        if (signature.drops(index)) {
            program.remark(function.position, "removed parameter {} of '{}', which is {}", index + 1, function.name,
                           signature.is_needed[index] ? "always the same" : "not needed");
            has_changed = true;
        }
        if (signature.drops(index) && signature.is_needed[index]) {
            constants.push_back({Op::Copy,
                                 function.temps[parameter].type,
                                 signature.arguments[index].value,
                                 {},
                                 parameter,
                                 function.position});
        }
    }
    insert_after_phis(function.blocks[entry_block], constants);
    drop_arguments(function.parameters, signature);
    if (function.return_type != Type::Void && signature.drops_result()) {
        function.return_type = Type::Void;
        for (Block& block : function.blocks) {
            if (Quad& last = block.terminator(); last.op == Op::Return) {
                last = {.op = Op::Return, .type = Type::Void, .position = last.position};
            }
        }
        has_changed = true;
    }
    return has_changed;
}

} // namespace

bool trim_arguments(Program& program) {
    Module& module = program.module;
    Signatures signatures;
    for (const Function& function : module.functions) {
        signatures.add({std::vector<Agreement>(function.parameters.size())});
    }
    for (const FunctionId id : program.call_graph.bottom_up()) {
        observe(signatures, module.functions[id], id);
    }
    bool has_changed = false;
    for (const FunctionId id : program.call_graph.bottom_up()) {
        has_changed |=
            is_private(module.functions[id]) && trim_definition(program, module.functions[id], signatures[id]);
    }
    for (Function& function : module.functions) {
        if (has_changed) {
            trim_calls(function, module, signatures);
        }
    }
    return has_changed;
}

} // namespace quadc::opt
