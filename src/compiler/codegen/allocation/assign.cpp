// Priority-based register assignment, in the manner of LLVM's greedy allocator. The longest piece chooses first.
// A piece that finds no free register evicts pieces of lower spill weight, which return to the queue. If it cannot,
// it is split, and its parts join the queue.
//
// The rewrite is legal when a piece overlaps neither another piece in its register nor a point where the code itself
// uses or clobbers that register. Weights only choose among such registers. They must be finite, so that a piece that
// cannot be split can evict any other; the bounds in graph/frequencies.h ensure that.
#include "codegen/allocation/pieces.h"

#include "support/failure.h"

#include <algorithm>
#include <limits>
#include <map>
#include <memory_resource>
#include <queue>
#include <tuple>
#include <utility>

namespace quadc::codegen {
namespace {

constexpr float unbounded_weight = std::numeric_limits<float>::infinity();

/// Added to every length, so that a short piece with rare uses does not seem dense.
constexpr float length_bias = 50;

/// At most this many pieces are evicted to free one register.
constexpr std::size_t most_evictions = 8;

/// In points. In a huge function the short pieces are placed one region at a time, which keeps the work in the cache.
constexpr Point region_size = 16384;

class Assigner {
public:
    explicit Assigner(Allocation& allocation)
        : allocation_(allocation), machine_(allocation.machine), pieces_(allocation.pieces),
          latest_register_(allocation.function.registers.size()),
          unsaved_(allocation.function.returns ? machine_.callee_saved : 0) {
        for (std::uint32_t reg = 0; reg < physical_count; ++reg) {
            occupants_.emplace_back(&memory_);
        }
        if (!allocation.ranges.calls().empty()) {
            unsaved_ &= ~machine_.call_clobbers;
        }
        if (!machine_.integers.arguments.empty()) {
            call_registers_ = set_of(machine_.integers.result) | set_of(machine_.integers.arguments.front());
        }
    }

    void run() {
        pieces_.reserve(allocation_.function.registers.size());
        for (const Register value : allocation_.function.registers.ids()) {
            const LiveRange& range = allocation_.ranges[value];
            if (range.occurrences.empty()) {
                continue;
            }
            Piece whole{.value = value, .segments = range.segments, .occurrences = range.occurrences};
            if (range.is_known && cost_in_frame(allocation_, whole) >= 0) {
                enqueue(std::move(whole));
            } else {
                whole.stage = Piece::Stage::AtBlocks;
                enqueue_parts(whole);
            }
        }
        while (!queue_.empty()) {
            const PieceId id(~std::get<2>(queue_.top()));
            queue_.pop();
            if (!try_to_place(id)) {
                enqueue_parts(std::exchange(pieces_[id], {}));
            }
        }
    }

private:
    struct Occupant {
        Point from;
        PieceId piece;
    };

    static Point length_of(const Piece& piece) {
        Point length = 0;
        for (const Segment segment : piece.segments) {
            length += segment.to - segment.from;
        }
        return length;
    }

    void enqueue(Piece piece) {
        float uses = 0;
        for (const Occurrence occurrence : piece.occurrences) {
            const bool is_free = occurrence.writes && allocation_.is_rematerialised(piece.value);
            const float accesses = is_free ? 0 : occurrence.reads && occurrence.writes ? 2 : 1;
            uses += accesses * allocation_.ranges.frequency_at(occurrence.point);
        }
        piece.weight = piece.stage == Piece::Stage::Never ? unbounded_weight
                                                          : uses * allocation_.reload_cost(piece.value) /
                                                                (static_cast<float>(length_of(piece)) + length_bias);
        requeue(pieces_.add(std::move(piece)));
    }

    void requeue(PieceId id) {
        const Segments& segments = pieces_[id].segments;
        const Point length = length_of(pieces_[id]);
        const Point region = length > region_size || segments.empty() ? 0 : segments.front().from / region_size;
        queue_.emplace(~region, length, ~id.index());
    }

    void enqueue_parts(const Piece& piece) {
        if (piece.stage == Piece::Stage::Never) {
            throw InternalError("an instruction needs more registers than the target has");
        }
        for (Piece& part : split_piece(allocation_, piece)) {
            enqueue(std::move(part));
        }
    }

    bool try_to_place(PieceId id) {
        const Piece& piece = pieces_[id];
        const std::vector<Register>& file =
            machine_.file_for(allocation_.function.registers[piece.value].type).allocatable;
        RegisterSet allowed = set_of(file);
        const bool is_outside_frame = touches_frameless_block(piece);
        if (is_outside_frame && piece.stage == Piece::Stage::AtFrame) {
            allowed &= ~machine_.callee_saved;
        }
        const RegisterSet cheap = allowed & ~(is_outside_frame ? machine_.callee_saved : unsaved_);

        Register choice = first_free(piece, hints_for(piece), cheap);
        choice = choice ? choice : first_free(piece, file, cheap & ~call_registers_);
        choice = choice ? choice : first_free(piece, file, cheap & call_registers_);
        if (!choice && is_worth_a_save(piece)) {
            choice = first_free(piece, file, allowed & ~cheap);
        }
        choice = choice ? choice : evict_lighter_pieces(piece, file, allowed);
        if (choice) {
            occupy(id, choice);
        }
        return static_cast<bool>(choice);
    }

