// Random test programs. Each ends quickly, does nothing undefined, keeps to its edition and prints what it computes.
// The same request gives the same bytes on every machine.
#pragma once

#include "judge/generate/edition.h"

#include <string>

namespace quadc::judge::generate {

struct Request {
    const Edition* edition = nullptr;
    std::uint64_t seed = 1;
    int size = 150;  ///< about how many statements
    Features with{}; ///< used in every program; Float and BeyondC are otherwise used in some and in none
    Features without{};
    std::string errors{}; ///< the codes of the BUAA errors to plant; empty for a correct program
};

struct TestProgram {
    std::string source;
    std::string input;
    std::string expected; ///< the output, with the exit status where the language's tests record it
    std::string errors;   ///< the course's error.txt, if errors were planted
};

TestProgram generate_program(const Request& request);

} // namespace quadc::judge::generate
