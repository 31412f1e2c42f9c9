// The loop of block L5 becomes these blocks:
//
//     L5          computes the linear values and the addresses of the first iteration, and counts the iterations
//     L5.test     compares the addresses of the accesses that move
//     L5.apart    finds how many iterations may run before a store reaches a fixed load
//     L5.start    prepares the vectors
//     L5.batch    runs one batch, and repeats
//     L5.done     assigns the induction variables and the accumulators
//     L5.single   runs one iteration, and goes back to L5
//     L5.rest     is the original loop
//
// No variable is assigned before L5.done. So a short loop, or one whose accesses overlap, can go straight to L5.rest.
//
// In `d[i][j] = d[i][k] + d[k][j]`, the store reaches the element `d[i][k]` when j is k. The batches stop before that,
// single iterations run until it is behind them, and then the batches go on. Only such a loop has the block L5.single.
#include "target/llvm/loop_writer.h"

#include "ir/printer.h"
#include "target/llvm/spelling.h"
#include "target/llvm/vector_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::target::llvm {
namespace {

class LoopWriter {
public:
    LoopWriter(ScalarWriter& scalars, const VectorLoop& loop, const ir::Block& block, ir::BlockId id)
        : scalars_(scalars), out_(scalars.out()), variables_(scalars.variables()), vectors_(scalars, loop.lanes),
          loop_(loop), block_(block), repeats_if_true_(block.targets[0] == id), entry_(ir::label_of(id)),
          exit_(ir::label_of(block.targets[repeats_if_true_ ? 1 : 0])), firsts_(loop.values.size()),
          lanes_(loop.values.size()) {}

    void write() {
        const bool may_stop_early = !loop_.fixed_pairs.empty();
        out_.begin_quad(block_.quads.front());
        compute_first_iteration();
        const std::string trips = count_trips();
        variables_.clear_overrides();
        std::string available = out_.compute("sub i64 {}, {}", trips, loop_.leaves_last_iteration ? 1 : 0);
        demand_batch(available, "test", label("rest"));
        out_.branch(find_overlap(), label("rest"), label("apart"));
        out_.open_block(label("apart"));
        if (may_stop_early) {
            available = stop_before_fixed_loads(available);
            demand_batch(available, "start", label("single"));
        } else {
            out_.jump(label("start"));
            out_.open_block(label("start"));
        }
        const std::string count = out_.compute("and i64 {}, {}", available, -loop_.lanes);
        write_batches(count);
        assign_variables(count);
        out_.branch(out_.compute("icmp eq i64 {}, {}", count, trips), exit_, may_stop_early ? entry_ : label("rest"));
        if (may_stop_early) {
            write_iteration(label("single"), entry_);
        }
        write_iteration(label("rest"), label("rest"));
    }

private:
    /// A vector that one batch hands to the next.
    struct Carried {
        std::size_t value;
        std::string first;
        std::string next{};
    };

    std::string label(std::string_view part) const { return fmt::format("{}.{}", entry_, part); }
    ir::Type type_of(std::size_t value) const { return ir::result_type(loop_.values[value].quad); }

    /// A scalar copy of the block, which goes to `next` if the loop goes on.
    void write_iteration(const std::string& own_label, const std::string& next) {
        out_.open_block(own_label);
        for (const ir::Quad& quad : std::span(block_.quads).first(block_.quads.size() - 1)) {
            scalars_.write_quad(quad);
        }
        scalars_.write_terminator(block_.terminator(),
                                  repeats_if_true_ ? std::array{next, exit_} : std::array{exit_, next});
    }

    // The tests on entry

    void compute_first_iteration() {
        for (std::size_t index = 0; index < loop_.values.size(); ++index) {
            const LoopValue& value = loop_.values[index];
            if (value.is_on_entry) {
                firsts_[index] = variables_.value(value.quad.arg1, value.quad.type);
            } else if (value.step) {
                firsts_[index] = scalars_.result_of(value.quad);
                variables_.override_value(value.quad.defined(), firsts_[index]);
            } else if (value.is_access()) {
                firsts_[index] = scalars_.element_pointer(value.quad);
            }
        }
    }

    /// The number of iterations. The result may be too small, if the loop ends in its first iteration or only after
    /// its counter has wrapped. It is then less than a batch, and so the original loop runs.
    std::string count_trips() {
        const ir::Type type = block_.terminator().type;
        const LoopTest& test = loop_.test;
        const std::string low = variables_.value(test.step > 0 ? test.tested : test.bound, type);
        const std::string high = variables_.value(test.step > 0 ? test.bound : test.tested, type);
        const std::string_view widen = type == ir::Type::Ptr ? "ptrtoint i32* {} to i64" : "sext i32 {} to i64";
        const std::string wide_low = out_.compute(widen, low);
        std::string distance = out_.compute("sub i64 {}, {}", out_.compute(widen, high), wide_low);
        if (type == ir::Type::Ptr) {
            distance = out_.compute("ashr i64 {}, 2", distance);
        }
        const bool is_inclusive =
            test.relation == ir::Relation::LessOrEqual || test.relation == ir::Relation::GreaterOrEqual;
        return out_.compute("add i64 {}, {}", distance, is_inclusive ? 2 : 1);
    }

