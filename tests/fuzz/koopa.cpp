// Fuzzes the Koopa reader. What it accepts must verify and run, and the writer's Koopa for it must read back.
#include "courses/pku/koopa/koopa.h"
#include "fuzz.h"
#include "ir/interpreter.h"
#include "ir/verifier.h"
#include "support/failure.h"
#include "target/code_generator.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    namespace koopa = courses::pku::koopa;
    const Source source = fuzz::source_of(data, size);
    Diagnostics diagnostics;
    const std::optional<ir::Module> module = koopa::read(source, diagnostics);
    fuzz::expect_explained(module.has_value(), diagnostics, source);
    if (!module) {
        return 0;
    }
    ir::verify(*module, "reading");
    Console console(fuzz::program_input);
    ir::interpret(*module, console, {fuzz::most_steps});

    static const target::Target writer = koopa::describe().target;
    for (const int level : {0, 1}) {
        try {
            const Source written("written",
                                 target::generate_code(writer, *module, {.level = level, .source = &source}).text);
            fuzz::expect(koopa::read(written, diagnostics).has_value(), "written Koopa reads back");
        } catch (const InputError&) { // the program is too large for the target
        }
    }
    return 0;
}
