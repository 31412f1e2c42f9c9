// For tests of a pass: quadruples go in, and the test states a fact about the quadruples that come out.
//
//     const Optimised result = run_passes("gvn", main_function("(call, $getint, [], x) ..."), {"3", "-1"});
//     CHECK(result.count(Op::Mul) == 1);
//     CHECK_FALSE(run_passes("gvn", ...).has_changed);
#pragma once

#include "ir/printer.h"
#include "opt/pipeline.h"
#include "opt/vocabulary.h"
#include "quads.h"
#include "support/text.h"

namespace quadc::opt::testing {

using quadc::testing::outcome;
using quadc::testing::read_quads;

/// A program whose `main` has that body. The common routines are declared, and `others` stands before `main`.
inline std::string main_function(const std::string& body, const std::string& others = "") {
    return "extern i32 $getint()\nextern void $putint(i32)\nextern void $putch(i32)\n" + others +
           "\nfunction i32 @main() {\n" + body + "\n}\n";
}

struct Optimised {
    Module module;            ///< in SSA form, as the last pass left it
    std::string text;         ///< the same, printed
    bool has_changed = false; ///< by the last pass in the list; the others only prepare its input

    /// How many quadruples have the operation, in one function or else in all of them.
    int count(Op op, std::string_view function_name = "") const {
        int total = 0;
        for (const Function& function : module.functions) {
            if (function_name.empty() || function.name == function_name) {
                for (const Block& block : function.blocks) {
                    total += static_cast<int>(std::ranges::count(block.quads, op, &Quad::op));
                }
            }
        }
        return total;
    }
};

/// Runs the passes, whose names are separated by commas, and verifies the result of each. Then checks that the program
/// behaves on each input as it did before. A program that never ends is given no inputs.
inline Optimised run_passes(std::string_view passes, const std::string& quads,
                            const std::vector<std::string>& inputs = {""}, const ir::Costs& costs = {}) {
    const Module original = read_quads(quads);
    Optimised result{original, ""};
    Options options{.costs = costs, .verify = true};
    for (const std::string_view name : split(passes, ',')) {
        options.passes.emplace_back(name);
    }
    options.observer = [&](const PassRun& run, const Module& module) {
        result.has_changed |= run.pass == options.passes.back();
        if (run.pass != "leave-ssa" || options.passes.back() == "leave-ssa") {
            result.module = module;
        }
    };
    Module finished = original;
    optimise(finished, options);
    result.text = ir::print(result.module);
    for (const std::string& input : inputs) {
        INFO("with the input '" << input << "', after " << passes << ":\n" << result.text);
        CHECK(outcome(finished, input) == outcome(original, input));
    }
    return result;
}

} // namespace quadc::opt::testing
