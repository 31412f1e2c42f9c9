// The parts of system calls that the MIPS and RISC-V simulators share: console input, Java's notation for numbers, and
// random numbers. As on MARS and RARS, reading a number consumes a whole line.
#pragma once

#include "machines/common/java_random.h"
#include "machines/common/memory.h"
#include "machines/terminal.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace quadc::machines {

/// A number as Java prints it: enough digits to read back, with an exponent only below 0.001 and from 10,000,000.
std::string java_text(float value);
std::string java_text(double value);

/// The value of a float or a double as Java reads it, such as "1e-3", ".5f", "0x1p4" or "NaN".
template <typename Real>
std::optional<Real> java_real(std::string_view text);

/// Reads `most` bytes, or fewer at the end of input. With `stops_after_line`, it also stops after a newline.
std::string read_bytes(Terminal& terminal, std::uint64_t most, bool stops_after_line);

/// The next line without its end (LF, CR LF or CR, as on MARS), or nothing at the end of input.
std::optional<std::string> read_line(Terminal& terminal);

/// Reads a line that has one std::int32_t, float or double. Otherwise throws a Fault that names the system call.
template <typename Number>
Number read_number_line(Terminal& terminal, std::uint64_t service);

/// Reads a line into a buffer of `room` bytes. This is C's fgets, except that the rest of a long line is lost.
void read_string(Terminal& terminal, Memory& memory, std::uint64_t buffer, std::int32_t room);

/// A program's random number generators. The program names each by a number of its own choice.
class RandomGenerators {
public:
    void set_seed(std::uint64_t name, std::int64_t seed) { generators_.insert_or_assign(name, JavaRandom(seed)); }

    /// A generator that has not been given a seed takes one from the host's clock.
    JavaRandom& named(std::uint64_t name, Terminal& terminal);

private:
    std::map<std::uint64_t, JavaRandom> generators_;
};

} // namespace quadc::machines
