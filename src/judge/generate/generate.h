// Random test programs. Each ends quickly, keeps to its edition, prints what it computes, and relies on nothing that
// its course leaves undefined or open. The same request gives the same bytes on every machine.
#pragma once

#include "judge/generate/edition.h"

#include <string>
#include <vector>

namespace quadc::judge::generate {

struct Request {
    const Edition* edition = nullptr;
    std::uint64_t seed = 1;
    int size = 150;  ///< about how many statements
    Features with{}; ///< used in every program; otherwise Float is used in some, and the edition's `on_request` in none
    Features without{};
    std::vector<std::string> errors{}; ///< the codes of the errors to plant, from errors.h; empty for a correct program
    int most_errors = 8;
    bool is_for_front_end = false; ///< a C-- program that is not to be run, and so may have floats but has no library

    /// Those that any of its programs may use.
    Features features() const;
};

struct PlantedError {
    int line;
    std::string code;
};

struct TestProgram {
    std::string source;
    std::string input;
    std::string expected;               ///< the output, with the exit status where the language's tests record it
    std::vector<PlantedError> errors{}; ///< by rising line
};

TestProgram generate_program(const Request& request);

} // namespace quadc::judge::generate
