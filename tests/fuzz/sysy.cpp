// Fuzzes the front end on SysY.
#include "front_end.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    quadc::fuzz::read_program(quadc::fuzz::source_of(data, size),
                              {"sysy", "sysy2022", "buaa2023", "buaa2024", "buaa2025", "buaa2026"});
    return 0;
}
