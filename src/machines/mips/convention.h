// Watches calls and returns for a broken calling convention: a function must give back $s0 to $s7, $gp, $sp and $fp
// as it found them. Such a fault often does no harm until some other program is compiled.
#pragma once

#include "machines/mips/program.h"

namespace quadc::machines::mips {

class ConventionChecker {
public:
    void call(std::size_t callee, std::size_t return_to, const Registers& registers);

    /// Told of every `jr`. Throws a Fault if this one returns from the latest call with a register changed.
    void jump(std::size_t target, const Registers& registers, const CodeMap& map);

private:
    static constexpr std::array<Register, 11> preserved{reg::sp,     reg::s0,     reg::s0 + 1, reg::s0 + 2,
                                                        reg::s0 + 3, reg::s0 + 4, reg::s0 + 5, reg::s0 + 6,
                                                        reg::s0 + 7, reg::gp,     reg::fp};

    struct Call {
        Word callee;
        Word return_to;
        std::array<Word, preserved.size()> values;
    };

    std::vector<Call> calls_;
};

} // namespace quadc::machines::mips
