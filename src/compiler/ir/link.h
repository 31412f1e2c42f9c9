// Copies functions from one module to another, with everything that they use and nothing that they do not.
#pragma once

#include "ir/module.h"

#include <functional>

namespace quadc::ir {

class Importer {
public:
    /// A function of `from` for which `stays_external` holds is only declared in `into`.
    Importer(Module& into, const Module& from, std::function<bool(const Function&)> stays_external);

    /// Returns the copy, which is not exported and has no source positions. Nothing is copied twice.
    FunctionId import(FunctionId original);

private:
    FunctionId copy_of(FunctionId original);
    GlobalId copy_of(GlobalId original);
    void translate_body(FunctionId copy);

    Module& into_;
    const Module& from_;
    std::function<bool(const Function&)> stays_external_;
    IdVector<FunctionId, FunctionId> function_copies_;
    IdVector<GlobalId, GlobalId> global_copies_;
    std::vector<FunctionId> untranslated_;
};

/// The external functions that some quadruple calls, each once.
std::vector<FunctionId> called_externals(const Module& module);

/// Start-up code takes the result of `main` for the exit status, so this makes a `main` without a result return 0.
void give_main_a_result(Module& module);

/// Throws InputError if the module exports `symbol`, which is the linker's name for an external function that it calls.
/// The exported function would receive the calls that are meant for the other one.
void demand_not_exported(const Module& module, std::string_view symbol);

} // namespace quadc::ir
