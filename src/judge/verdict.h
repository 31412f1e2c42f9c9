// The verdict and the other results for one case.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace quadc::judge {

enum class Verdict : std::uint8_t {
    Passed,
    Skipped, ///< the case is for another stage
    CompileError,
    Crash,
    TimeOut,
    TooMuchOutput,
    WrongAnswer,
    BrokenConvention,
    BadCase,     ///< its answer is unknown, or the language does not define it
    ToolFailure, ///< the sandbox, an emulator or the like has failed, and not the compiler
};

inline constexpr std::array<std::string_view, 10> verdict_names{
    "passed",          "skipped",      "compile error",     "crash",    "time-out",
    "too much output", "wrong answer", "broken convention", "bad case", "tool failure"};

struct Result {
    Verdict verdict = Verdict::Passed;
    std::string detail{};      ///< whole lines, safe to show
    bool has_compiled = false; ///< whether it was the compiled program that failed, and not the compiler
    double credit = 0;         ///< from 0 to 1
    double cost = 0;           ///< 0 where it is not measured
    double reference_cost = 0; ///< of quadc's code at -O2
    double seconds = 0;
    std::string name{};
    double weight = 1;
    bool folds_away = false; ///< quadc -O2 leaves almost nothing of the program's work, so the costs do not compare
    std::string kept{};      ///< the folder that holds a failure's files

    bool has_failed() const { return verdict != Verdict::Passed && verdict != Verdict::Skipped; }
    bool is_scored() const { return verdict != Verdict::Skipped && verdict != Verdict::BadCase; }
    std::string_view verdict_name() const { return verdict_names[static_cast<std::size_t>(verdict)]; }
};

} // namespace quadc::judge
