// A Koopa program as it is written. The parser makes it, and the checker then fills in the members that say so.
#pragma once

#include "courses/pku/koopa/types.h"
#include "graph/flow_graph.h"
#include "support/diagnostics.h"

#include <optional>
#include <vector>

namespace quadc::courses::pku::koopa {

using graph::BlockId;
using DefinitionId = Id<struct DefinitionTag>;

/// A parameter of a function or of a block, or the named result of an instruction.
using SymbolId = Id<struct SymbolTag>;

struct Value {
    enum class Kind : std::uint8_t { Symbol, Integer, Undefined, Zeros, Aggregate };

    Kind kind = Kind::Undefined;
    Range range{};
    std::int32_t number = 0;
    std::vector<Value> items{}; ///< of an aggregate

    // From the checker. A symbol is either local to its function or global.
    TypeId type{};
    SymbolId local{};
    DefinitionId global{};
};

/// A block to go to or a function to call, with the arguments for its parameters.
struct Target {
    Range name{};
    std::vector<Value> arguments{}; ///< the checker drops any that have no parameter

    // From the checker.
    BlockId block{};
    DefinitionId function{};
};

/// The last three end a block.
enum class Opcode : std::uint8_t { Alloc, Load, Store, GetPtr, GetElemPtr, Binary, Call, Branch, Jump, Return };

struct Instruction {
    Opcode opcode = Opcode::Return;
    Range range{}; ///< of its keyword
    std::optional<Range> name{};
    TypeId type{}; ///< after `alloc`
    std::vector<Value> operands{};
    std::vector<Target> targets{};
    SymbolId result{}; ///< from the checker

    bool ends_block() const { return opcode >= Opcode::Branch; }
};

struct Parameter {
    Range name{};
    TypeId type{};
    SymbolId symbol{}; ///< from the checker
};

struct Block {
    Range label{};
    std::vector<Parameter> parameters{};
    std::vector<Instruction> instructions{};
};

struct Symbol {
    Range name;
    BlockId block;
    TypeId type{};

    bool is_alloc = false;

    /// An `alloc` of one cell that is only ever the address in a `load` or a `store`. A variable can stand for it.
    bool is_variable = false;
};

/// A `global`, a `decl` or a `fun`.
struct Definition {
    enum class Kind : std::uint8_t { Global, Declaration, Function };

    Kind kind;
    Range name;
    TypeId type; ///< of a global's contents, or of a function
    Value initialiser{};
    std::vector<Parameter> parameters{};
    IdVector<BlockId, Block> blocks{};

    // From the checker.
    IdVector<SymbolId, Symbol> symbols{};
    std::vector<BlockId> reachable_blocks{}; ///< each after those that dominate it
};

struct Program {
    Types types;
    IdVector<DefinitionId, Definition> definitions;
};

/// Thrown to give up on a construct, after its error has been reported.
struct Refusal {};

/// Gives nothing after the first syntax error. Defined in grammar/code/koopa.l.
std::optional<Program> parse(const Source& source, Diagnostics& diagnostics);

} // namespace quadc::courses::pku::koopa
