// Fuzzes the reader of quadruples. What it accepts must verify, print, read back and run.
#include "fuzz.h"
#include "ir/interpreter.h"
#include "ir/printer.h"
#include "ir/reader.h"
#include "ir/verifier.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    const std::optional<ir::Module> module = ir::read(source, diagnostics);
    fuzz::expect_explained(module.has_value(), diagnostics, source);
    if (!module) {
        return 0;
    }
    ir::verify(*module, "reading");
    const Source printed("printed", ir::print(*module));
    const std::optional<ir::Module> again = ir::read(printed, diagnostics);
    fuzz::expect(again && ir::print(*again) == printed.text(), "printed quadruples read back");
    Console console(fuzz::program_input);
    ir::interpret(*module, console, {fuzz::most_steps});
    return 0;
}
