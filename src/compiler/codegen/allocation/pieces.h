// The unit of global allocation. A piece is a part of one value's live range that stays in one register.
// Wherever no piece covers a live value, the value is in its slot of the frame, or is rematerialised.
#pragma once

#include "codegen/allocation/live_ranges.h"
#include "codegen/description.h"

namespace quadc::codegen {

using PieceId = Id<struct PieceTag>;

struct Piece {
    /// How to cut the piece next, if it finds no register. Each cut leaves pieces at the same or a later stage.
    enum class Stage : std::uint8_t {
        AtFrame,  ///< between the blocks that need a frame and those that do not
        AtLoops,  ///< a piece for each inner loop that uses the value, and one for the rest
        AtCalls,  ///< the same piece, with holes where calls are
        AtBlocks, ///< a piece for the uses in each block
        AtGaps,   ///< at the longer gaps between uses
        Never,    ///< it covers one instruction, and must have a register
    };

    Register value{};
    Stage stage = Stage::AtFrame;
    Segments segments{};
    std::vector<Occurrence> occurrences{};
    int depth = 0;    ///< of the loop to which it has been confined
    float weight = 0; ///< how densely it is used; a piece may evict only lighter ones
    Register reg{};   ///< none for a piece that was cut up
};

/// What the stages of global allocation share.
struct Allocation {
    Allocation(Function& allocated, const Flow& its_flow, const Description& target);

    /// What it costs to get the value back into a register.
    float reload_cost(Register value) const;
    bool is_rematerialised(Register value) const { return ranges[value].rematerialisation != nullptr; }

    Function& function;
    const Flow& flow;
    const Description& machine;
    LiveRanges ranges;
    IdVector<PieceId, Piece> pieces{};

    /// The blocks that run without a frame, unless allocation gives them a need for one, and how often one is made.
    IdVector<BlockId, bool> is_frameless;
    float frame_frequency = 1;
};

/// The smaller pieces that stand in for one that found no register. There may be none.
std::vector<Piece> split_piece(const Allocation& allocation, const Piece& piece);

/// What the loads and stores would cost if the piece had no register, less what they would save.
float cost_in_frame(const Allocation& allocation, const Piece& piece);

/// What it would cost to keep the piece in a register between calls only. Infinite if it crosses none, or too many.
float cost_around_calls(const Allocation& allocation, const Piece& piece);

/// Makes the pieces and gives each its register.
void assign_registers(Allocation& allocation);

/// Puts the physical registers into the code, with the loads, stores and moves that join the pieces.
void rewrite(Allocation& allocation);

} // namespace quadc::codegen
