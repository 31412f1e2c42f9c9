// Reads MiniMachine code. grammar/code/mm.y finds the lines, and the Loader checks them and puts them in their
// locations.
#pragma once

#include "machines/mm/program.h"
#include "support/diagnostics.h"

#include <map>
#include <optional>

namespace quadc::machines::mm {

/// Gives nothing if it has reported an error.
std::optional<Program> load(const Source& source, Diagnostics& diagnostics);

/// The value of a number as the format writes it, such as "1+2--3". It saturates, so a number that is too large for 32
/// bits never wraps into range.
std::int64_t value_of_sum(std::string_view text);

struct Number {
    std::int64_t value = 0;
    Range range;
};

/// How the operands were written: `r,s,t` or `r,d(s)`. An address may be written either way.
enum class Notation : std::uint8_t { Commas, Address };

class Loader {
public:
    Loader(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

    void comment(Range range);
    void instruction(Number location, Range opcode_range, const std::array<Number, 3>& operands, Notation notation);
    Program finish();

    Diagnostics& diagnostics() { return diagnostics_; }

private:
    void set_memory_sizes(Range range, std::int64_t code_words, std::int64_t data_words);
    std::optional<Opcode> find_opcode(Range range);
    std::uint8_t checked_register(Number number);
    std::int32_t checked_displacement(Number number);

    const Source& source_;
    Diagnostics& diagnostics_;
    Program program_;
    std::string_view announced_function_; ///< by a comment; it begins at the next instruction
    std::map<std::size_t, std::string_view> functions_;
};

/// Defined in grammar/code/mm.l.
void parse(const Source& source, Loader& loader);

} // namespace quadc::machines::mm
