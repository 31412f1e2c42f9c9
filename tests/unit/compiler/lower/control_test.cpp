// Switch statements, counted loops and temporaries.
#include "compiler/lower/languages/languages.h"

namespace quadc::testing {
namespace {

TEST_CASE("C's switch falls through, and its default may stand anywhere") {
    CHECK(result_of(c_program(R"(
        int main() {
            int i = 0;
            while (i < 7) {
                switch (i++) {
                case 0: putch('a');
                case 1: case 2 * 1: putch('b'); break;
                default: if (i == 6) putch('!');
                case 3: int k = i; switch (k) { case 4: putch('c'); break; } putch('d'); continue;
                case 6, -1: while (1) break; putch('e');
                }
                putch(' ');
            }
            switch (i) {} switch (i) { default: putch('z'); }
        })")) == "ab b b cdd!de z|0");
}

TEST_CASE("Pascal's case runs one arm, and break leaves the loop around it") {
    CHECK(result_of(pascal_program(R"(
        var c: char;
        begin
          for c := 'a' to 'z' do case c of 'a', 'c': write(1); 'b': ; 'e': break; else write(c); end;
          case c = 'e' of false: write('no') end
        end.)")) == "11d|0");
}

TEST_CASE("a switch is a chain of equality tests of one temporary") {
    const ir::Module module =
        c_program("int g; int main() { switch (g) { case 1: case 2: g = 0; case 3: return 1; } }").lowered();
    std::vector<ir::Quad> tests;
    for (const ir::Block& block : module.functions[module.find_defined("main")].blocks) {
        if (block.terminator().op == ir::Op::Branch) {
            tests.push_back(block.terminator());
        }
    }
    REQUIRE(tests.size() == 3);
    for (const ir::Quad& test : tests) {
        CHECK((test.relation == ir::Relation::Equal && test.arg1 == tests[0].arg1 && test.arg2.is_int()));
    }
}

TEST_CASE("wrong labels are errors") {
    const auto errors = [](const std::string& statement) {
        return c_program("int main() { int x = 0; " + statement + " }").messages();
    };
    CHECK(errors("switch (x) { case 65: case 'A': }") == "there is already a case for 65");
    CHECK(errors("switch (x) { default: default: }") == "there is already a default case");
    CHECK(contains(errors("switch (x) { case x: }"), "a case label must be known before"));
    CHECK(errors("switch (1.5) { case 1: }") == "an integer or a character is needed here, but this is a float");
    CHECK(errors("switch (x) { case 1: continue; }") == "'continue' must be inside a loop");
    CHECK(errors("switch (x) { case 1: int y; case 2: y = 1; }") == "'y' is not declared");
    CHECK(contains(pascal_program("begin case 1 of 'a': end end.").messages(), "an int is needed"));
    CHECK(contains(pascal_program("begin case 1 of 1: break end end.").messages(), "inside a loop"));
}

TEST_CASE("a counted loop evaluates its bounds once, and does not overflow") {
    const TestProgram program = pascal_program(R"(
        var i, first, last, turns: integer;
        begin
          read(first, last);
          for i := first to last do turns := turns + 1;
          for i := last downto first do begin turns := turns + 10; first := 0; i := 0 end;
          write(turns)
        end.)");
    CHECK(result_of(program, "2147483645 2147483647") == "33|0");
    CHECK(result_of(program, "-2147483648 -2147483647") == "22|0");
    CHECK(result_of(program, "5 5") == "11|0");
    CHECK(result_of(program, "5 4") == "0|0");
    CHECK(
        result_of(pascal_program("var c: char; b: boolean; n: integer; begin for c := chr(0) to chr(255) do n := n + 1;"
                                 "for b := true downto false do write(b); write(n) end.")) == "truefalse256|0");
    CHECK(contains(pascal_program("var r: real; begin for r := 1 to 2 do end.").messages(), "an integer or a"));
}

TEST_CASE("a temporary is evaluated once") {
    CHECK(result_of(c_program(R"(
        int n;
        struct pair { int a; float b; } pairs[2] = {{1, 2}, {3, 4}};
        int next() { return n++; }
        void spoil(struct pair p) { putint(p.a); pairs[1].a = 0; }
        int main() {
            putint(next() ?: next() ?: 9);
            twice (next()) putint;
            twice (pairs[next() - 2]) spoil;
            return n;
        })")) == "12233|4");
    CHECK(contains(c_program("int x = 1 ?: 2; int main() {}").messages(), "cannot use a temporary"));
}

} // namespace
} // namespace quadc::testing
