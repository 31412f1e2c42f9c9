// Predictive commoning: an element that one iteration loads or stores, and a later one loads again, is carried round
// the loop in a phi. In `a[i] = a[i - 1] + a[i + 1]`, only `a[i + 1]` is then loaded.
//
// The rewrite is legal when the loop has no calls or inner loops, both accesses run before any exit in every iteration,
// and no store can change the element between them. The step must be too small to wrap, so that the elements which are
// loaded before the loop lie between two that its first iteration accesses. A stored byte is not carried, because the
// store truncates its value.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/accesses.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// The load gets the value that the source had `distance` iterations before.
struct Reuse {
    const Access* load;
    const Access* source;
    int distance;
};

class ReuseFinder {
public:
    ReuseFinder(Evolution& evolution, const std::vector<Access>& accesses)
        : context_(evolution.context), loop_(evolution.loop), accesses_(accesses),
          first_exiting_(first_exiting_block(context_.function, loop_)) {}

    std::optional<Reuse> find(const Access& load) const {
        constexpr int max_distance = 3;
        constexpr std::int64_t max_stride = 1 << 20; // so that a few steps cannot wrap
        const std::int64_t stride = std::abs(std::int64_t{load.constant_step()});
        if (load.is_store() || stride == 0 || stride > max_stride || !is_sure(load)) {
            return std::nullopt;
        }
        const auto is_stored_first = [&](const Access& other) {
            return other.is_store() && &other < &load && goes_to(other, load, 0);
        };
        if (std::ranges::any_of(accesses_, is_stored_first)) {
            return std::nullopt;
        }
        for (int distance = 1; distance <= max_distance; ++distance) {
            const Access* source = nullptr;
            for (const Access& other : accesses_) {
                if (goes_to(other, load, distance) && (other.is_store() || is_sure(other))) {
                    source = &other; // the last access has the value that counts
                }
            }
            if (source != nullptr) {
                const bool is_truncated = source->is_store() && load.quad.type == Type::I8;
                const bool is_legal = !is_truncated && is_sure(*source) && is_never_overwritten(load);
                return is_legal ? std::optional(Reuse{&load, source, distance}) : std::nullopt;
            }
        }
        return std::nullopt;
    }

private:
    /// The first iteration runs such accesses, so the elements between two of them may be loaded before the loop.
    bool is_sure(const Access& access) const { return surely_runs(context_, loop_, access.block, first_exiting_); }

    /// Whether the access goes to the element that the load will want so many iterations later.
    static bool goes_to(const Access& access, const Access& load, int iterations) {
        return access.unfolded.is_beside(load.unfolded) &&
               access.offset() == wrapped(load.offset() + std::int64_t{load.constant_step()} * iterations);
    }

    bool is_never_overwritten(const Access& load) const {
        const auto may_overwrite = [&](const Access& other) {
            return other.is_store() && !other.unfolded.is_beside(load.unfolded) &&
                   context_.aliases().may_share_object(other.root, load.root);
        };
        if (std::ranges::any_of(accesses_, may_overwrite)) {
            context_.program.missed(load.quad.position,
                                    "element loaded again: a store may have changed it since it was last seen");
            return false;
        }
        return true;
    }

    Context& context_;
    const Loop& loop_;
    const std::vector<Access>& accesses_;
    const BlockId first_exiting_;
};

/// A chain of phis delays the source's value, and is filled in the preheader. Returns the phis.
std::vector<Quad> carry(Evolution& evolution, const Reuse& reuse) {
    Function& function = evolution.context.function;
    const Loop& loop = evolution.loop;
    const Access& load = *reuse.load;
    Builder builder(function, load.quad.position);
    std::vector<Quad> chain;
    Operand value = reuse.source->quad.result;
    for (int ahead = reuse.distance - 1; ahead >= 0; --ahead) {
        const Polynomial index = evolution.first_value(load.place.index) + std::int64_t{load.constant_step()} * ahead;
        const Operand first = builder.load(load.quad.type, load.place.base, index.build(builder));
        const TempId phi = function.add_temp(ir::value_type(load.quad.type));
        chain.push_back(make_phi(function, phi, {{loop.preheader(), first}, {loop.latch, value}}, load.quad.position));
        value = phi;
    }
    builder.place_at_end(loop.preheader());
    set_copy(function.blocks[load.block].quads[load.index], value);
    evolution.context.program.remark(load.quad.position, "load replaced by the value that an earlier iteration had");
    return chain;
}

bool carry_in_loop(Context& context, const Loop& loop) {
    if (!loop.is_innermost() || has_calls(context.function, loop)) {
        return false;
    }
    Evolution evolution(context, loop);
    const std::vector<Access> accesses = find_accesses(evolution).value_or(std::vector<Access>());
    const ReuseFinder finder(evolution, accesses);
    std::vector<Quad> new_phis;
    for (const Access& access : accesses) {
        const auto reuse = finder.find(access);
        // Where loads are cheap, only the wait for a store is worth saving. Such a loop cannot be vectorised anyway.
        const bool pays = reuse && (context.costs.load > 1 || reuse->source->is_store());
        if (pays && static_cast<int>(new_phis.size()) + reuse->distance <= context.costs.registers / 4) {
            std::ranges::copy(carry(evolution, *reuse), std::back_inserter(new_phis));
        }
    }
    insert_after_phis(context.function.blocks[loop.header], new_phis);
    return !new_phis.empty();
}

} // namespace

Change carry_loads(Context& context) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops()) {
        change |= change_if((context.costs.load > 1 || context.costs.is_out_of_order) && carry_in_loop(context, loop));
    }
    return change;
}

} // namespace quadc::opt
