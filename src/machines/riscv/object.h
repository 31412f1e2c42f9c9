// One assembled file, before the linker has given addresses to its sections. Each use of a label leaves a hole, and the
// linker backpatches them all.
#pragma once

#include "machines/common/data.h"
#include "machines/common/symbols.h"
#include "machines/riscv/instruction.h"

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace quadc::machines::riscv {

/// The value `added - subtracted + constant`. A symbol with no text is absent.
struct Expression {
    Range range{};
    std::int64_t constant = 0;
    SymbolName added{};
    SymbolName subtracted{};

    bool is_constant() const { return added.text.empty() && subtracted.text.empty(); }
};

/// What an instruction takes from an address.
enum class Relocation : std::uint8_t {
    None,
    Target,       ///< the index of the instruction there
    High,         ///< %hi: the upper part
    Low,          ///< %lo: the lower part
    RelativeHigh, ///< %pcrel_hi: the upper part of the distance from this instruction
    RelativeLow,  ///< %pcrel_lo: the lower part that goes with the RelativeHigh at that address
    CallHigh,     ///< as RelativeHigh, for the `auipc` of a call
    PairLow,      ///< the lower part that goes with the instruction just before
    TableHigh,    ///< %got_pcrel_hi, which the assembler turns into a RelativeHigh of the address's table entry
};

/// An instruction, with its hole if it has one.
struct Statement {
    Instruction instruction{};
    Range place{};
    Relocation relocation = Relocation::None;
    std::uint32_t expression = 0; ///< an index into Object::expressions
    bool may_relax = false;       ///< the linker may use fewer instructions to reach the address
    bool may_compress = false;    ///< the real assembler would give it two bytes if it could
};

struct DataHole {
    std::size_t hole = 0;
    std::size_t size = 0;
    Expression expression{};
};

struct Section {
    /// In the order in which the GNU linker lays them out. `Table` is the global offset table, which holds addresses.
    enum class Kind : std::uint8_t { Code, ReadOnly, Data, Table, SmallReadOnly, Small, SmallZeros, Zeros, Unused };

    std::string name;
    Kind kind = Kind::Data;
    bool is_mergeable = false; ///< the GNU linker may move its constants, so it does not reach them through gp
    std::uint64_t alignment = 1;
    std::uint64_t size = 0; ///< of its data
    std::vector<Statement> code{};
    DataImage data{}; ///< at offsets from the section's start
    std::vector<DataHole> holes{};
};

/// A label, or a name that `.set` has given to an expression.
struct Symbol {
    std::size_t section = 0;
    std::uint64_t offset = 0; ///< in bytes, or in a section of code the index of a statement
    std::optional<Expression> alias{};
};

struct Object {
    explicit Object(Diagnostics& diagnostics) : symbols(diagnostics) {}

    std::vector<Section> sections;
    std::vector<Expression> expressions;
    SymbolTable<Symbol> symbols;
    std::set<std::string_view> globals;
    std::set<std::string_view> functions;                      ///< as `.type` declares them
    std::unordered_map<std::string_view, std::uint64_t> sizes; ///< as `.size` declares them
};

} // namespace quadc::machines::riscv
