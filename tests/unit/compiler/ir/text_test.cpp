// The printer, the reader and the verifier, through the text of quadruples.
#include "ir/printer.h"
#include "quads.h"

namespace quadc::ir {
namespace {

std::string first_error(std::string_view text) {
    Diagnostics diagnostics;
    const Source source("bad.quads", std::string(text));
    REQUIRE(!read(source, diagnostics));
    return render(diagnostics, source);
}

std::string main_with(std::string_view body, std::string_view form = "") {
    return "function i32 @main() " + std::string(form) + " {\n" + std::string(body) + "\n}\n";
}

TEST_CASE("printed quadruples read back to the same text and run") {
    const std::string text = R"(global f32 @weights[9] = [1.5, -0.0, 7: 1e-45, 0f7F800000]
const i8 @string[6] = "a\"\\\001\n"
extern void $putstr(ptr)

function f32 @putstr(ptr var, i32 t1.1) {
    local i8 &local[3]
    var ptr unset
L0:
    (=.ptr, unset, _, i32)
    ([]=.i8, &local, 2, 300)
    (=[].f32, var, t1.1, t1)
    (ret.f32, t1, _, _)
}

export function i32 @main() ssa {
L0:
    (call, $putstr, [@string], _)
    (j, _, _, L1)
L1:
    (phi, [L0: 0, L1: t1], _, i)
    (+, i, 1, t1)
    (j<u, t1, 7, L1)
    (j, _, _, L2)
L2:
    (call.f32, @putstr, [@weights, 0], t2)
    (>.f32, t2, 1.0, t3)
    (select, t3, [t1, -1], t4)
    (ret, t4, _, _)
}
)";
    const Module module = testing::read_quads(text);
    CHECK(print(module) == text);
    CHECK(testing::outcome(module) == "a\"\\\001\n|7");
}

TEST_CASE("hand-written quadruples may fall through, and jump back to their first line") {
    const Module module = testing::read_quads("global i32 @n[1]\r\n" + main_with(R"(
        again: (=[], @n, 0, n)   # 计数
        (+, n, 3, n) ([]=, @n, 0, n)
        (j<, n, 10, again)
        (ret, n, _, _))"));
    CHECK(testing::outcome(module) == "|12");
    CHECK(print(testing::read_quads(print(module))) == print(module));
}

TEST_CASE("the reader places each kind of mistake") {
    CHECK(contains(first_error(main_with("(plus, 1, 2, a)")), "bad.quads:2:2: error: 'plus' is not an operation"));
    CHECK(contains(first_error(main_with("(ret, a, _, _)")), ":2:7: error: 'a' is never assigned"));
    CHECK(contains(first_error(main_with("(j, _, _, out)")), "'out' is not defined"));
    CHECK(contains(first_error(main_with("(=, 1, _, a)")), "must end with"));
    CHECK(contains(first_error(main_with("(ret, 1, _, _) end:")), "must follow the label"));
    CHECK(contains(first_error(main_with("(ret, 2147483648, _, _)")), "out of range"));
    CHECK(contains(first_error(main_with("(ret， 1, _, _)")), "full-width"));
    CHECK(contains(first_error("global i32 @a[2] = [1, 2, 3]"), "must lie inside"));
    CHECK(contains(first_error("global i32 @a[600000000]"), "2 GiB"));
    CHECK(contains(first_error("extern i32 $putint(f32)"), "other parameters"));
}

TEST_CASE("the verifier refuses ill-typed quadruples and broken SSA form") {
    CHECK(contains(first_error(main_with("(+, 1.0, 2, a) (ret, a, _, _)")), "is f32 where i32 is needed"));
    CHECK(contains(first_error(main_with("(%.f32, 1.0, 2.0, a) (ret, 0, _, _)")), "does not work on this type"));
    CHECK(contains(first_error(main_with("(ret, _, _, _)")), "its function's type"));
    CHECK(contains(first_error(main_with("(call, @main, [1], a) (ret, a, _, _)")), "one argument for each"));
    CHECK(contains(first_error(main_with("(=, 1, _, a) (=, 2, _, a) (ret, a, _, _)", "ssa")), "assigned once"));
    CHECK(contains(first_error(main_with("(j<, 1, 2, out) (=, 1, _, a) out: (ret, a, _, _)", "ssa")), "dominate"));
    CHECK(contains(
        first_error(main_with("a: (j<, 1, 2, c) b: (=, 1, _, x) c: (phi, [a: 1], _, y) (ret, y, _, _)", "ssa")),
        "one input from each predecessor"));
}

} // namespace
} // namespace quadc::ir
