// The lines that errors.h plants in a correct program.
#pragma once

#include "judge/generate/edition.h"

namespace quadc::judge::generate {

/// Where a line may stand.
enum class Site : std::uint8_t { InFunction, OutsideLoops, BetweenFunctions };

/// A line that holds exactly one error, and uses none of the program's own names. Each `$` in it is replaced by a
/// number that no other line has.
struct FaultyLine {
    std::string_view code; ///< the course's name for the error, if it has one
    std::string_view text;
    Features needs{};
    Site site = Site::InFunction;
    Features lacks{}; ///< it is an error only without these
};

/// Only errors that the language's definition states. Those that merely follow from C are left out.
std::span<const FaultyLine> faulty_lines(Family family);

/// Lines with no error, for what C-- has in its first two labs and cannot run: floats, globals and the like.
std::span<const FaultyLine> cmm_front_end_lines();

} // namespace quadc::judge::generate
