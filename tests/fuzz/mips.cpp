// Fuzzes the MIPS assembler and simulator.
#include "machine.h"
#include "machines/mips/assembler.h"
#include "machines/mips/machine.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    const auto system = static_cast<machines::MipsSystem>(size % 3); // so that each set of rules is tried
    std::optional<machines::mips::Program> program = machines::mips::assemble(source, system, diagnostics);
    fuzz::expect_explained(program.has_value(), diagnostics, source);
    if (program) {
        machines::mips::Machine machine(std::move(*program), {.checks_convention = size % 2 == 0});
        fuzz::exercise(machine);
    }
    return 0;
}
