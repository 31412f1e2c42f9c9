// Fuzzes the RISC-V assembler, linker and simulator.
#include "machine.h"
#include "machines/riscv/machine.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    using machines::riscv::Width;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    std::optional<machines::riscv::Program> program = machines::riscv::load(
        source, size % 3 == 0 ? Width::Bits32 : Width::Bits64, lang::Library::Contest, diagnostics);
    fuzz::expect_explained(program.has_value(), diagnostics, source);
    if (program) {
        machines::riscv::Machine machine(std::move(*program), {.checks_convention = size % 2 == 0});
        fuzz::exercise(machine);
    }
    return 0;
}
