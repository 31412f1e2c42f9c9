// Puts the assigned registers into the code, and inserts the spill code that joins the pieces of each split value.
//
// Where a value enters a register it is reloaded or rematerialised, and where it changes registers along an edge it is
// moved. It is stored either after each instruction that writes it or wherever it leaves a register, whichever runs
// less often.
//
// The rewrite is legal when the slot is up to date wherever the value is live and in no register. A store on leaving
// is omitted only if the piece was filled from the slot and never written. No edge may be critical, so that the code
// for an edge runs on that edge alone; there the stores come first, then the parallel move, and then the reloads.
// A value is rematerialised only if its one write is an instruction that gives the same result anywhere.
#include "codegen/allocation/pieces.h"
#include "graph/parallel_moves.h"
#include "support/groups.h"

#include <algorithm>
#include <map>

namespace quadc::codegen {
namespace {

using Transfer = graph::Transfer<Register>;

/// A store in a block that needed no frame also costs the making of the frame.
constexpr float frameless_store_penalty = 4;

/// A part of a value's live range that is in one register.
struct Interval {
    Segment segment;
    PieceId piece;
};

/// Each value's intervals are in rising order.
Groups<Register, Interval> intervals_by_value(const Allocation& allocation) {
    std::vector<std::pair<Register, Interval>> pairs;
    for (const PieceId id : allocation.pieces.ids()) {
        for (const Segment segment : allocation.pieces[id].segments) {
            pairs.push_back({allocation.pieces[id].value, {segment, id}});
        }
    }
    std::ranges::sort(pairs, {}, [](const auto& pair) { return pair.second.segment.from; });
    return {allocation.function.registers.size(), pairs};
}

class Rewriter {
public:
    explicit Rewriter(Allocation& allocation)
        : allocation_(allocation), function_(allocation.function), ranges_(allocation.ranges),
          slots_(function_.registers.size()), intervals_(intervals_by_value(allocation)),
          is_dirty_(allocation.pieces.size()) {}

    void run() {
        for (const Register value : function_.registers.ids()) {
            if (is_virtual(value) && was_split(value)) {
                join_pieces(value);
            }
        }
        for (const auto& [place, moves] : edge_moves_) {
            insert_edge_moves(place, moves);
        }
        std::ranges::stable_sort(insertions_, {}, &Insertion::place);
        assign_moves();
        rebuild_blocks();
    }

private:
    /// The order of what is inserted around one instruction, or after a label.
    enum class Phase : std::uint8_t { Reload, Store, EdgeStore, EdgeMove, EdgeReload, Instruction, StoreResult };
    using Place = std::pair<Point, Phase>;

    struct Insertion {
        Place place;
        Instruction instruction;
    };

    struct Store {
        Place place;
        PieceId piece;
    };

    bool was_split(Register value) {
        const std::span<const Interval> intervals = intervals_[value];
        return !intervals.empty() && allocation_.pieces[intervals.front().piece].stage != Piece::Stage::AtFrame;
    }

    PieceId piece_at(Register value, Point point) {
        const std::span<const Interval> intervals = intervals_[value];
        const auto found =
            std::ranges::upper_bound(intervals, point, {}, [](const Interval& each) { return each.segment.to; });
        return found != intervals.end() && found->segment.from <= point ? found->piece : PieceId();
    }

    Register register_of(PieceId piece) const { return piece ? allocation_.pieces[piece].reg : Register(); }

    void join_pieces(Register value) {
        std::vector<Store> at_writes;
        std::vector<Store> at_exits;
        for (const Occurrence occurrence : ranges_[value].occurrences) {
            if (const PieceId piece = occurrence.writes ? piece_at(value, occurrence.point + 1) : PieceId()) {
                at_writes.push_back({{occurrence.point, Phase::StoreResult}, piece});
                is_dirty_[piece] = true;
            }
        }
        join_along_edges(value, at_exits);
        join_within_blocks(value, at_exits);
        std::erase_if(at_exits, [&](const Store& store) { return !is_dirty_[store.piece]; });
        if (!allocation_.is_rematerialised(value)) {
            const bool store_on_exit = ranges_[value].is_known && cost_of(at_exits) < cost_of(at_writes);
            for (const Store& store : store_on_exit ? at_exits : at_writes) {
                insert(store.place, spill(value, register_of(store.piece)));
            }
        }
    }

    void join_along_edges(Register value, std::vector<Store>& exits) {
        ranges_.for_each_block(ranges_[value].segments, [&](BlockId block, Segment part) {
            if (part.from != ranges_.extent(block).from) {
                return;
            }
            const PieceId to = piece_at(value, part.from);
            for (const BlockId predecessor : allocation_.flow.predecessors(block)) {
                const Point last = ranges_.extent(predecessor).to - 2;
                const PieceId from = piece_at(value, last + 1);
                const Point point = function_.blocks[predecessor].successor_count() == 1 ? last : part.from;
                if (from && to && from != to) {
                    edge_moves_[point].push_back({register_of(to), register_of(from)});
                    is_dirty_[to] = true;
                } else if (from && !to) {
                    exits.push_back({{point, Phase::EdgeStore}, from});
                } else if (to && !from) {
                    insert({point, Phase::EdgeReload}, reload(value, register_of(to)));
                }
            }
        });
    }

