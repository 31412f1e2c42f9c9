// Fuzzes C--: the front end, the search for repairs, and the answers to labs 1 and 2.
#include "courses/nju/marking.h"
#include "courses/nju/scheme.h"
#include "courses/nju/tree.h"
#include "front_end.h"
#include "support/failure.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadc;
    namespace nju = courses::nju;
    const Source source = fuzz::source_of(data, size);
    fuzz::read_program(source, {"cmm"});

    // The size of the input chooses one requirement to turn off.
    const nju::Without without{static_cast<nju::Requirement>(size % 8)};
    try {
        const std::vector<nju::Error> errors = nju::all_errors(source, without);
        const std::string scheme = nju::marking_scheme(errors, source, 2, without);
        fuzz::expect(without.contains(nju::Requirement::Comments) ||
                         !nju::mark_errors(scheme, nju::print_errors(errors, source), source),
                     "the judge accepts quadc's own errors");
        if (nju::syntax_errors(source, without).empty()) {
            fuzz::expect(nju::print_tree(source, without).starts_with("Program ("), "a valid text has a tree");
        }
    } catch (const InputError&) { // a limit
    }
    return 0;
}
