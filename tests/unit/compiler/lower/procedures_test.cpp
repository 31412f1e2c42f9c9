// Nested procedures, reference parameters, forward declarations, results and entry points.
#include "compiler/lower/languages/languages.h"

namespace quadc::testing {
namespace {

TEST_CASE("a nested procedure reaches the variables of the right activation") {
    CHECK(result_of(pascal_program(R"(
        var n, sum: integer;
        procedure outer;
          var mine: integer;
          procedure add; begin sum := sum + mine; write(sum, ' ') end;
        begin mine := n; n := n - 1; if n <> 0 then outer; add end;
        begin read(n); outer end.)"),
                    "4") == "1 3 6 10 |0");
}

TEST_CASE("access links are followed through several levels, and passed to siblings and ancestors") {
    CHECK(result_of(pascal_program(R"(
        procedure a(depth: integer; var total: integer);
          var r: real; c: char; v: array [1..3] of integer;
          procedure show; begin write(c, v[2], ' ') end;
          procedure b(k: integer);
            procedure empty;
              procedure d(i: integer);
              begin
                if i > 0 then d(i - 1) else if k > 0 then b(k - 1) else if depth > 0 then a(depth - 1, total);
                v[2] := v[2] + 1; r := r + 0.5; total := total + k
              end;
            begin d(1) end;
          begin empty; show end;
        begin r := 0; c := chr(ord('a') + depth); v[2] := 0; b(1); write(r, ' ') end;
        var total: integer;
        begin a(1, total); write(total) end.)")) == "a2 a4 2.000000 b2 b4 2.000000 4|0");
}

TEST_CASE("only the variables that a nested procedure uses are in the frame") {
    const ir::Module module = pascal_program(R"(
        procedure p; var shared, own: integer;
          procedure q; begin shared := 1 end;
        begin own := 2; q; write(shared + own) end;
        begin p end.)")
                                  .lowered();
    const ir::Function& outer = module.functions[module.find_defined("p")];
    REQUIRE(outer.locals.size() == 1);
    CHECK(outer.locals[ir::LocalId(0)].count == 1);
    CHECK(module.functions[module.find_defined("p.q")].parameters.size() == 1);
}

TEST_CASE("a nested function may use arrays with initialisers, array parameters, constants and statics") {
    CHECK(result_of(c_program(R"(
        int f(int a[]) {
            int pad = 1; int b[20] = {1, 2}; const int k = 3; static int s = 4;
            int g(int i) { s += pad; return a[i] + b[i] + b[19] + k + s; }
            return g(1);
        }
        int main() { int a[2] = {10, 20}; putint(f(a)); return f(a); })")) == "30|31");
}

TEST_CASE("a reference parameter is the variable itself") {
    CHECK(result_of(pascal_program(R"(
        var g: integer; a: array [1..2] of integer; c: char;
        procedure swap(var x, y: integer); var t: integer; begin t := x; x := y; y := t end;
        procedure both(var x, y: integer); begin x := 1; y := 2; g := g + x; write(x) end;
        procedure next(var l: char); begin l := chr(ord(l) + 1) end;
        procedure local(v: integer); var w: integer; d: char;
        begin w := 9; d := 'x'; swap(v, w); next(d); write(v, w, d) end;
        begin
          g := 1; a[1] := 5; swap(g, a[g]); write(g, a[1]);
          both(g, g); local(3); c := 'a'; next(c); write(c)
        end.)")) == "51493yb|0");
}

TEST_CASE("a function gives its result by assigning to its name, and is called without brackets") {
    CHECK(result_of(pascal_program(R"(
        var n: integer;
        function next: integer; begin n := n + 1; next := n end;
        function Fact(k: integer): integer;
          procedure base; begin FACT := 1 end;
        begin if k < 2 then base else fact := k * fact(k - 1) end;
        function count: integer; begin n := n - 1; count := 0; if n > 0 then count := count + 1 end;
        begin write(next, next, ' ', fact(5), ' '); n := 4; write(count) end.)")) == "12 120 3|0");
    CHECK(
        contains(pascal_program("function f: integer; begin end; begin write(f) end.").run_checked(), "uninitialised"));
    CHECK(contains(pascal_program("function f: integer; begin end; begin f := 1 end.").messages(), "can be assigned"));
}

TEST_CASE("forward declarations allow mutual recursion, also between nested procedures") {
    CHECK(result_of(pascal_program(R"(
        procedure run(n: integer);
          function odd: boolean; forward;
          function even: boolean; begin if n = 0 then even := true else begin n := n - 1; even := odd end end;
          function odd: boolean; begin if n = 0 then odd := false else begin n := n - 1; odd := even end end;
        begin write(even) end;
        begin run(7); run(4) end.)")) == "falsetrue|0");
    CHECK(pascal_program("procedure p; forward; begin end.").messages() ==
          "'p' is declared here, but is never defined");
    CHECK(contains(
        pascal_program("procedure p(var x: real); forward; procedure p(x: real); begin end; begin end.").messages(),
        "other types"));
}

TEST_CASE("a recursive sort") {
    CHECK(result_of(pascal_program(R"(
        const n = 8;
        type list = array [1..n] of integer;
        var data: list; i: integer;
        procedure sort(var a: list);
          procedure quick(low, high: integer);
            var i, j, pivot: integer;
            procedure exchange; var t: integer; begin t := a[i]; a[i] := a[j]; a[j] := t; i := i + 1; j := j - 1 end;
          begin
            i := low; j := high; pivot := a[(low + high) div 2];
            repeat
              while a[i] < pivot do i := i + 1;
              while a[j] > pivot do j := j - 1;
              if i <= j then exchange
            until i > j;
            if low < j then quick(low, j);
            if i < high then quick(i, high)
          end;
        begin quick(1, n) end;
        begin for i := 1 to n do read(data[i]); sort(data); for i := 1 to n do write(data[i]) end.)"),
                    "5 3 8 1 9 2 7 3") == "12335789|0");
}

TEST_CASE("wrong calls and jumps are errors") {
    const std::string start = "const k = 1; var r: real; procedure p(var x: integer); begin end; ";
    CHECK(contains(pascal_program(start + "begin p(1 + 2) end.").messages(), "passed by reference"));
    CHECK(contains(pascal_program(start + "begin p(k) end.").messages(), "passed by reference"));
    CHECK(contains(pascal_program(start + "begin p(r) end.").messages(), "must be an int, but it is a float"));
    CHECK(c_program("int main() { while (1) { void f() { break; } } }").messages() == "'break' must be inside a loop");
}

TEST_CASE("a name that the quadruples cannot hold, or that they use for the entry point, is changed") {
    CHECK(result_of(pascal_program("var a$b, a_b, $: integer; procedure main; begin write(a$b, a_b, $) end;"
                                   "begin a$b := 1; a_b := 2; $ := 3; main end.")) == "123|0");
    lang::Dialect dialect = c_dialect();
    dialect.entry_point = "start";
    CHECK(result_of(c_program("int main() { return 1; } int start() { return main() + 1; }", dialect)) == "|2");
    CHECK(contains(c_program("int main() {}", dialect).messages(), "no function 'start'"));
}

TEST_CASE("C-Minus has a main with no result, and its own library") {
    lang::Dialect dialect = c_dialect();
    dialect.features = dialect.features + lang::Set{lang::Feature::VoidMain};
    dialect.library = lang::Library::CMinus;
    CHECK(result_of(c_program("void main() { output(input() + 1); outputFloat(2); return; }", dialect), "4") ==
          "5\n2.000000\n|0");
    CHECK(contains(c_program("void main() {}").messages(), "must be 'int main()'"));
}

TEST_CASE("implicit variables are shared by all functions") {
    lang::Dialect dialect = c_dialect();
    dialect.rules = {lang::Rule::ImplicitVariables};
    CHECK(result_of(c_program("void f() { x += 2; } int main() { f(); f(); return x; }", dialect)) == "|4");
}

} // namespace
} // namespace quadc::testing