    void join_within_blocks(Register value, std::vector<Store>& exits) {
        const std::vector<Occurrence>& occurrences = ranges_[value].occurrences;
        for (const auto& [segment, piece] : intervals_[value]) {
            const Segment first_block = ranges_.extent(ranges_.block_at(segment.from));
            bool is_unchanged = false;
            if (segment.from % 2 == 0 && segment.from != first_block.from) {
                insert({segment.from, Phase::Reload}, reload(value, register_of(piece)));
                const auto first = std::ranges::lower_bound(occurrences, segment.from, {}, &Occurrence::point);
                const auto last = std::ranges::lower_bound(occurrences, segment.to, {}, &Occurrence::point);
                is_unchanged = segment.to < first_block.to && std::ranges::none_of(first, last, &Occurrence::writes);
            }
            const bool ends_block = segment.to == ranges_.extent(ranges_.block_at(segment.to - 1)).to;
            if (!ends_block && !is_unchanged && covers(ranges_[value].segments, segment.to)) {
                exits.push_back({segment.to % 2 == 0 ? Place{segment.to - 2, Phase::StoreResult}
                                                     : Place{segment.to - 1, Phase::Store},
                                 piece});
            }
        }
    }

    float cost_of(const std::vector<Store>& stores) const {
        float cost = 0;
        for (const Store& store : stores) {
            const BlockId block = ranges_.block_at(store.place.first);
            cost += function_.blocks[block].frequency * (allocation_.is_frameless[block] ? frameless_store_penalty : 1);
        }
        return cost;
    }

    void insert_edge_moves(Point point, const std::vector<Transfer>& moves) {
        constexpr Register spare; // stands for a slot of the frame
        for (const Transfer move : graph::sequence_moves(moves, spare)) {
            Instruction instruction{.kind = Kind::Move, .result = move.to, .sources = {move.from}};
            if (move.to == spare) {
                spare_slot_ = spare_slot_ ? spare_slot_ : add_slot(ir::Type::Void);
                instruction = {.kind = Kind::Spill, .sources = {move.from}, .slot = spare_slot_};
            } else if (move.from == spare) {
                instruction = {.kind = Kind::Reload, .result = move.to, .slot = spare_slot_};
            }
            insert({point, Phase::EdgeMove}, instruction);
        }
    }

    SlotId add_slot(ir::Type type) {
        return function_.slots.add({Slot::Role::Spill, allocation_.machine.size_of(type)});
    }

    Instruction access(Kind kind, Register value) {
        const ir::Type type = function_.registers[value].type;
        slots_[value] = slots_[value] ? slots_[value] : add_slot(type);
        return {.kind = kind, .type = type, .slot = slots_[value]};
    }

    Instruction spill(Register value, Register from) {
        Instruction store = access(Kind::Spill, value);
        store.sources = {from};
        return store;
    }

    Instruction reload(Register value, Register into) {
        const Instruction* definition = ranges_[value].rematerialisation;
        Instruction load = definition != nullptr ? *definition : access(Kind::Reload, value);
        load.result = into;
        return load;
    }

    void insert(Place place, Instruction instruction) {
        instruction.is_inserted = true;
        insertions_.push_back({place, instruction});
    }

    /// The instruction with physical registers. Only a Move or a repeatable instruction can lack one.
    Instruction assigned(const Instruction& original, Point point) {
        const auto located = [&](Register reg, Point at) {
            return is_virtual(reg) ? register_of(piece_at(reg, at)) : reg;
        };
        Instruction instruction = original;
        instruction.result = located(original.result, point + 1);
        for (Register& source : instruction.sources) {
            source = located(source, point);
        }
        if (original.result && !instruction.result) {
            instruction = original.kind == Kind::Move ? spill(original.result, instruction.sources[0]) : Instruction();
        } else if (original.kind == Kind::Move && !instruction.sources[0]) {
            instruction = reload(original.sources[0], instruction.result);
        }
        return instruction;
    }

    /// A Move may turn into a rematerialisation, so moves come first, while the instructions to copy are unchanged.
    void assign_moves() {
        for (const BlockId id : function_.order) {
            Point point = ranges_.extent(id).from;
            for (Instruction& instruction : function_.blocks[id].code) {
                point += 2;
                if (instruction.kind == Kind::Move) {
                    const Origin origin = instruction.origin;
                    instruction = assigned(instruction, point);
                    instruction.origin = origin;
                }
            }
        }
    }

    void rebuild_blocks() {
        auto next = insertions_.begin();
        for (const BlockId id : function_.order) {
            const auto is_later = [&](const Insertion& other) { return other.place.first >= ranges_.extent(id).to; };
            const auto last = std::find_if(next, insertions_.end(), is_later);
            std::vector<Instruction> code;
            code.reserve(function_.blocks[id].code.size() + (last - next));
            Point point = ranges_.extent(id).from;
            for (const Instruction& original : function_.blocks[id].code) {
                point += 2;
                const std::size_t first = code.size();
                for (; next != last && next->place < Place{point, Phase::Instruction}; ++next) {
                    code.push_back(next->instruction);
                }
                code.push_back(assigned(original, point));
                for (; next != last && next->place.first == point; ++next) {
                    code.push_back(next->instruction);
                }
                for (Instruction& instruction : std::span(code).subspan(first)) {
                    instruction.origin = original.origin;
                }
            }
            function_.blocks[id].code = std::move(code);
        }
    }

    Allocation& allocation_;
    Function& function_;
    const LiveRanges& ranges_;
    IdVector<Register, SlotId> slots_;
    SlotId spare_slot_;
    const Groups<Register, Interval> intervals_;
    IdVector<PieceId, bool> is_dirty_; ///< its register may hold what the slot does not
    std::map<Point, std::vector<Transfer>> edge_moves_;
    std::vector<Insertion> insertions_;
};

} // namespace

void rewrite(Allocation& allocation) {
    Rewriter(allocation).run();
}

} // namespace quadc::codegen
