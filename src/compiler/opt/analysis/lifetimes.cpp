// Liveness by path exploration: from each use of a temporary, walk backward to its one assignment.
#include "opt/analysis/lifetimes.h"

#include <utility>

namespace quadc::opt {
namespace {

class LifeTracer {
public:
    LifeTracer(const Function& function, const Flow& flow)
        : function_(function), flow_(flow), is_wanted_(function.temps.size()), births_(function.temps.size()),
          visitors_(function.blocks.size()), last_points_(function.blocks.size()) {
        std::size_t point = 0;
        for (const Block& block : function.blocks) {
            result_.block_starts.add(point);
            point += 2 * block.quads.size() + 1;
            for (const Quad& phi : phis(block)) {
                is_wanted_[phi.defined()] = true;
                ir::for_each_use(function, phi, [&](Operand value) {
                    if (value.is_temp()) {
                        is_wanted_[value.temp()] = true;
                    }
                });
            }
        }
        result_.block_starts.add(point);
        result_.of.resize(function.temps.size());
        budget_ = 1'000'000 + 16 * point;
    }

    Lifetimes trace_all() {
        const Groups<TempId, Place> uses = find_uses();
        for (const TempId temp : function_.temps.ids()) {
            if (is_wanted_[temp] && !trace(temp, uses[temp])) {
                result_.of[temp].add(0, SIZE_MAX);
            }
        }
        return std::move(result_);
    }

private:
    struct Place {
        BlockId block = entry_block;
        std::size_t point = 0;
    };

    Place end_of(BlockId block) const { return {block, result_.block_starts[BlockId(block.index() + 1)] - 1}; }

    Groups<TempId, Place> find_uses() {
        std::vector<std::pair<TempId, Place>> uses;
        const auto note = [&](Operand value, Place place) {
            if (value.is_temp() && is_wanted_[value.temp()]) {
                uses.emplace_back(value.temp(), place);
            }
        };
        for (const BlockId block : function_.blocks.ids()) {
            std::size_t point = result_.block_starts[block] + 1;
            for (const Quad& quad : function_.blocks[block].quads) {
                if (quad.op == Op::Phi) {
                    for (const PhiInput& input : function_.phi_inputs(quad)) {
                        note(input.value, end_of(input.from));
                    }
                } else {
                    ir::for_each_use(function_, quad, [&](Operand value) { note(value, {block, point}); });
                }
                if (quad.defined()) {
                    births_[quad.defined()] = {block, quad.op == Op::Phi ? result_.block_starts[block] : point + 1};
                }
                point += 2;
            }
        }
        return {function_.temps.size(), uses};
    }

    bool trace(TempId temp, std::span<const Place> uses) {
        const Place birth = births_[temp];
        std::vector<BlockId> blocks;
        std::vector<Place> pending(uses.begin(), uses.end());
        for (pending.push_back(birth); !pending.empty(); --budget_) {
            if (budget_ == 0) {
                return false;
            }
            const auto [block, point] = pending.back();
            pending.pop_back();
            if (std::exchange(visitors_[block], temp) == temp) {
                last_points_[block] = std::max(last_points_[block], point);
                continue;
            }
            last_points_[block] = point;
            blocks.push_back(block);
            if (block != birth.block) {
                for (const BlockId predecessor : flow_.predecessors(block)) {
                    pending.push_back(end_of(predecessor));
                }
            }
        }
        std::ranges::sort(blocks);
        std::size_t start = birth.point;
        std::size_t end = start;
        for (const BlockId block : blocks) {
            if (result_.block_starts[block] > end) {
                result_.of[temp].add(std::exchange(start, result_.block_starts[block]), end);
            }
            end = last_points_[block] + 1;
        }
        result_.of[temp].add(start, end);
        return true;
    }

    const Function& function_;
    const Flow& flow_;
    IdVector<TempId, bool> is_wanted_;
    IdVector<TempId, Place> births_;
    IdVector<BlockId, TempId> visitors_;
    IdVector<BlockId, std::size_t> last_points_; ///< where the block's last visitor is live
    std::size_t budget_ = 0;
    Lifetimes result_;
};

} // namespace

bool Lifetime::meets(std::size_t start, std::size_t end) const {
    const auto later = stretches_.lower_bound(end);
    return later != stretches_.begin() && std::prev(later)->second > start;
}

bool Lifetime::meets(const Lifetime& other) const {
    if (other.stretches_.size() > stretches_.size()) {
        return other.meets(*this);
    }
    return std::ranges::any_of(other.stretches_, [&](const auto& part) { return meets(part.first, part.second); });
}

void Lifetime::absorb(Lifetime& other) {
    if (other.stretches_.size() > stretches_.size()) {
        stretches_.swap(other.stretches_);
    }
    stretches_.merge(other.stretches_);
}

Lifetimes find_phi_lifetimes(const Function& function, const Flow& flow) {
    return LifeTracer(function, flow).trace_all();
}

} // namespace quadc::opt
