// For tests that start from the text of quadruples.
#pragma once

#include "catch.h"
#include "ir/interpreter.h"
#include "ir/reader.h"

namespace quadc::testing {

inline ir::Module read_quads(std::string_view text) {
    const Source source("test.quads", std::string(text));
    Diagnostics diagnostics;
    std::optional<ir::Module> module = ir::read(source, diagnostics);
    INFO(render(diagnostics, source));
    REQUIRE(module);
    return std::move(*module);
}

/// What the program prints, then "|" and its exit status or its fault.
inline std::string outcome(const ir::Module& module, std::string input = "") {
    Console console(std::move(input));
    const ir::Execution execution = ir::interpret(module, console, {.max_steps = 50'000'000});
    return console.output() + "|" + (execution.fault ? execution.fault->text : std::to_string(execution.status));
}

} // namespace quadc::testing
