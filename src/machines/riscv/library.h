// The library that RISC-V programs are linked with, both here and by the GNU linker: start-up code, input and output.
#pragma once

#include "lang/dialect.h"
#include "machines/riscv/object.h"

#include <filesystem>
#include <string>

namespace quadc::machines::riscv {

/// The library as one file of assembly. If `input_log` is given, the library appends all that it reads to that file,
/// up to a little more than `most_logged_bytes`.
std::string library_text(Width width, lang::Library library, const std::filesystem::path& input_log = {});

constexpr std::size_t most_logged_bytes = 64 << 20;

/// The same, assembled. Both are made only once, and are safe to call from several threads.
const Object& library_object(Width width, lang::Library library);

} // namespace quadc::machines::riscv
