// The order of functions, and recursion.
#include "ir/call_graph.h"

#include "quads.h"

namespace quadc::ir {
namespace {

TEST_CASE("callees come before their callers, and only the functions on a cycle are recursive") {
    const Module module = testing::read_quads(R"(
        extern i32 $getint()
        function i32 @main() { (call, @even, [], _) (call, @self, [], _) (ret, 0, _, _) }
        function void @even() { (call, @odd, [], _) (ret, _, _, _) }
        function void @odd() { (call, @even, [], _) (call, @leaf, [], _) (ret, _, _, _) }
        function void @self() { (call, @self, [], _) (call, @leaf, [], _) (ret, _, _, _) }
        function void @leaf() { (call, $getint, [], _) (ret, _, _, _) })");
    const CallGraph calls(module);
    std::string order;
    for (const FunctionId id : calls.bottom_up()) {
        order += module.functions[id].name + (calls.is_recursive(id) ? "* " : " ");
    }
    CHECK(order == "leaf odd* even* self* main ");
}

} // namespace
} // namespace quadc::ir
