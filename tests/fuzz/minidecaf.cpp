// Fuzzes the front end on MiniDecaf.
#include "front_end.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    quadc::fuzz::read_program(quadc::fuzz::source_of(data, size), {"minidecaf", "minidecaf2020"});
    return 0;
}
