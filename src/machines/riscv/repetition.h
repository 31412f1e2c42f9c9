// Carries out the GNU assembler's `.rept NUMBER`, which repeats the lines up to its `.endr`. The tokens of the
// outermost repetition are stored once, so the memory needed does not depend on the number of repetitions.
#pragma once

#include "machines/common/macros.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace quadc::machines::riscv {

class Repeater {
public:
    Repeater(const std::function<Token()>& scan, Diagnostics& diagnostics) : scan_(scan), diagnostics_(diagnostics) {}

    /// Every line ends with a newline, the last too.
    Token next();

private:
    struct Line {
        enum class Kind : std::uint8_t { Plain, Begin, End };

        std::vector<Token> tokens{}; ///< of a `.rept` or `.endr`, only its labels and the newline
        Kind kind = Kind::Plain;
        Range place{};
        std::uint64_t count = 0;  ///< of a `.rept`
        std::uint64_t rounds = 0; ///< that a `.rept` has still to finish
        std::size_t partner = 0;  ///< the index of the matching `.endr` or `.rept`
    };

    Line read_line(bool is_in_repetition);
    void read_lines();
    void finish_line();

    const std::function<Token()>& scan_;
    Diagnostics& diagnostics_;
    std::vector<Line> lines_; ///< one plain line, or a whole repetition
    std::size_t line_ = 0;
    std::size_t token_ = 0;
    std::uint64_t tokens_repeated_ = 0;
    bool has_ended_ = false;
};

} // namespace quadc::machines::riscv
