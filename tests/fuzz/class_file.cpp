// Fuzzes the class-file reader: any bytes are read, or refused with an InputError.
#include "nullcat/library/class_reader.h"
#include "support/failure.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace quadc::nullcat;
    TypeTable types;
    try {
        read_class_file({reinterpret_cast<const char*>(data), size}, types);
    } catch (const quadc::InputError&) {
        return 0;
    }
    return 0;
}