    /// A callee-saved register would bring the frame forward to blocks that could do without.
    bool touches_frameless_block(const Piece& piece) const {
        if (allocation_.frame_frequency == 1) {
            return false;
        }
        bool touches_frameless = false;
        allocation_.ranges.for_each_block(
            piece.segments, [&](BlockId block, Segment) { touches_frameless |= allocation_.is_frameless[block]; });
        return touches_frameless;
    }

    /// The first use of a callee-saved register costs a store and a load.
    bool is_worth_a_save(const Piece& piece) const {
        const float save = allocation_.frame_frequency * static_cast<float>(machine_.costs.load + machine_.costs.store);
        return piece.stage == Piece::Stage::Never ||
               std::min(cost_in_frame(allocation_, piece), cost_around_calls(allocation_, piece)) > save;
    }

    /// The registers that would make a move vanish, the most profitable first.
    const std::vector<Register>& hints_for(const Piece& piece) {
        hints_.clear();
        const auto suggest = [&](Register reg, float gain) {
            if (std::ranges::find(hints_, reg) == hints_.end()) {
                hints_.push_back(reg);
                gains_[reg.index()] = 0;
            }
            gains_[reg.index()] += gain;
        };
        for (const Occurrence occurrence : piece.occurrences) {
            const Instruction& move = allocation_.ranges.instruction_at(occurrence.point);
            if (move.kind == Kind::Move) {
                const Register other = occurrence.writes ? move.sources[0] : move.result;
                if (const Register reg = is_physical(other) ? other : latest_register_[other]) {
                    suggest(reg, allocation_.ranges.frequency_at(occurrence.point));
                }
            }
        }
        if (const Register sibling = latest_register_[piece.value]) {
            suggest(sibling, 0);
        }
        std::ranges::sort(hints_, std::greater(), [&](Register reg) { return std::pair(gains_[reg.index()], reg); });
        return hints_;
    }

    Register first_free(const Piece& piece, const std::vector<Register>& candidates, RegisterSet allowed) const {
        for (const Register reg : candidates) {
            if (contains(allowed, reg) && for_each_conflict(piece, reg, [](PieceId) { return false; }) &&
                !overlap(piece.segments, allocation_.ranges[reg].segments)) {
                return reg;
            }
        }
        return {};
    }

    /// Calls `accept` for each piece in the register that overlaps this one, and says whether it accepted them all.
    template <typename Predicate>
    bool for_each_conflict(const Piece& piece, Register reg, Predicate&& accept) const {
        const auto& occupants = occupants_[reg.index()];
        for (const Segment segment : piece.segments) {
            for (auto next = occupants.upper_bound(segment.from);
                 next != occupants.end() && next->second.from < segment.to; ++next) {
                if (!accept(next->second.piece)) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Evicts from the register whose heaviest conflicting piece is lightest, if that is lighter than the piece.
    Register evict_lighter_pieces(const Piece& piece, const std::vector<Register>& file, RegisterSet allowed) {
        Register best;
        float limit = piece.weight;
        std::vector<PieceId> victims;
        std::vector<PieceId> conflicts;
        for (const Register reg : file) {
            if (!contains(allowed & ~unsaved_, reg) || overlap(piece.segments, allocation_.ranges[reg].segments)) {
                continue;
            }
            conflicts.clear();
            float heaviest = 0;
            const bool can_evict = for_each_conflict(piece, reg, [&](PieceId conflict) {
                if (std::ranges::find(conflicts, conflict) == conflicts.end()) {
                    conflicts.push_back(conflict);
                }
                heaviest = std::max(heaviest, pieces_[conflict].weight);
                return heaviest < limit && conflicts.size() <= most_evictions;
            });
            if (can_evict) {
                best = reg;
                limit = heaviest;
                victims = conflicts;
            }
        }
        for (const PieceId victim : victims) {
            evict(victim);
        }
        return best;
    }

    void occupy(PieceId id, Register reg) {
        Piece& piece = pieces_[id];
        piece.reg = latest_register_[piece.value] = reg;
        unsaved_ &= ~set_of(reg);
        for (const Segment segment : piece.segments) {
            occupants_[reg.index()].emplace(segment.to, Occupant{segment.from, id});
        }
    }

    void evict(PieceId id) {
        Piece& piece = pieces_[id];
        for (const Segment segment : piece.segments) {
            occupants_[piece.reg.index()].erase(segment.to);
        }
        piece.reg = {};
        requeue(id);
    }

    Allocation& allocation_;
    const Description& machine_;
    IdVector<PieceId, Piece>& pieces_;

    /// A piece's region, its length and its number. The first and the last are inverted, so that the least comes first.
    std::priority_queue<std::tuple<Point, Point, std::uint32_t>> queue_;

    /// For each physical register, the segments that it holds, by their ends.
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<std::pmr::map<Point, Occupant>> occupants_;

    IdVector<Register, Register> latest_register_;
    RegisterSet unsaved_;            ///< the callee-saved registers that nothing has used yet
    RegisterSet call_registers_ = 0; ///< the result and the first argument, which are assigned last
    std::vector<Register> hints_;
    std::array<float, physical_count> gains_{};
};

} // namespace

void assign_registers(Allocation& allocation) {
    Assigner(allocation).run();
}

} // namespace quadc::codegen
