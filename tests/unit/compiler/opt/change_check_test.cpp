// Plays a pass that misreports its change, and expects --verify to notice.
#include "compiler/opt/pass_test.h"
#include "opt/change_check.h"

namespace quadc::opt::testing {
namespace {

/// What the check says of an edit to a function whose entry block is a call, a sum and a branch.
std::string verdict_on(const std::function<Change(Context&, Block&)>& edit) {
    Module module = run_passes("ssa",
                               main_function("(call, $getint, [], x) (+, x, 1, y) (j<, y, 0, low)"
                                             "(ret, 1, _, _) low: (ret, y, _, _)",
                                             "global i32 @g[1]"),
                               {"3"})
                        .module;
    const Options options;
    Program program(module, options);
    program.analyse();
    Context context(program, module.find_defined("main"));
    context.definitions();
    const Function before = context.function;
    const Change change = edit(context, context.function.blocks[entry_block]);
    context.settle(change);
    return find_stale_analysis(before, change, context).value_or("right");
}

TEST_CASE("a change to the flow graph must be reported as one") {
    for (const Change change : {Change::None, Change::Quads, Change::Flow}) {
        const std::string verdict = verdict_on([&](Context&, Block& entry) {
            std::swap(entry.targets[0], entry.targets[1]);
            return change;
        });
        CHECK(contains(verdict, change == Change::Flow ? "right" : "changed the flow graph"));
    }
}

TEST_CASE("a change to a quadruple must be reported, and recorded if the definitions are kept") {
    const auto edit_sum = [](Change change, bool keeps_definitions) {
        return verdict_on([&](Context& context, Block& entry) {
            entry.quads[1].arg2 = constant(2);
            return keeps_definitions ? context.keeping_definitions(change) : change;
        });
    };
    CHECK(edit_sum(Change::Quads, false) == "right");
    CHECK(contains(edit_sum(Change::None, false), "changed quadruples"));
    CHECK(contains(edit_sum(Change::Quads, true), "kept definitions"));
}

TEST_CASE("a function pass may not add a side effect") {
    const std::string verdict = verdict_on([](Context&, Block& entry) {
        entry.quads.insert(entry.quads.begin(), {Op::Store, Type::I32, GlobalId(0), constant(0), constant(1)});
        return Change::Quads;
    });
    CHECK(contains(verdict, "side effect"));
}

} // namespace
} // namespace quadc::opt::testing
