// One table for each family of languages.
#include "judge/generate/faulty_lines.h"

#include <vector>

namespace quadc::judge::generate {
namespace {

constexpr Site at_file_level = Site::BetweenFunctions;

/// These use the names that the planter declares: limit, spare, row, helper and first_of.
std::vector<PlantedLine> buaa_lines() {
    using enum Feature;
    return {
        {"a", "if (spare & limit) spare = 1;", {LoneOperatorError}},
        {"a", "if (spare < 2 | spare > 5) spare = 1;", {LoneOperatorError}},
        {"a", R"(printf("#1\n");)", {FormatError}},
        {"a", R"(printf("%d & more\n", spare);)", {FormatError}},
        {"b", "{ int twice, twice; }"},
        {"b", "{ const int twice = 1; int twice[2]; }", {Arrays}},
        {"b", "void faulty$(int twice, int twice) { }", {}, at_file_level},
        {"b", "void faulty$(int twice) { int twice; }", {}, at_file_level},
        {"b", "void helper() { }", {}, at_file_level},
        {"c", "spare = unknown + 1;"},
        {"c", "unknown = spare;"},
        {"c", "unknown(spare);"},
        {"c", "{ { int inner = 1; } spare = inner; }"},
        {"d", "spare = helper(1);"},
        {"d", "helper(1, spare, limit);"},
        {"d", "helper();"},
        {"e", "helper(row, 1);"},
        {"e", "spare = first_of(spare);"},
        {"e", "first_of(row[0]);"},
        {"e", "{ char letters[2]; first_of(letters); }", {Char}},
        {"e", "{ int table[2][2]; first_of(table); }", {Matrices}},
        {"e", "spare = 'a';", {StrictTypes, Char}},
        {"e", "{ char letter = 65; }", {StrictTypes, Char}},
        {"e", "spare = (int)('a' + 1);", {StrictTypes, Char}},
        {"e", "spare = row['a'];", {StrictTypes, Char}},
        {"e", R"(printf("%c\n", spare);)", {StrictTypes, Char}},
        {"e", "char faulty$() { return 1; }", {StrictTypes, Char}, at_file_level},
        {"e", "spare[0] = 1;", {StrictTypes}},
        {"e", "spare(1);", {StrictTypes}},
        {"e", "switch (spare) { case 'a': break; }", {Switch, Char}},
        {"f", "void faulty$() { return 0; }", {}, at_file_level},
        {"f", "void faulty$(int n) { if (n) { return n + 1; } }", {}, at_file_level},
        {"g", "int faulty$() { }", {}, at_file_level},
        {"g", "int faulty$(int n) { if (n) return 1; else return 2; }", {}, at_file_level},
        {"h", "limit = 2;"},
        {"h", "limit = getint();", {}, Site::InFunction, {StrictTypes}},
        {"h", "limit = get_int();", {StrictTypes}},
        {"h", "for (limit = 0; spare < 0; ) { }", {For}},
        {"h", "{ const int fixed[2] = {1, 2}; fixed[0] = 3; }", {Arrays}},
        {"i", "{ spare = 1 }"},
        {"j", "spare = helper(1, 2;"},
        {"j", "void faulty$(int n { }", {}, at_file_level},
        {"j", "while (spare < 0 { }", {While}},
        {"j", "switch (spare { }", {Switch}},
        {"j", "spare = (int 'a';", {StrictTypes, Char}},
        {"k", "spare = row[0;"},
        {"k", "void faulty$(int list[) { }", {}, at_file_level},
        {"l", R"(printf("%d %d\n", spare);)"},
        {"l", R"(printf("none\n", spare);)"},
        {"l", R"(printf("%c\n");)", {Char}},
        {"l", R"(printf("%d %s\n", spare);)", {StrictTypes, Char}},
        {"m", "break;", {}, Site::OutsideLoops},
        {"m", "if (spare) continue;", {}, Site::OutsideLoops},
        {"m", "switch (spare) { case 1: continue; }", {Switch}, Site::OutsideLoops},
        {"n", "switch (spare) { case 1: break; case 1: break; }", {Switch}},
        {"n", "switch (spare) { default: break; case 2: default: break; }", {Switch}},
    };
}

/// These are for SysY and MiniDecaf. A line that needs AssignmentValues is used only for MiniDecaf.
std::vector<PlantedLine> like_c_lines() {
    using enum Feature;
    return {
        {"", "return 0 return 0;"},
        {"", "return 1 @;"},
        {"", "return 1 2;"},
        {"", "RETURN 0;"},
        {"", "return -;", {Unary}},
        {"", "return 1 +;", {Arithmetic}},
        {"", "return (1 + 2;", {Arithmetic}},
        {"", "return 1 < > 2;", {ValueTests}},
        {"", "return 2147483648;", {Complement}},
        {"", "return unknown;", {Variables}},
        {"", "unknown = 1;", {Variables}},
        {"", "int twice = 1; int twice = 2;", {Variables}},
        {"", "int sooner = later; int later = 1;", {Variables}},
        {"", "int spare = 1; spare + 1 = 2;", {Variables}},
        {"", "int 1st = 1;", {Variables}},
        {"", "const int fixed = 1; fixed = 2;", {Const}},
        {"", "int spare = 1; const int fixed = spare;", {Const}},
        {"", "{ int inner = 1; } inner = 2;", {Blocks}},
        {"", "if (1) int inner = 1;", {Branches}},
        {"", "if 1 return 0;", {Branches}},
        {"", "return 1 ? 2;", {Choose}},
        {"", "break;", {Break, AssignmentValues}, Site::OutsideLoops},
        {"", "continue;", {Break, AssignmentValues}, Site::OutsideLoops},
        {"", "for (int inner = 0; inner < 1; inner = 1) ; inner = 2;", {For, AssignmentValues}},
        {"", "unknown(1);", {Functions}},
        {"", "int spare = 1; spare(2);", {Functions, AssignmentValues}},
        {"", "int pair(int a, int c) { return a; } int faulty() { return pair(1); }", {Functions}, at_file_level},
        {"", "int twice() { return 1; } int twice() { return 2; }", {Functions}, at_file_level},
        {"", "int faulty(int twice) { int twice = 1; return 0; }", {Functions, AssignmentValues}, at_file_level},
        {"", "int faulty(int a); int faulty() { return 0; }", {Prototypes}, at_file_level},
        {"", "void faulty() { return 1; }", {Void, Functions}, at_file_level},
        {"", "int twice = 1; int twice() { return 2; }", {Globals, Functions}, at_file_level},
        {"", "int one() { return 1; } int faulty = one();", {Globals, Functions}, at_file_level},
        {"", "int spare = 1; spare[0] = 2;", {Arrays}},
        {"", "int row[2]; row[0][1] = 2;", {Arrays}},
        {"", "int row[2]; row = 1;", {Arrays}},
        {"", "int spare = 2; int row[spare];", {Arrays}},
        {"", "int row[0];", {Arrays, AssignmentValues}},
        {"", "int row[2] = {1, 2, 3};", {Arrays, Const}},
        {"", "int row[2] = {1.5};", {Arrays, Float}},
        {"", "int one(int a) { return a; } int faulty() { int row[2]; return one(row); }", {Arrays}, at_file_level},
        {"", "int spare = 1; int *address = spare;", {Pointers}},
        {"", "int spare = 1; *spare = 2;", {Pointers}},
        {"", "int *address = &1;", {Pointers}},
    };
}

std::vector<PlantedLine> minic_faulty_lines() {
    return {
        {"", "spare := ;"},
        {"", "spare = 1;"},
        {"", "spare := 1 ? 2;"},
        {"", "spare := (1 + 2;"},
        {"", "read 1;"},
        {"", "repeat spare := 1 end;"},
        {"", "if 1 < 2 < 3 then spare := 1 end;"},
        {"", "if 1 then spare := 1 end;"},
        {"", "spare := 1 < 2;"},
        {"", "write (1 < 2) + 1;"},
        {"", "break;", {Feature::Break}, Site::OutsideLoops},
        {"", "goto nowhere;", {Feature::Goto}},
    };
}

std::vector<PlantedLine> cmm_faulty_lines() {
    using enum Feature;
    return {
        {"A", "{ int wa$ = ~1; }"},
        {"A", "{ int wa$ = 1; wa$ = wa$ & 2; }"},
        {"A", "{ int wa$; wa$ = @wa$; }"},
        {"B", "{ int wa$[2]; wa$[0, 1] = 1; }"},
        {"B", "{ int wa$; wa$ = 1 + ; }"},
        {"B", "{ int wa$; wa$ = (1 + 2; }"},
        {"B", "{ int wa$; wa$ = 1 }"},
        {"B", "{ int wa$[2.5]; }"},
        {"B", "int wa$ = 1;", {}, at_file_level},
        {"1", "{ int wa$; wa$ = unknown$ + 1; }"},
        {"2", "{ int wa$; wa$ = unknown$(1); }"},
        {"3", "{ int wa$; float wa$; }"},
        {"3", "{ int wa$; { int wa$; } }", {}, Site::InFunction, {Shadowing}},
        {"4", "int wf$() { return 1; } int wf$() { return 2; }", {}, at_file_level},
        {"5", "{ int wa$; wa$ = 1.5; }"},
        {"5",
         "{ struct { int wm$; } wa$; struct { int wn$; } wb$; wa$ = wb$; }",
         {},
         Site::InFunction,
         {StructuralEquality}},
        {"6", "{ int wa$ = 1; 10 = wa$; }"},
        {"7", "{ float wa$ = 1.5; 10 + wa$; }"},
        {"8", "int wf$() { return 1.5; }", {}, at_file_level},
        {"9", "int wf$(int wa$) { return wa$; } int wg$() { return wf$(1, 2); }", {}, at_file_level},
        {"9", "int wf$(int wa$) { return wa$; } int wg$() { return wf$(1.5); }", {}, at_file_level},
        {"10", "{ int wa$; wa$[0]; }"},
        {"11", "{ int wa$ = 1; wa$(2); }"},
        {"12", "{ int wa$[2]; wa$[1.5] = 1; }"},
        {"13", "{ int wa$; wa$.wm$; }"},
        {"14", "{ struct { int wm$; } wa$; wa$.wn$; }"},
        {"15", "struct WS$ { int wm$; float wm$; };", {}, at_file_level},
        {"15", "struct WS$ { int wm$ = 1; };", {}, at_file_level},
        {"16", "struct WS$ { int wm$; }; struct WS$ { int wn$; };", {}, at_file_level},
        {"17", "{ struct WS$ wa$; }"},
        {"18", "int wf$(int wa$);", {Prototypes}, at_file_level},
        {"19", "int wf$(int wa$); int wf$(float wb$); int wf$(int wc$) { return wc$; }", {Prototypes}, at_file_level},
    };
}

std::vector<PlantedLine> make_cmm_front_end_lines() {
    using enum Feature;
    return {
        {"", "{ float wa$ = 1.5, wb$ = 00.250; wa$ = -wa$ * wb$ / 3.14159; if (wa$ < wb$) wb$ = wa$; }"},
        {"", "{ float wa$ = 1.5e3, wb$ = .5E03; wa$ = 43.e-4 + wb$; }", {Exponents}},
        {"", "int wa$, wb$[2][3]; float wc$;", {}, at_file_level},
        {"", "int;", {}, at_file_level},
        {"", "float wf$(float wa$, int wb$[2][2]) { if (wb$[0][1]) return wa$; else return 0.5; }", {}, at_file_level},
        {"", "struct WS$ { int wm$; float wn$[2]; } wa$; struct WS$ wf$() { return wa$; }", {}, at_file_level},
        {"", "{ struct { int wm$; } wa$, wb$; wa$.wm$ = 1; wb$ = wa$; }"},
        {"", "{ struct { int wm$; } wa$; struct { int wn$; } wb$; wa$ = wb$; }", {StructuralEquality}},
        {"", "int wf$(int wa$); int wf$(int wb$) { return wb$; }", {Prototypes}, at_file_level},
    };
}

} // namespace

std::span<const PlantedLine> faulty_lines(Family family) {
    static const std::vector<PlantedLine> buaa = buaa_lines();
    static const std::vector<PlantedLine> like_c = like_c_lines();
    static const std::vector<PlantedLine> minic = minic_faulty_lines();
    static const std::vector<PlantedLine> cmm = cmm_faulty_lines();
    switch (family) {
    case Family::Buaa: return buaa;
    case Family::MiniC: return minic;
    case Family::Cmm: return cmm;
    default: return like_c;
    }
}

std::span<const PlantedLine> cmm_front_end_lines() {
    static const std::vector<PlantedLine> lines = make_cmm_front_end_lines();
    return lines;
}

} // namespace quadc::judge::generate
