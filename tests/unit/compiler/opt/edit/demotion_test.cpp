// Moving variables to memory.
#include "compiler/opt/pass_test.h"
#include "ir/verifier.h"
#include "opt/edit/demotion.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("any set of variables can be demoted, including parameters, pointers and phis that exchange values") {
    const Module original = read_quads(main_function("(call, @f, [3, @table], r) (ret, r, _, _)", R"(
        global i32 @table[2]
        function i32 @f(i32 n, ptr p) ssa {
        start: (j, _, _, loop)
        loop: (phi, [start: 1, loop: b], _, a) (phi, [start: 2, loop: a], _, b) (phi, [start: 0, loop: j], _, i)
        (call, $putint, [a], _) (+, i, 1, j) (j<, j, n, loop)
        ([]=, p, 1, b) (=[], @table, 1, r) (ret, r, _, _) })"));
    REQUIRE(outcome(original) == "121|2");
    const FunctionId id = original.find_defined("f");
    for (std::size_t set = 0; set < std::size_t{1} << original.functions[id].temps.size(); ++set) {
        Module module = original;
        std::vector<TempId> variables;
        for (const TempId temp : module.functions[id].temps.ids()) {
            if ((set >> temp.index() & 1) != 0) {
                variables.push_back(temp);
            }
        }
        demote_to_memory(module.functions[id], variables);
        CHECK(module.functions[id].locals.size() == variables.size());
        CHECK_FALSE(ir::find_flaw(module));
        CHECK(outcome(module) == "121|2");
    }
}

} // namespace
} // namespace quadc::opt::testing
