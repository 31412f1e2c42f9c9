// Fuzzes the MiniMachine's loader and simulator.
#include "machine.h"
#include "machines/mm/loader.h"
#include "machines/mm/machine.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    std::optional<machines::mm::Program> program = machines::mm::load(source, diagnostics);
    fuzz::expect_explained(program.has_value(), diagnostics, source);
    if (program) {
        machines::mm::Machine machine(std::move(*program), /*keeps_profile=*/size % 2 == 0);
        fuzz::exercise(machine);
    }
    return 0;
}
