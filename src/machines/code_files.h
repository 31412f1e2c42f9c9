// Works out which machine and which library a file of code was written for, when the user has not said.
#pragma once

#include "lang/dialect.h"
#include "machines/simulate.h"
#include "support/source.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines {

/// The simulator for a file that ends in .mm, .tm, .s or .asm, and for the BUAA course's mips.txt.
std::optional<MachineKind> machine_for_file(const std::filesystem::path& path);

/// The target of a file of assembly: mips if its registers have dollar signs, riscv32 if it says so or is written for
/// RARS, and otherwise riscv64.
std::string target_of_assembly(const Source& code);

/// The same, but a file is assumed to be MIPS code unless it has a word that only RISC-V has, such as `ecall` or `ret`.
std::string usual_target_of_assembly(const Source& code);

/// The library that a file of LLVM code was probably written for. That is the BUAA course's library if the file
/// declares a function that only that course has, and none that only the contest has. Otherwise it is the contest's
/// library, whose getint can read the course's input too.
lang::Library usual_llvm_library(std::string_view code);

} // namespace quadc::machines
