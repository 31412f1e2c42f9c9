// Runs short pieces of MiniMachine and MIPS code, and checks their results, faults and costs.
#include "catch.h"

#include "machines/simulate.h"

#include <fmt/format.h>

using namespace quadc;
using namespace quadc::machines;
using Ending = Simulation::Ending;

namespace {

Simulation run_mm(const std::string& code, const std::string& input = "", const SimulateOptions& options = {}) {
    return run_quietly(MachineKind::MiniMachine, Source("test.mm", code), input, options);
}

Simulation run_mips(const std::string& code, const std::string& input = "", const SimulateOptions& options = {}) {
    return run_quietly(MachineKind::Mips, Source("test.s", code), input, options);
}

/// What the instructions leave in $a0, when they start with the two numbers in $t0 and $t1.
std::string mips_result(std::string_view instructions, int left, int right) {
    const Simulation done =
        run_mips(fmt::format("li $t0, {}\nli $t1, {}\n{}\nli $v0, 1\nsyscall\n", left, right, instructions));
    CHECK(done.errors.empty());
    return done.output;
}

const std::string mm_factorial = "0: IN 0,0,0\n1: LDC 1,1(0)\n2: MUL 1,1,0\n3: LDA 0,-1(0)\n4: JGT 0,-3(7)\n"
                                 "5: OUT 1,0,0\n6: HALT 0,0,0\n";

} // namespace

TEST_CASE("the MiniMachine's arithmetic wraps around, and its division truncates") {
    const auto result = [](std::string_view opcode, const std::string& input) {
        return run_mm(fmt::format("0: IN 0,0,0\n1: IN 1,0,0\n2: {} 2,0,1\n3: OUT 2,0,0\n", opcode), input).output;
    };
    CHECK(result("ADD", "2147483647 1") == "-2147483648\n");
    CHECK(result("SUB", "3 10") == "-7\n");
    CHECK(result("MUL", "65536 65537") == "65536\n");
    CHECK(result("DIV", "-7 2") == "-3\n");
    CHECK(result("DIV", "-2147483648 -1") == "-2147483648\n");
}

TEST_CASE("each conditional jump of the MiniMachine tests the sign of its register") {
    const auto taken = [](std::string_view opcode) {
        const std::string code =
            fmt::format("0: IN 0,0,0\n1: LDC 1,1(2)\n2: {} 0,1(7)\n3: LDC 1,0(2)\n4: HALT 1,1,0\n", opcode);
        return fmt::format("{}{}{}", run_mm(code, "-5").status, run_mm(code, "0").status, run_mm(code, "5").status);
    };
    CHECK(taken("JLT") == "100");
    CHECK(taken("JLE") == "110");
    CHECK(taken("JEQ") == "010");
    CHECK(taken("JNE") == "101");
    CHECK(taken("JGE") == "011");
    CHECK(taken("JGT") == "001");
}

TEST_CASE("the MiniMachine counts the same steps in threaded code and with a profile") {
    for (const bool profile : {false, true}) {
        const Simulation done = run_mm(mm_factorial, "5", {.profile = profile});
        CHECK(done.output == "120\n");
        CHECK(done.instructions == 19);
    }
    CHECK(run_mm(mm_factorial, "5", {.profile = true}).profile.time_by_line().at(2) == 5);
    CHECK(run_mm(mm_factorial, "5", {.max_steps = 19}).ending == Ending::Exited);
    CHECK(run_mm(mm_factorial, "5", {.max_steps = 18}).ending == Ending::OutOfSteps);
}

TEST_CASE("a fault of the MiniMachine names the line of its instruction") {
    for (const char* faulty : {"DIV 0,0,1", "LD 0,1024(1)", "ST 0,-1(1)", "LDC 7,1024(0)", "IN 0,0,0"}) {
        CAPTURE(faulty);
        const Simulation done = run_mm(fmt::format("0: LDC 0,3(0)\n1: {}\n", faulty));
        CHECK(done.ending == Ending::Faulted);
        CHECK(contains(done.errors, "test.mm:2:"));
    }
    CHECK(run_mm("0: JUMP 0,0,0\n").ending == Ending::NotLoaded);
    CHECK(run_mm("* memory 1024 2048\n0: LD 0,1024(1)\n").ending == Ending::Exited);
}

TEST_CASE("MIPS tells signed operations from unsigned ones") {
    CHECK(mips_result("addu $a0, $t0, $t1", INT32_MAX, 1) == "-2147483648");
    CHECK(mips_result("slt $a0, $t0, $t1", -1, 1) == "1");
    CHECK(mips_result("sltu $a0, $t0, $t1", -1, 1) == "0");
    CHECK(mips_result("srav $a0, $t0, $t1", -16, 34) == "-4");
    CHECK(mips_result("srlv $a0, $t0, $t1", -16, 28) == "15");
    CHECK(mips_result("mult $t0, $t1\nmfhi $a0", -1, 2) == "-1");
    CHECK(mips_result("multu $t0, $t1\nmfhi $a0", -1, 2) == "1");
    CHECK(mips_result("div $t0, $t1\nmfhi $a0", -7, 2) == "-1");
}

TEST_CASE("MIPS memory is little-endian") {
    CHECK(mips_result("sw $t0, 0($sp)\nlb $a0, 0($sp)", 0x1234FF, 0) == "-1");
    CHECK(mips_result("sw $t0, 0($sp)\nlbu $a0, 1($sp)", 0x1234FF, 0) == "52");
}

TEST_CASE("MIPS faults on signed overflow and on a bad address") {
    for (const char* faulty : {"add $t0, $t0, $t0", "lw $t0, 1($sp)", "sw $t0, 0($zero)"}) {
        CAPTURE(faulty);
        const Simulation done = run_mips(fmt::format("li $t0, 0x7fffffff\n{}\n", faulty));
        CHECK(done.ending == Ending::Faulted);
        CHECK(contains(done.errors, "test.s:2:"));
    }
}

TEST_CASE("the MIPS assembler resolves later labels and expands macros") {
    const Simulation done = run_mips(".macro show(%label)\nla $a0, %label\nli $v0, 4\nsyscall\n.end_macro\n"
                                     ".text\nj over\nshow(skipped)\nover: show(shown)\n"
                                     ".data\nskipped: .asciiz \"no\"\nshown: .asciiz \"yes\"\n");
    CHECK(done.output == "yes");
    CHECK(run_mips("j nowhere\n").ending == Ending::NotLoaded);
}

TEST_CASE("a MIPS pseudo-instruction counts as the instructions that it stands for") {
    CHECK(run_mips("li $t0, 5\n").instructions == 1);
    CHECK(run_mips("li $t0, 0x12345678\n").instructions == 2);
}

TEST_CASE("MIPS reads a number from a whole line, and exits with a status modulo 256") {
    const std::string code = "li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 17\nsyscall\n";
    CHECK(run_mips(code, " 259\r\n").status == 3);
    CHECK(run_mips(code, "1 2\n").ending == Ending::Faulted);
}

TEST_CASE("a changed saved register is a fault only when the convention is checked") {
    const std::string code = "main: jal f\nli $v0, 10\nsyscall\nf: li $s3, 1\njr $ra\n";
    CHECK(run_mips(code).ending == Ending::Exited);
    const Simulation checked = run_mips(code, "", {.check_convention = true});
    CHECK(checked.ending == Ending::BrokeConvention);
    CHECK(contains(checked.errors, "$s3"));
}
