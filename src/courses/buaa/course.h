// The files that Beihang's course asks a student's compiler to write.
#pragma once

#include "compiler/options.h"
#include "lang/dialect.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>
#include <vector>

namespace quadc::courses::buaa {

/// The course's assignments, in order.
enum class CourseStage : std::uint8_t { Lexer, Parser, Symbols, Llvm, Mips };

constexpr std::string_view course_error_file = "error.txt";

/// As `--stage` takes them, in the order of CourseStage.
std::vector<std::string_view> course_stage_names();

/// The name must be one of those.
CourseStage course_stage(std::string_view name);

/// What the stage writes for a correct program: "lexer.txt", ...
std::string_view course_file_name(CourseStage stage);

/// False for the symbol stage of 2023, which writes only error.txt.
bool has_own_file(const lang::Dialect& edition, CourseStage stage);

struct CourseFile {
    std::string_view name;
    std::string text;
};

/// The stage's own file, or error.txt if the program has errors that the stage reports. Those are then in
/// `diagnostics`, which has no errors otherwise. 2023 has no symbol.txt, so there a correct program gets an empty
/// error.txt.
///
/// Up to the symbol stage, a semantic error that has no code is only a warning. Any other error without a code means
/// that there is no answer. Of `options`, the language and the target are not read.
std::optional<CourseFile> course_file(const Source& source, const lang::Dialect& edition, CourseStage stage,
                                      Diagnostics& diagnostics, compiler::Options options = {});

} // namespace quadc::courses::buaa
