// A machine as the debugger sees it: how its addresses are written and how its state is shown. The debugger knows
// nothing else about any machine.
#pragma once

#include "machines/machine.h"
#include "support/diagnostics.h"

#include <functional>
#include <memory>
#include <optional>

namespace quadc::machines::debug {

using Address = std::int64_t;

/// One of a machine's two memories.
struct Space {
    Address first = 0;
    Address end = 0;
    Address step = 1;  ///< from one word to the next
    Address start = 0; ///< where a listing begins unless told otherwise

    bool contains(Address address) const { return address >= first && address < end && address % step == 0; }
    std::size_t index_of(Address address) const { return (address - first) / step; }
    Address address_of(std::size_t index) const { return first + static_cast<Address>(index) * step; }
};

/// Reads a register or a word of data.
using Probe = std::function<std::int64_t()>;

/// What an instruction may do to the call stack.
enum class Transfer : std::uint8_t {
    None,
    Call,   ///< unless it goes on to the next instruction, it calls a function that is to return there
    Return, ///< a jump through a register, which is a return if it leads to just after the latest call
};

class Subject {
public:
    virtual ~Subject() = default;

    virtual Machine& machine() = 0;
    virtual std::string_view name() const = 0;
    virtual Space code_space() const = 0;
    virtual Space data_space() const = 0;

    /// A number, a label, or a register for the address in it. The debugger itself reads an offset, as in "$sp-8".
    virtual std::optional<Address> parse_address(std::string_view word) const = 0;

    /// Empty if the word names no register.
    virtual Probe register_probe(std::string_view word) const = 0;

    /// The bits of a floating-point register. Empty if the word names none.
    virtual Probe float_register_probe(std::string_view /*word*/) const { return {}; }

    /// The number that those bits stand for.
    virtual std::string show_float(std::int64_t /*bits*/) const { return {}; }

    virtual std::int32_t data_word(Address address) const = 0;

    /// These two give the call stack, and with it the places of local variables. The instruction need not exist.
    virtual Transfer transfer(std::size_t instruction) const = 0;
    virtual Address stack_pointer() const = 0;

    /// The first two of these return one line, without a newline.
    virtual std::string show_instruction(std::size_t index) const = 0;
    virtual std::string show_data(Address address) const;
    virtual std::string show_registers() const = 0;

    /// Whether a line of the machine's own code says more than `show_instruction` does.
    virtual bool has_symbolic_code() const = 0;

    /// The messages for a program that halts, and for one that faults.
    virtual std::string show_halt(const Stop& stop) const;
    virtual std::string show_fault(const Stop& stop) const;
};

/// Each gives null if it has reported an error in the code.
std::unique_ptr<Subject> load_minimachine(const Source& code, Diagnostics& diagnostics);
std::unique_ptr<Subject> load_mips(const Source& code, MipsSystem system, Diagnostics& diagnostics);
std::unique_ptr<Subject> load_riscv(const Source& code, bool is_64, std::string_view architecture,
                                    Diagnostics& diagnostics);

/// A whole word that is a decimal number, with or without a sign.
std::optional<std::int64_t> parse_decimal(std::string_view word);

} // namespace quadc::machines::debug
