// The lines that errors.h plants in a correct program.
#pragma once

#include "judge/generate/edition.h"

namespace quadc::judge::generate {

/// Where a line may stand.
enum class Site : std::uint8_t { InFunction, OutsideLoops, BetweenFunctions };

/// A line that is inserted into a finished program, and uses none of that program's names. Each `$` in it is replaced
/// by a number that no other line has.
struct PlantedLine {
    std::string_view code; ///< the course's name for the error, if it has one
    std::string_view text;
    Features needs{};
    Site site = Site::InFunction;
    Features lacks{}; ///< it is an error only without these
};

/// Each of these lines has exactly one error, which the language's own definition states.
std::span<const PlantedLine> faulty_lines(Family family);

/// Lines with no error, for what C-- has in its first two labs and cannot run: floats, globals and the like.
std::span<const PlantedLine> cmm_front_end_lines();

} // namespace quadc::judge::generate
