// Fuzzes irsim's code. What loads must run, and what is read into quadruples must verify and be written as code that
// loads again.
#include "courses/nju/irsim/machine.h"
#include "courses/nju/irsim/reader.h"
#include "courses/nju/irsim/writer/procedure.h"
#include "ir/verifier.h"
#include "machine.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    namespace irsim = courses::nju::irsim;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    std::optional<irsim::Program> program = irsim::load(source, Severity::Warning, diagnostics);
    fuzz::expect_explained(program.has_value(), diagnostics, source);
    if (!program) {
        return 0;
    }
    irsim::Machine machine(source, std::move(*program));
    fuzz::exercise(machine);

    const std::optional<ir::Module> module = irsim::read(source, diagnostics);
    fuzz::expect_explained(module.has_value(), diagnostics, source);
    if (module) {
        ir::verify(*module, "reading");
        const Source written("written", irsim::writer::write(*module, static_cast<int>(size % 3)).text);
        fuzz::expect(irsim::load(written, Severity::Error, diagnostics).has_value(), "written code loads");
    }
    return 0;
}
