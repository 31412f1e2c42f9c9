// What the simulated machines have in common. A machine is deterministic: after `reset`, the same input takes it
// through the same states, however its steps are divided among calls of `run`.
#pragma once

#include "machines/terminal.h"
#include "support/source.h"

#include <cstdint>
#include <string>
#include <vector>

namespace quadc::machines {

/// The memory that a simulated program may use.
constexpr std::uint64_t memory_bytes = std::uint64_t{1} << 30;

/// The two programs on which courses run MIPS code. `Either` takes what one of them takes, and has more memory.
enum class MipsSystem : std::uint8_t { Either, Mars, Spim };

/// Why `run` returned.
struct Stop {
    enum class Reason : std::uint8_t { Paused, Halted, Faulted, BrokeConvention };

    Reason reason = Reason::Paused;
    std::size_t instruction = 0; ///< the index of the instruction that halted or faulted
    int status = 0;              ///< of a program that halted, from 0 to 255
    std::string message{};       ///< what went wrong
};

/// Where a program's instructions came from.
struct CodeMap {
    struct Function {
        std::string name;
        std::size_t first = 0; ///< it lasts until the next function begins
    };

    std::vector<Range> places{};       ///< for each instruction; empty for one that the file does not give
    std::vector<Function> functions{}; ///< in order of address
};

/// A count or a weighted count. Under the weights of 2026 it can end in .5, which a double holds exactly.
using Cost = double;

struct Statistic {
    std::string name;
    Cost value = 0;
};

/// Something that is counted for each instruction, such as cache misses.
struct Measure {
    std::string name;
    std::vector<Cost> by_instruction{};
};

/// What a run has cost so far.
struct Accounts {
    Cost cost = 0;
    std::vector<Statistic> statistics{};
    std::vector<Cost> cost_by_instruction{}; ///< may be empty unless a profile was asked for
    std::vector<Measure> timing{};           ///< the counts of a timing model, if one ran; cycles come first
};

/// The calls that are under way.
struct Callers {
    std::vector<std::size_t> instructions{}; ///< the innermost call comes first
    std::uint64_t forgotten = 0;             ///< the number of further calls, outside those
};

class Machine {
public:
    virtual ~Machine() = default;

    /// Puts registers, data and counts as they were when the program had just been loaded.
    virtual void reset() = 0;

    /// Executes up to `most` instructions. It may pause sooner, after output.
    virtual Stop run(std::uint64_t most, Terminal& terminal) = 0;

    /// The instructions executed, including any that halted or faulted.
    virtual std::uint64_t steps() const = 0;

    /// The index of the instruction that comes next, which need not exist.
    virtual std::size_t next_instruction() const = 0;

    /// An instruction with its address, for a message.
    virtual std::string describe(std::size_t instruction) const = 0;

    virtual const CodeMap& code_map() const = 0;
    virtual Accounts accounts() const = 0;

    /// Empty if the machine does not follow calls.
    virtual Callers callers() const { return {}; }
};

} // namespace quadc::machines
