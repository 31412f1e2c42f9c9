// Backpatching, and the behaviour of the three-address code that lowering makes.
#include "lower/code.h"
#include "trees.h"

namespace quadc::lower {
namespace {

using testing::analysed;

testing::TestProgram main_with(const std::string& body, const std::string& globals = "") {
    return analysed("int show(int x) { putint(x); return x; } " + globals + " int main() { " + body + " }");
}

int count_of(Op op, const ir::Module& module) {
    int total = 0;
    for (const ir::Block& block : module.functions[module.find_defined("main")].blocks) {
        total += static_cast<int>(std::ranges::count(block.quads, op, &ir::Quad::op));
    }
    return total;
}

TEST_CASE("backpatching fills every jump of a merged list") {
    Code code(nullptr);
    code.begin({"f"});
    const JumpList first = code.jump("next");
    CHECK_FALSE(code.is_reachable());
    const JumpList both = code.merge("next", first, code.jump("next"));
    code.emit({Op::Return, ir::Type::Void});
    code.backpatch_here("next", both);
    CHECK(code.is_reachable());
    code.emit({Op::Return, ir::Type::Void});

    const ir::Function function = code.finish();
    REQUIRE(function.blocks.size() == 4);
    CHECK(function.blocks[ir::BlockId(0)].targets[0] == ir::BlockId(3));
    CHECK(function.blocks[ir::BlockId(1)].targets[0] == ir::BlockId(3));
}

TEST_CASE("the trace shows the textbook's three operations on lists") {
    std::string actions;
    main_with("int x = 1; if (x < 1 || x > 2) x = 0;").lowered({.trace = [&](const TraceStep& step) {
        actions += step.action == "emit" || step.action == "function" ? "" : std::string(step.action) + " ";
    }});
    CHECK(actions == "makelist makelist backpatch makelist makelist merge backpatch rename backpatch ");
}

TEST_CASE("a condition is jumping code, and short-circuits") {
    const auto program = main_with("if (show(0) && show(1) || !show(2) || show(3) > 0) show(4); return 0;");
    CHECK(program.run() == "0234|0");
    CHECK(count_of(Op::Compare, program.lowered()) == 0);
    CHECK(main_with("return (2 && 3) + (0 || 5) + !7;").run() == "|2");
    CHECK(main_with("float z = 0; z = z / z; if (!(z < 1)) show(1); if (z >= 1) show(2);").run() == "1|0");
}

TEST_CASE("break and continue belong to the innermost loop") {
    CHECK(main_with("int i, j; for (i = 0; i < 3; i = i + 1) { if (i == 1) continue;"
                    "  j = 0; while (1) { if (j > i) break; show(j); j = j + 1; } } return i;")
              .run() == "0012|3");
    CHECK(analysed("repeat x := x + 1; if x = 1 then continue end; write x until x > 2", "minic").run() == "2\n3\n|0");
}

TEST_CASE("a goto may jump forward or back") {
    CHECK(analysed("goto b; a: write x; b: x := x + 1; if x < 3 then goto a end", "minic").run() == "1\n2\n|0");
}

TEST_CASE("operands are evaluated from left to right") {
    CHECK(main_with("int a[3]; a[show(1)] = show(2) - show(3); return a[1] + 2;").run() == "123|1");
    CHECK(analysed("int main() { int x = 1; return x + (x = 5) * 2; }", "minidecaf").run() == "|11");
    CHECK(analysed("int main() { int a[2]; int i = 0; a[i] = i = 1; return a[0]; }", "minidecaf").run() == "|1");
}

TEST_CASE("arrays are stored in row-major order") {
    CHECK(main_with("int a[2][3] = {{1}, {4, 5}}; putarray(6, a); return last(a[1]);",
                    "int last(int row[]) { return row[1]; }")
              .run() == "6: 1 0 0 4 5 0\n|5");
    CHECK(main_with("int i = 0; while (i < 2) { int a[40] = {1}; show(a[39]); a[39] = 7; i = i + 1; }").run() ==
          "00|0");
}

TEST_CASE("only a variable whose address is taken lives in memory") {
    const auto program =
        analysed("int main() { int x = 1; int y = 2; int *p = &y; *p = 5; return x + y; }", "minidecaf2020");
    const ir::Module module = program.lowered();
    CHECK(module.functions[module.find_defined("main")].locals.size() == 1);
    CHECK(program.run() == "|6");
}

TEST_CASE("conversions, statics and formats") {
    CHECK(main_with(R"(char c = 321; int i = -2.7; printf("%c %d %.1f%%", c, i, 3);)").run() == "A -2 3.0%|0");
    CHECK(main_with("next(); return next();", "int next() { static int n = 5; n = n + 1; return n; }").run() == "|7");
}

TEST_CASE("run-time checks stop at undefined behaviour, and nowhere else") {
    CHECK(main_with("int a[2] = {}; return show(a[1] + 3);").run_checked() == "3|3");
    CHECK(contains(main_with("int a[2][2] = {}; return a[0][2];").run_checked(), "index 2 is outside"));
    CHECK(contains(main_with("int a[2] = {}; return f(a);", "int f(int a[]) { return a[2]; }").run_checked(),
                   "reaches element 2"));
    CHECK(contains(main_with("int x; return x;").run_checked(), "uninitialised"));
    CHECK(contains(main_with("int x = 2147483647; return x + 1;").run_checked(), "signed overflow"));
    CHECK(contains(main_with("return f();", "int f() {}").run_checked(), "without a 'return'"));
    CHECK(contains(main_with("return show(1) + show(2);").run_checked(), "depends on the order"));
}

} // namespace
} // namespace quadc::lower
