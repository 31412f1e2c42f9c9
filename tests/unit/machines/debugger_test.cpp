// Types commands to the debugger, and checks what it answers.
#include "catch.h"

#include "machines/debug.h"

using namespace quadc;
using namespace quadc::machines;

namespace {

using Lines = std::vector<std::string>;

/// What is said after each typed line.
Lines debug_answers(MachineKind kind, const std::string& code, const Lines& typed,
                    const debug::DebugOptions& options = {}) {
    Lines answers(1);
    const auto ask = [&](const std::string& /*prompt*/) -> std::optional<std::string> {
        const std::size_t next = answers.size() - 1;
        answers.emplace_back();
        return next < typed.size() ? std::optional(typed[next]) : std::nullopt;
    };
    const auto tell = [&](std::string_view text) { answers.back() += text; };
    REQUIRE(debug_code(kind, Source("test", code), {ask, tell}, options) == 0);
    REQUIRE(answers.size() == typed.size() + 2);
    return {answers.begin() + 1, answers.end() - 1};
}

Lines debug_countdown(const Lines& typed, const debug::DebugOptions& options = {"3"}) {
    const std::string code = "0: IN 0,0,0\n1: OUT 0,0,0\n2: LDA 0,-1(0)\n3: JGT 0,-3(7)\n4: HALT 0,0,0\n";
    return debug_answers(MachineKind::MiniMachine, code, typed, options);
}

} // namespace

TEST_CASE("a breakpoint stops before its instruction each time, until it is removed") {
    const Lines said = debug_countdown({"b 1", "g", "g", "x 1", "g"});
    CHECK(said[1].starts_with("Breakpoint 1 at 1\n"));
    CHECK(said[2].starts_with("OUT instruction prints: 3\nBreakpoint 1 at 1\n"));
    CHECK(said[4] == "OUT instruction prints: 2\nOUT instruction prints: 1\nHALT: 0,0,0\nHalted\n");
}

TEST_CASE("a watchpoint reports the old and the new value, forwards and backwards") {
    const Lines said = debug_countdown({"w r0", "g", "g", "g", "v"});
    CHECK(contains(said[1], "r0: 0 -> 3"));
    CHECK(contains(said[3], "r0: 2 -> 1"));
    CHECK(contains(said[4], "r0: 3 -> 2\nBack at step 3\n"));
}

TEST_CASE("stepping back restores the registers, and repeats neither input nor output") {
    const Lines said = debug_countdown({"s 3", "9", "r", "s 4", "r", "u 4", "r"}, {});
    CHECK(said[2].starts_with("0:    8 "));
    CHECK(said[4].starts_with("0:    7 "));
    CHECK(said[5].starts_with("Back at step 3\n"));
    CHECK(said[6] == said[2]);
}

TEST_CASE("clearing the machine starts the input again") {
    const Lines said = debug_countdown({"g", "c", "s 2"});
    CHECK(said[2] == "OUT instruction prints: 3\nOK\n");
}

TEST_CASE("a limit on steps ends an endless run") {
    const Lines said = debug_answers(MachineKind::MiniMachine, "0: LDA 7,-1(7)\n", {"g"}, {.max_steps = 50});
    CHECK(said[0] == "Stopped after 50 steps\n");
}

TEST_CASE("on MIPS a label names a breakpoint or a watched word") {
    const std::string code = ".data\ncount: .word 4\n.text\nli $t0, 9\nstore: sw $t0, count\nli $v0, 10\nsyscall\n";
    const Lines said = debug_answers(MachineKind::Mips, code, {"b store", "w count", "g", "g", "b nowhere"});
    CHECK(said[2].starts_with("Breakpoint 1 at store\n"));
    CHECK(said[3].starts_with("Watchpoint 2 on count: 4 -> 9\n"));
    CHECK(said[4].starts_with("Breakpoint location?"));
}
