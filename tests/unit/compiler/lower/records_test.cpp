// Records, arrays with bounds, Booleans and type names.
#include "ast/print.h"
#include "compiler/lower/languages/languages.h"

namespace quadc::testing {
namespace {

const std::string shapes = R"c(
    struct point { int x; float weight; int y; };
    struct shape { char label[4]; struct point corner[2]; int sides[12]; };
    void show(struct point p) { putf("(%d %.1f %d)", p.x, p.weight, p.y); }
)c";

TEST_CASE("a record is one object for each element type") {
    const ir::Module module = c_program(shapes + "struct shape all[3]; int main() {}").lowered();
    std::string objects;
    for (const ir::Global& global : module.globals) {
        objects += global.name.starts_with("all") ? global.name + "*" + std::to_string(global.count) + " " : "";
    }
    CHECK(objects == "all.i8*12 all.i32*48 all.f32*6 ");
}

TEST_CASE("records nest, lie in arrays, and are assigned whole") {
    CHECK(result_of(c_program(shapes + R"(
        struct shape all[3];
        int main() {
            struct shape s = {"ab", {{1, 2.5, 3}, {4}}};
            int i = 0;
            s.sides[11] = 7;
            all[2] = all[i++] = s;
            s.corner[0].x = 9; all[0].corner[1] = s.corner[0]; all[2] = all[2];
            show(all[0].corner[1]); show(all[2].corner[0]); show(all[2].corner[1]); show(all[1].corner[1]);
            putch(all[2].label[1]);
            return all[2].sides[11] + i;
        })")) == "(9 2.5 3)(1 2.5 3)(4 0.0 0)(0 0.0 0)b|8");
}

TEST_CASE("records are passed by value or by reference, and returned") {
    CHECK(result_of(c_program(shapes + R"(
        struct point g = {1, 0.5, 2};
        struct point turned(struct point p) { int t = p.x; p.x = p.y; p.y = t; return p; }
        struct point walk(int n) { if (n == 0) return g; struct point p = walk(n - 1); p.x += n; return turned(p); }
        void grow(struct point &p) { p.weight += 1; }
        int keep(struct point p) { g.x = 50; return p.x; }
        int total(struct point ps[], int n) { return n == 0 ? 0 : ps[n - 1].y + total(ps, n - 1); }
        int main() {
            show(turned(g)); show(g); g = turned(turned(turned(g))); grow(g); show(g); show(walk(2));
            struct point ps[2] = {1, 1, 10, 2, 2, 20};
            grow(ps[1]); show(g.x < 0 ? g : ps[1]); turned(g);
            putint(keep(g));
            return total(ps, 2) + turned(g).y;
        })")) == "(2 0.5 1)(1 0.5 2)(2 1.5 1)(3 1.5 3)(2 3.0 20)2|80");
}

TEST_CASE("a record argument is copied before the next argument is evaluated") {
    CHECK(c_program(shapes + R"(
        struct point g;
        int change() { g.x = 5; return 1; }
        int first(struct point p, int unused) { return p.x; }
        int main() { return first(g, change()); })")
              .run() == "|0");
}

TEST_CASE("constant, empty and pointer-holding records") {
    CHECK(result_of(c_program(shapes + R"(
        const struct point table[2] = {{1, 2, 3}, {4, 5, 6}};
        int sized[table[1].y];
        struct nothing {} none[2];
        int;
        struct holder { int *p; int point; };
        struct nothing pass(struct nothing n) { return n; }
        int main() {
            int x = 1; struct holder a = {&x, 2}; struct holder b = a; auto c = table[x];
            *b.p = 7; b.p = &a.point; *b.p += 1; none[0] = pass(none[1]); sized[5] = 1; show(c);
            return x * 10 + a.point;
        })")) == "(4 5.0 6)|73");
}

TEST_CASE("the run-time checks see each field") {
    const auto checked = [](const std::string& body) {
        return c_program(shapes + "int main() { struct shape a, b; a.sides[0] = 4; " + body + " }").run_checked();
    };
    CHECK(checked("b = a; return b.sides[0];") == "|4");
    CHECK(contains(checked("b.sides[1] = 1; b = a; return b.sides[1];"), "uninitialised"));
    CHECK(contains(checked("a.corner[2].x = 1;"), "index 2 is outside"));
}

TEST_CASE("wrong uses of records are errors") {
    const auto errors = [](const std::string& body) {
        return c_program(shapes + "const struct point c = {}; int main() { struct point p; " + body + " }").messages();
    };
    CHECK(errors("p.wieght;") == "'struct point' has no field 'wieght'; did you mean 'weight'?");
    CHECK(errors("p.x.y;") == "this is an int, not a record, so it has no field 'y'");
    CHECK(errors("p = 1;") == "a record (struct point) is needed here, but this is an int");
    CHECK(contains(errors("p + p;"), "cannot be applied"));
    CHECK(contains(errors("if (p) return 1;"), "a test is needed"));
    CHECK(contains(errors(R"(putf("%d", p);)"), "an int is needed"));
    CHECK(contains(errors("c.x = 1;"), "is a constant"));
    CHECK(contains(errors("struct point f() { return p; } f().x = 1;"), "can be assigned"));
    CHECK(contains(errors("struct point { int x; } q = p;"), "different types"));
    CHECK(contains(errors("struct a { int x; float x; };"), "a field 'x' already"));
    CHECK(contains(errors("struct a { int x = 1; };"), "cannot have a value"));
    CHECK(contains(errors("struct a { static int x; };"), "only plain variables"));
    CHECK(errors("struct a { struct a inner; } v = {1}; v.inner.x;") == "'struct a' is not declared");
    CHECK(contains(errors("struct point *q;"), "a pointer cannot point to a record"));
    CHECK(contains(errors("static struct point q = c;"), "copy a whole record"));
    CHECK(contains(errors("struct point q = {1, 2, 3, 4};"), "too many values"));
    CHECK(contains(errors("struct a { int x[500000000]; float y[500000000]; };"), "larger than the limit"));
}

TEST_CASE("arrays have any bounds, and Pascal copies them whole") {
    CHECK(result_of(pascal_program(R"(
        const low = -2; greeting = 'it''s ';
        type row = array [low..2] of integer;
             item = record key: char; seen: boolean; values: row end;
        var grid: array [1..2, 'a'..'c'] of item; a, b: row; i: integer; flags: array [false..true] of char;
        function doubled(r: row): row; var i: integer;
        begin for i := low to 2 do begin doubled[i] := 2 * r[i]; r[i] := 0 end end;
        procedure outer(x: item);
          procedure inner; begin x.values[2] := 1; write(x.key, x.values[-2]) end;
        begin inner end;
        begin
          for i := low to 2 do a[i] := i;
          b := a; a[0] := 9; grid[2, 'c'].values := doubled(b); grid[2, 'c'].key := 'k';
          grid[1] := grid[2]; outer(grid[1]['c']); flags[true] := 'y';
          writeln(greeting, b[0], b[2], grid[1, 'c'].values[2], grid[1, 'a'].seen, flags[1 < 2])
        end.)")) == "k-4it's 024falsey\n|0");
    CHECK(pascal_program("var a: array [5..9] of char; begin a[4] := 'x' end.").run_checked() ==
          "|the index 4 is outside the array's bounds, 5..9");
    CHECK(result_of(pascal_program("var a: array [2147483646..2147483647] of integer; i: integer;"
                                   "begin read(i); a[i] := 3; write(a[2147483647]) end."),
                    "2147483647") == "3|0");
}

TEST_CASE("Pascal's operators, Booleans and input") {
    CHECK(result_of(pascal_program(R"(
        const half = 1 / 2; yes = not false;
        var i: integer; r: real; c: char; b: boolean;
        begin
          read(c, i, r); b := (i > 5) and yes;
          write(i div 2, ' ', i / 2, ' ', i mod 2 * half + r, ' ', b = (c < 'b'), ord(b), 010, '''', '\')
        end.)"),
                    "a 7 1.25") == "3 3.500000 1.750000 true110'\\|0");
}

TEST_CASE("in C a Boolean converts to and from numbers") {
    CHECK(result_of(c_program("bool g = 0.5; int main() { bool b = 256; bool z = 0; b += 1; return b + g + z; }")) ==
          "|2");
}

TEST_CASE("Pascal's types are strict") {
    const auto errors = [](const std::string& body) {
        return pascal_program("type t = integer; var i: t; c: char; b: boolean; " + body + " end.").messages();
    };
    CHECK(errors("begin i := 1 / 1") == "an int is needed here, but this is a float");
    CHECK(errors("begin b := 1") == "a Boolean is needed here, but this is an int");
    CHECK(errors("begin i := c + 1") == "this operator cannot be applied to a char and an int");
    CHECK(errors("begin i := 1.0 div 2") == "this operator cannot be applied to a float and an int");
    CHECK(contains(errors("begin i := t"), "is a type"));
    CHECK(contains(errors("begin read(b)"), "a number is needed"));
    CHECK(errors("x: i; begin") == "'i' is not a type");
    CHECK(contains(errors("x: array [2..1] of t; begin"), "2..1"));
    CHECK(contains(errors("x: array [-2147483647..2147483647] of record end; begin"), "larger than the limit"));
    CHECK(contains(errors("x: array [0..1] of t; y: array [1..2] of t; begin x := y"), "(int[1..2])"));
    CHECK(contains(errors("x: array [0..1] of char; begin write(x)"), "or a string is needed"));
}

TEST_CASE("the tree and the symbol table show the new constructs") {
    const TestProgram program = pascal_program(R"(
        type pair = record a: array [1..2] of real end;
        procedure p(var x: pair); var i: integer;
        begin for i := 2 downto 1 do case i of 1, 2: write(x.a[i]); else end end;
        begin end.)");
    const std::string symbols = ast::print_symbols(program.tree, program.source, Format::Text);
    CHECK(contains(symbols, "type       record {a: float[1..2]}"));
    CHECK(contains(symbols, "function   void(pair&)"));
    const std::string tree = print(ast::outline_of(program.tree), program.source, Format::Text);
    for (const char* part : {"RecordType pair", "ArrayType float[1..2]", "x : pair&", "CountedFor downto", "Arm",
                             "Default", "Field a : float[1..2]"}) {
        CHECK(contains(tree, part));
    }
}

} // namespace
} // namespace quadc::testing