    /// Opens the block `part`, which is reached only if the iterations fill a batch.
    void demand_batch(const std::string& iterations, std::string_view part, const std::string& otherwise) {
        const std::string is_enough = out_.compute("icmp sge i64 {}, {}", iterations, loop_.lanes);
        out_.branch(is_enough, label(part), otherwise);
        out_.open_block(label(part));
    }

    /// How many bytes the second access lies ahead of the first, in the direction of the loop.
    std::string bytes_ahead(AccessPair pair) {
        const auto address = [&](std::size_t access) {
            return out_.compute("ptrtoint {}* {} to i64", type_text(loop_.values[access].quad.type), firsts_[access]);
        };
        const std::string low = address(loop_.direction > 0 ? pair.first : pair.second);
        return out_.compute("sub i64 {}, {}", address(loop_.direction > 0 ? pair.second : pair.first), low);
    }

    /// Whether the second access of some pair lies ahead of the first, but by less than a batch.
    std::string find_overlap() {
        std::string overlaps = "false";
        for (const AccessPair pair : loop_.moving_pairs) {
            const std::string gap = out_.compute("sub i64 {}, 1", bytes_ahead(pair));
            overlaps =
                out_.compute("or i1 {}, {}", overlaps, out_.compute("icmp ult i64 {}, {}", gap, 4 * loop_.lanes - 1));
        }
        return overlaps;
    }

    /// A load that lies behind the store gives a huge number, and so sets no limit. But one that is not aligned may
    /// lie only 1 to 3 bytes behind, and then the first store overlaps it.
    std::string stop_before_fixed_loads(std::string limit) {
        for (const AccessPair pair : loop_.fixed_pairs) {
            const std::string bytes = bytes_ahead(pair);
            const std::string elements = out_.compute("lshr i64 {}, 2", bytes);
            const std::string is_just_behind = out_.compute("icmp ugt i64 {}, -4", bytes);
            const std::string before = out_.compute("select i1 {}, i64 0, i64 {}", is_just_behind, elements);
            const std::string is_less = out_.compute("icmp ult i64 {}, {}", before, limit);
            limit = out_.compute("select i1 {}, i64 {}, i64 {}", is_less, before, limit);
        }
        return limit;
    }

    // The batches

    void write_batches(const std::string& count) {
        prepare_linear_values();
        prepare_accesses();
        prepare_accumulators();
        const std::string end = out_.compute("mul i64 {}, {}", count, loop_.direction);
        out_.jump(label("batch"));

        out_.open_block(label("batch"));
        const std::string next_offset = out_.new_name();
        const std::string offset = phi("i64", "0", next_offset);
        const std::string integers = vectors_.vector_of(ir::Type::I32);
        for (Carried& carried : carried_) {
            carried.next = out_.new_name();
            lanes_[carried.value] = phi(integers, carried.first, carried.next);
        }
        write_body(offset);
        for (const Carried& carried : carried_) {
            const auto accumulator = std::ranges::find(loop_.accumulators, carried.value, &Accumulator::entry);
            const std::size_t last = accumulator != loop_.accumulators.end() ? accumulator->last : carried.value;
            const std::int64_t step = loop_.values[carried.value].step.value_or(0);
            out_.statement("{} = add {} {}, {}", carried.next, integers, lanes_[last],
                           sequence_constant(step * loop_.lanes, 0, loop_.lanes));
        }
        out_.statement("{} = add i64 {}, {}", next_offset, offset, loop_.direction * loop_.lanes);
        out_.branch(out_.compute("icmp ne i64 {}, {}", next_offset, end), label("batch"), label("done"));
        out_.open_block(label("done"));
    }

    std::string phi(std::string_view type, const std::string& first, const std::string& next) {
        return out_.compute("phi {} [{}, %{}], [{}, %{}]", type, first, label("start"), next, label("batch"));
    }

    /// Gives lanes to the linear values that vector operations read.
    void prepare_linear_values() {
        for (const LoopValue& user : loop_.values) {
            const std::size_t address_inputs = user.is_access() ? 2 : 0;
            for (std::size_t place = address_inputs; !user.step && place < user.inputs.size(); ++place) {
                if (const std::size_t input = user.inputs[place]; loop_.values[input].step && lanes_[input].empty()) {
                    prepare_linear_value(input);
                }
            }
        }
    }

    /// The lanes are in the order of memory, so in a loop that goes downward the last lane is the first iteration.
    void prepare_linear_value(std::size_t value) {
        lanes_[value] = vectors_.in_every_lane(firsts_[value], type_of(value));
        if (const std::int64_t step = loop_.values[value].step.value_or(0); step != 0) {
            const std::int64_t lowest = loop_.direction > 0 ? 0 : step * (loop_.lanes - 1);
            const std::string offsets = sequence_constant(lowest, step * loop_.direction, loop_.lanes);
            carried_.push_back(
                {value, out_.compute("add {} {}, {}", vectors_.vector_of(ir::Type::I32), lanes_[value], offsets)});
        }
    }

