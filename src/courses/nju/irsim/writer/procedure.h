// One function on its way from quadruples to irsim's text, and the steps that take it there, in their order.
//
// Each executed line costs 1 on irsim, and the number of variables is unlimited, so there is no register allocation.
// Two things save lines. The first is to use `*p` as an operand. The second is to reach each label by a conditional
// jump, because falling through to a LABEL costs 1, just as a GOTO does.
#pragma once

#include "codegen/code_buffer.h"
#include "courses/nju/irsim/instruction.h"
#include "graph/flow_graph.h"
#include "ir/module.h"

#include <vector>

namespace quadc::courses::nju::irsim::writer {

using graph::BlockId;

struct Value {
    Mode mode = Mode::None;
    std::int32_t number = 0; ///< the constant, a temporary's index, or a local's index
    bool is_local = false;   ///< of an Address, and of a Dereference that is the first word of the local itself

    bool operator==(const Value&) const = default;

    /// Whether the value is a temporary, or what one points to.
    bool names_temp() const { return mode == Mode::Variable || (mode == Mode::Dereference && !is_local); }
};

struct Line {
    Kind kind;
    Value result{};
    Value left{};
    Value right{};
    ir::Op op{};
    ir::Relation relation{};
    ir::FunctionId callee{};
    Offset position = no_offset;

    bool assigns_temp() const { return result.mode == Mode::Variable; }
    bool writes_memory() const { return result.mode == Mode::Dereference || kind == Kind::Call; }
    bool reads_memory() const { return left.mode == Mode::Dereference || right.mode == Mode::Dereference; }

    /// Whether it does nothing but give a temporary its value.
    bool is_pure() const { return assigns_temp() && (kind == Kind::Copy || kind == Kind::Compute); }

    /// Calls `visit` on the index of each temporary that the line reads.
    template <typename Visitor>
    void for_each_read(Visitor visit) const {
        for (const Value& value : {left, right, assigns_temp() ? Value() : result}) {
            if (value.names_temp()) {
                visit(value.number);
            }
        }
    }
};

/// Its last line, and no other, is a Goto, an If or a Return.
struct Block {
    std::vector<Line> lines{};
    BlockId next{};  ///< where a Goto leads, or an If that is not taken
    BlockId taken{}; ///< of an If
};

struct Procedure {
    IdVector<BlockId, Block> blocks; ///< the first is the entry, to which nothing jumps
    std::int32_t temp_count = 0;

    graph::FlowGraph flow_graph() const;
};

/// Instruction selection. The function uses no global, and nothing that the target's check refuses.
Procedure select(const ir::Module& module, const ir::Function& function);

/// Sends each jump past the blocks that only jump again, and empties the blocks that nothing reaches.
void skip_empty_blocks(Procedure& procedure);

/// Chooses for each If which of its two ways is the jump.
void orient_branches(Procedure& procedure);

/// Propagates copies and loads into operands, sinks lines toward their uses, and removes dead ones.
void improve(Procedure& procedure);

/// Tail duplication: gives a block its own copy of the code that it would otherwise reach through a label.
void duplicate_tails(Procedure& procedure);

/// The reachable blocks, each followed by its `next` wherever that is possible.
std::vector<BlockId> lay_out(const Procedure& procedure);

/// All those steps, as far as the level asks for them, and then the text of the whole program.
codegen::Assembly write(const ir::Module& module, int level);

} // namespace quadc::courses::nju::irsim::writer
