// The table of targets, and each target's selection and emission: quadruples go in, and a fact about the code comes
// out. tests/cli/ runs such code on the machines.
#include "catch.h"
#include "quads.h"
#include "support/failure.h"
#include "target/code_generator.h"

#include <algorithm>

namespace quadc::target {
namespace {

using Catch::Matchers::Equals;
using testing::read_quads;

/// A module whose function `f` has the parameters p, x and y, and that body, which must assign r.
ir::Module module_with(const std::string& body) {
    return read_quads("extern void $_sysy_starttime(i32)\nglobal i32 @table[4]\n"
                      "function i32 @main() { (ret, 0, _, _) }\n"
                      "function i32 @f(ptr p, i32 x, i32 y) {\n" +
                      body + "\n(ret, r, _, _) }\n");
}

Assembly assembly_of(std::string_view name, ir::Module module, int level) {
    const Target& target = target_named(name);
    if (target.legalise != nullptr) {
        target.legalise(module);
    }
    return generate_code(target, std::move(module), {.level = level, .verify = true});
}

bool code_has(std::string_view name, const std::string& body, std::string_view text, int level = 1) {
    const std::string code = assembly_of(name, module_with(body), level).text;
    UNSCOPED_INFO(code);
    return code.find(text) != std::string::npos;
}

/// Whether any instruction has a virtual register for its result.
bool has_virtual_registers(const codegen::Function& function) {
    bool found = false;
    for (const ir::BlockId block : function.order) {
        for (const codegen::Instruction& instruction : function.blocks[block].code) {
            found |= codegen::is_virtual(instruction.result);
        }
    }
    return found;
}

TEST_CASE("each target is found by its name, and can read and write a character") {
    for (const Target& target : all_targets()) {
        CHECK(&target_named(target.name) == &target);
        CHECK(std::ranges::count(target.primitives, ir::Routine::GetChar) == 1);
        CHECK(std::ranges::count(target.primitives, ir::Routine::PutChar) == 1);
    }
    CHECK_THROWS_AS(target_named("vax"), UsageError);
}

TEST_CASE("selection gives virtual registers, and allocation leaves none") {
    const auto* name = GENERATE("mm", "mips", "riscv32", "riscv64");
    const int level = GENERATE(0, 1);
    ir::Module module = module_with("(*, x, y, r)");
    CodeGenerator generator(target_named(name), module, {.level = level, .verify = true});
    const codegen::Function selected = generator.select(module.find_defined("f"));
    CHECK(has_virtual_registers(selected));
    CHECK_FALSE(has_virtual_registers(generator.allocate(selected)));
}

TEST_CASE("each line of code has a source position or none") {
    const auto* name = GENERATE("mm", "mips", "riscv64", "llvm");
    const Assembly code = assembly_of(name, module_with("(=, 1, _, r) (j<, x, y, L1) (=, 2, _, r) L1:"), 0);
    CHECK(std::cmp_equal(code.positions.size(), std::ranges::count(code.text, '\n')));
}

TEST_CASE("the code of the target quads reads back") {
    const std::string text = assembly_of("quads", module_with("(*, x, y, r)"), 0).text;
    CHECK_THAT(assembly_of("quads", read_quads(text), 0).text, Equals(text));
}

TEST_CASE("a target refuses a feature only if it lacks it") {
    const auto refuses = [](std::string_view name, const std::string& body) {
        Diagnostics diagnostics;
        check_features(module_with(body), target_named(name), diagnostics);
        return diagnostics.has_errors();
    };
    CHECK(refuses("riscv32", "(itof, x, _, t) (ftoi, t, _, r)"));
    CHECK_FALSE(refuses("riscv64", "(itof, x, _, t) (ftoi, t, _, r)"));
    CHECK(refuses("riscv64", "(cast, p, _, r)"));
    CHECK_FALSE(refuses("riscv32", "(cast, p, _, r)"));
}

TEST_CASE("a constant added to an index becomes the offset of the load") {
    CHECK(code_has("riscv64", "(+, x, 3, i) (=[], p, i, r)", ", 12("));
    CHECK(code_has("mips", "(+, x, 3, i) (=[], p, i, r)", ", 12("));
    CHECK(code_has("mm", "(+, x, 3, i) (=[], p, i, r)", ",3("));
}

TEST_CASE("nothing is folded after its operand has changed, across a timer, or where it could wrap") {
    CHECK_FALSE(code_has("riscv64", "(+, x, 3, i) (=, y, _, x) (=[], p, i, r)", ", 12("));
    CHECK_FALSE(code_has("riscv64", "(+, x, 3, i) (call, $_sysy_starttime, [1], _) (=[], p, i, r)", ", 12("));
    CHECK(code_has("riscv64", "(+, x, 2147483647, i) (=[], p, i, r)", "addw"));
}

TEST_CASE("an address is deferred to its uses only if its assignment dominates them") {
    const std::string start = "L1: (&[], p, x, base)";
    const std::string end = "(&[], base, 5, q) L2: (=[], q, 0, r) (+, x, 1, x) (j<, x, y, L1)";
    CHECK(code_has("riscv64", start + end, ", 20("));
    CHECK_FALSE(code_has("riscv64", start + "(j!=, x, 0, L2)" + end, ", 20("));
}

TEST_CASE("a division becomes a shift only for a positive power of two") {
    CHECK_FALSE(code_has("riscv64", "(/, x, 8, r)", "divw"));
    CHECK(code_has("riscv64", "(/, x, 8, r)", "divw", 0));
    CHECK(code_has("riscv64", "(/, x, -2147483648, r)", "divw"));
}

TEST_CASE("two stores of zero become one only at a multiple of eight bytes") {
    const std::string local = "local i32 &a[4]\n(=, 0, _, r)";
    CHECK(code_has("riscv64", local + "([]=, &a, 2, 0) ([]=, &a, 3, 0)", "sd zero"));
    CHECK_FALSE(code_has("riscv64", local + "([]=, &a, 1, 0) ([]=, &a, 2, 0)", "sd zero"));
}

TEST_CASE("a branch gets its long form only when its target is out of range") {
    const auto branch_over = [](int steps) {
        std::string body = "(=, x, _, r) (j==, x, y, L1)";
        for (int step = 0; step < steps; ++step) {
            body += "(^, r, y, r)";
        }
        return body + "L1:";
    };
    CHECK_FALSE(code_has("riscv64", branch_over(200), ", 1f", 0));
    CHECK(code_has("riscv64", branch_over(1100), ", 1f", 0));
    CHECK_FALSE(code_has("mips", branch_over(1100), "L_beyond", 0));
    CHECK(code_has("mips", branch_over(8100), "L_beyond", 0));
}

TEST_CASE("an offset from a label is not written like an exponent") {
    CHECK(code_has("mips", "(=[], @table, 2, r)", "g_table + 8", 0));
}

TEST_CASE("the MiniMachine does an operation on bits by arithmetic where it can") {
    const auto first_op = [](const std::string& body) {
        ir::Module module = module_with(body);
        target_named("mm").legalise(module);
        return module.functions[module.find_defined("f")].blocks[ir::entry_block].quads.front().op;
    };
    CHECK(first_op("(<<, x, 3, r)") == ir::Op::Mul);
    CHECK(first_op("(&, x, 255, r)") == ir::Op::And);
    CHECK(first_op("(&, x, 254, r)") == ir::Op::Call);
}

} // namespace
} // namespace quadc::target