    /// Does the fixed loads, and turns the address of any other access into that of its lowest lane.
    void prepare_accesses() {
        for (const auto [value, moves] : loop_.accesses) {
            const ir::Type type = loop_.values[value].quad.type;
            if (!moves) {
                const std::string loaded = out_.compute("load {0}, {0}* {1}", type_text(type), firsts_[value]);
                lanes_[value] = vectors_.in_every_lane(loaded, type);
            } else if (loop_.direction < 0) {
                firsts_[value] = advance(firsts_[value], type, std::to_string(1 - loop_.lanes));
            }
        }
    }

    /// Every lane may start from the minimum or the maximum so far, but only one from the sum.
    void prepare_accumulators() {
        for (const Accumulator& accumulator : loop_.accumulators) {
            const std::string& first = firsts_[accumulator.entry];
            carried_.push_back({accumulator.entry, accumulator.reduction == Reduction::Sum
                                                       ? out_.compute("insertelement {} zeroinitializer, i32 {}, i32 0",
                                                                      vectors_.vector_of(ir::Type::I32), first)
                                                       : vectors_.in_every_lane(first, ir::Type::I32)});
        }
    }

    std::string advance(const std::string& pointer, ir::Type element, const std::string& offset) {
        return out_.compute("getelementptr {0}, {0}* {1}, i64 {2}", type_text(element), pointer, offset);
    }

    void write_body(const std::string& offset) {
        for (std::size_t index = 0; index < loop_.values.size(); ++index) {
            const LoopValue& value = loop_.values[index];
            const ir::Type type = value.quad.type;
            if (value.step || !lanes_[index].empty()) {
                continue;
            }
            if (value.quad.op == ir::Op::Load) {
                lanes_[index] = vectors_.load(advance(firsts_[index], type, offset), type);
            } else if (value.quad.op == ir::Op::Store) {
                vectors_.store(lanes_[value.inputs[2]], advance(firsts_[index], type, offset), type);
            } else {
                lanes_[index] = vectors_.result_of(value.quad, value.inputs, lanes_);
            }
        }
    }

    // After the batches

    void assign_variables(const std::string& count) {
        for (std::size_t index = 0; index < loop_.values.size(); ++index) {
            const LoopValue& value = loop_.values[index];
            if (const std::int32_t step = value.step.value_or(0); value.is_on_entry && step != 0) {
                const std::string growth = out_.compute("mul i64 {}, {}", count, step);
                variables_.assign(
                    value.quad.arg1.temp(),
                    value.quad.type == ir::Type::Ptr
                        ? advance(firsts_[index], ir::Type::I32, growth)
                        : out_.compute("add i32 {}, {}", firsts_[index], out_.compute("trunc i64 {} to i32", growth)));
            }
        }
        for (const Accumulator& accumulator : loop_.accumulators) {
            variables_.assign(loop_.values[accumulator.entry].quad.arg1.temp(), combine_lanes(accumulator));
        }
    }

    /// Each step combines the upper half of the lanes that still count with the lower half.
    std::string combine_lanes(const Accumulator& accumulator) {
        const std::string integers = vectors_.vector_of(ir::Type::I32);
        std::string shares = lanes_[accumulator.last];
        for (int half = loop_.lanes / 2; half > 0; half /= 2) {
            const std::string upper = out_.compute("shufflevector {0} {1}, {0} {1}, {0} {2}", integers, shares,
                                                   sequence_constant(half, 1, loop_.lanes));
            if (accumulator.reduction == Reduction::Sum) {
                shares = out_.compute("add {} {}, {}", integers, shares, upper);
            } else {
                const std::string_view predicate = accumulator.reduction == Reduction::Minimum ? "slt" : "sgt";
                const std::string keeps = out_.compute("icmp {} {} {}, {}", predicate, integers, shares, upper);
                shares = out_.compute("select {0} {1}, {2} {3}, {2} {4}", in_lanes("i1", loop_.lanes), keeps, integers,
                                      shares, upper);
            }
        }
        return out_.compute("extractelement {} {}, i32 0", integers, shares);
    }

    ScalarWriter& scalars_;
    InstructionWriter& out_;
    Variables& variables_;
    VectorWriter vectors_;
    const VectorLoop& loop_;
    const ir::Block& block_;
    const bool repeats_if_true_;
    const std::string entry_;
    const std::string exit_;
    std::vector<std::string> firsts_; ///< each linear value, and the address of each access, in the first iteration
    std::vector<std::string> lanes_;  ///< each value in a batch
    std::vector<Carried> carried_;
};

} // namespace

void write_vector_loop(ScalarWriter& scalars, const VectorLoop& loop, const ir::Block& block, ir::BlockId id) {
    LoopWriter(scalars, loop, block, id).write();
}

} // namespace quadc::target::llvm
