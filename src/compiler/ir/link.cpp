// Linking of quadruples. A copied body still names the old module's parts until its turn on the worklist comes.
#include "ir/link.h"

#include "ir/walk.h"
#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::ir {
namespace {

FunctionId declare_like(Module& module, const Function& model) {
    for (const FunctionId id : module.functions.ids()) {
        if (module.functions[id].is_external() && module.functions[id].name == model.name) {
            return id;
        }
    }
    Function declaration{.name = model.name, .return_type = model.return_type};
    for (const TempId parameter : model.parameters) {
        declaration.parameters.push_back(declaration.add_temp(model.temps[parameter].type));
    }
    return module.functions.add(std::move(declaration));
}

} // namespace

Importer::Importer(Module& into, const Module& from, std::function<bool(const Function&)> stays_external)
    : into_(into), from_(from), stays_external_(std::move(stays_external)), function_copies_(from.functions.size()),
      global_copies_(from.globals.size()) {}

FunctionId Importer::import(FunctionId original) {
    const FunctionId copy = copy_of(original);
    while (!untranslated_.empty()) {
        const FunctionId next = untranslated_.back();
        untranslated_.pop_back();
        translate_body(next);
    }
    return copy;
}

FunctionId Importer::copy_of(FunctionId original) {
    FunctionId& copy = function_copies_[original];
    const Function& function = from_.functions[original];
    if (!copy && (function.is_external() || stays_external_(function))) {
        copy = declare_like(into_, function);
    } else if (!copy) {
        copy = into_.functions.add(function);
        untranslated_.push_back(copy);
    }
    return copy;
}

GlobalId Importer::copy_of(GlobalId original) {
    GlobalId& copy = global_copies_[original];
    if (!copy) {
        copy = into_.globals.add(from_.globals[original]);
    }
    return copy;
}

void Importer::translate_body(FunctionId copy) {
    Function function = into_.functions[copy]; // not a reference, since copy_of makes the vector grow
    function.is_exported = false;
    function.position = no_offset;
    for_each_quad(function, [&](Quad& quad) {
        quad.position = no_offset;
        if (quad.op == Op::Call) {
            quad.arg1 = copy_of(quad.arg1.function());
        }
        for_each_use(function, quad, [&](Operand& use) { use = use.is_global() ? copy_of(use.global()) : use; });
    });
    into_.functions[copy] = std::move(function);
}

std::vector<FunctionId> called_externals(const Module& module) {
    std::vector<FunctionId> externals;
    IdVector<FunctionId, bool> seen(module.functions.size());
    for (const Function& function : module.functions) {
        for_each_call(function, [&](const Quad& call) {
            const FunctionId callee = call.arg1.function();
            if (!seen[callee] && module.functions[callee].is_external()) {
                externals.push_back(callee);
            }
            seen[callee] = true;
        });
    }
    return externals;
}

void give_main_a_result(Module& module) {
    const FunctionId main = module.find_defined("main");
    if (!main || module.functions[main].return_type != Type::Void) {
        return;
    }
    module.functions[main].return_type = Type::I32;
    for (Block& block : module.functions[main].blocks) {
        if (Quad& exit = block.terminator(); exit.op == Op::Return) {
            exit.type = Type::I32;
            exit.arg1 = Operand::integer(0);
        }
    }
}

void demand_not_exported(const Module& module, std::string_view symbol) {
    for (const Function& function : module.functions) {
        if (function.is_exported && function.name == symbol) {
            throw InputError(fmt::format("'{}' cannot be exported, because the program also calls an external "
                                         "function of that name",
                                         symbol));
        }
    }
}

} // namespace quadc::ir
