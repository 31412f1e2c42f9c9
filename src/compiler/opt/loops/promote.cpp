// Scalar promotion: an element that a loop reads or writes at an invariant address is kept in a temporary. It is loaded
// before the loop, and again after whatever else may write it. Where possible, its stores move to the loop's exits.
//
// The rewrite is legal when the loop calls no timer and the first load cannot introduce a trap: the element lies inside
// a known object, or the loop accesses it before anything observable happens, or its index is clamped to its array. The
// stores may move when nothing else in the loop may read or write the element, and it is not in read-only memory. With
// a clamped index, the loop must also store to no other element of that array.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/dependence.h"
#include "opt/loops/analysis/termination.h"
#include "opt/passes.h"

#include <utility>

namespace quadc::opt {
namespace {

/// A load, a store or a call.
struct MemoryUser {
    BlockId block;
    std::size_t index;
    Quad quad;
    double frequency;
    Location location{}; ///< of a load or a store
    Region reads{};      ///< these two, of a call
    Region writes{};
    bool is_deleted = false;
    TempId variable{};           ///< stands for the element that it loads or stores
    std::vector<Quad> reloads{}; ///< follow it
};

/// How the loop uses one element. The frequencies are estimates, which decide only whether promotion pays.
struct Traffic {
    double loads = 0;
    double stores = 0;
    double other_writes = 0;
    bool has_stores = false;
    bool has_sure_store = false;
    bool has_other_writers = false;
    bool has_other_readers = false;
    bool has_stores_beside = false; ///< to other elements of its object
};

class Promoter {
public:
    Promoter(Context& context, const Loop& loop)
        : context_(context), function_(context.function), loop_(loop), aliases_(context.aliases()),
          first_exiting_(first_exiting_block(function_, loop)) {}

    bool run() {
        if (!collect_users()) {
            return false;
        }
        std::vector<Location> tried;
        for (const MemoryUser& user : users_) {
            if (tried.size() < max_elements && is_candidate(user.quad) &&
                std::ranges::find(tried, user.location) == tried.end()) {
                tried.push_back(user.location);
                consider(user);
            }
        }
        if (!preloads_.empty()) {
            rewrite();
        }
        return !preloads_.empty();
    }

private:
    static constexpr std::size_t max_elements = 128;
    static constexpr std::size_t max_users = 1024;
    static constexpr std::size_t max_compared = 32;

    bool is_candidate(const Quad& quad) const {
        return is_access(quad) && quad.type != Type::I8 && is_invariant(context_, loop_, quad.arg1) &&
               is_invariant(context_, loop_, quad.arg2);
    }

    bool collect_users() {
        if (!any_quad(function_, loop_, [&](const Quad& quad) { return is_candidate(quad); }) ||
            uses_timers(context_, loop_)) {
            return false;
        }
        for (const BlockId block : loop_.blocks()) {
            const std::vector<Quad>& quads = function_.blocks[block].quads;
            for (std::size_t index = 0; index < quads.size() && users_.size() <= max_users; ++index) {
                if (is_access(quads[index])) {
                    users_.push_back(
                        {block, index, quads[index], context_.frequencies()[block], aliases_.locate(quads[index])});
                } else if (quads[index].op == Op::Call) {
                    users_.push_back({block, index, quads[index], context_.frequencies()[block]});
                    aliases_.add_reads(users_.back().reads, quads[index]);
                    aliases_.add_writes(users_.back().writes, quads[index]);
                }
            }
        }
        return users_.size() <= max_users;
    }

    static bool goes_to(const MemoryUser& user, const Location& location) {
        return is_access(user.quad) && user.location == location;
    }

    /// Whether the user may load, or may store, the element of another.
    bool may_do(const MemoryUser& user, Op access, const MemoryUser& other) {
        const Location& location = other.location;
        if (user.quad.op == Op::Call) {
            return aliases_.may_touch(access == Op::Load ? user.reads : user.writes, location);
        }
        if (user.quad.op != access || !aliases_.may_alias(user.location, location)) {
            return false;
        }
        if (!loop_.is_innermost() || users_.size() > max_compared) {
            return true;
        }
        return !never_reaches(evolution_ ? *evolution_ : evolution_.emplace(context_, loop_), user.quad, user.block,
                              other.quad);
    }

    Traffic measure(const MemoryUser& candidate) {
        const Location& location = candidate.location;
        Traffic traffic;
        BlockId written_in; // where another writer has run since the last access to the element
        for (const MemoryUser& user : users_) {
            if (goes_to(user, location)) {
                if (std::exchange(written_in, {}) == user.block && user.quad.op == Op::Load) {
                    traffic.other_writes -= user.frequency; // the reload after that writer only replaces this load
                    continue;
                }
                (user.quad.op == Op::Load ? traffic.loads : traffic.stores) += user.frequency;
                traffic.has_stores |= user.quad.op == Op::Store;
                traffic.has_sure_store |=
                    user.quad.op == Op::Store && surely_runs(context_, loop_, user.block, first_exiting_);
            } else {
                const bool may_write = may_do(user, Op::Store, candidate);
                traffic.other_writes += may_write ? user.frequency : 0;
                traffic.has_other_writers |= may_write;
                written_in = may_write ? user.block : written_in;
                traffic.has_stores_beside |= user.quad.op == Op::Store && user.location.root == location.root;
                traffic.has_other_readers |= may_do(user, Op::Load, candidate);
            }
        }
        return traffic;
    }

    /// An access to the element that surely runs before the loop does anything observable. Only if there is one may a
    /// load that could trap come before the loop.
    const Quad* find_sure_access(const Location& location) {
        for (const MemoryUser& user : users_) {
            if (context_.is_observable(user.quad)) {
                return nullptr;
            }
            if (goes_to(user, location) && surely_runs(context_, loop_, user.block, first_exiting_)) {
                if (!unbounded_latch_) {
                    unbounded_latch_ = first_unbounded_inner_loop(context_, loop_);
                }
                return !*unbounded_latch_ || user.block <= *unbounded_latch_ ? &user.quad : nullptr;
            }
        }
        return nullptr;
    }

    /// The store after the loop runs even if those in the loop do not, so it must not go to read-only memory.
    bool may_be_read_only(const Location& location) const {
        return location.root.is_global() ? aliases_.is_constant(location.root)
                                         : aliases_.may_be_among(context_.program.constant_globals, location.root);
    }

    /// The array that begins at the location's base, if one is known to.
    const ir::Object* object_of(const Location& location) const {
        if (!context_.costs.has_bit_operations || !(location.base.is_global() || location.base.is_local())) {
            return nullptr;
        }
        const ir::Object& object = object_at(location.base, context_.program.module, function_);
        return object.element == location.element && object.count > 0 ? &object : nullptr;
    }

    /// If an unsafe index is outside its array, the loop cannot be going to use it, and element 0 will do as well.
    Operand build_index(const Location& location, bool is_safe, Offset position) {
        Builder builder(function_, position);
        Operand index = Polynomial(location.index).build(builder);
        if (!is_safe) {
            const Operand is_inside = builder.compare(Relation::Below, index, constant(object_of(location)->count));
            index = builder.make(Op::And, index, builder.make(Op::Neg, is_inside));
        }
        builder.place_at_end(loop_.preheader());
        return index;
    }

    void consider(const MemoryUser& candidate) {
        const Quad& access = candidate.quad;
        const Location& location = candidate.location;
        const Traffic traffic = measure(candidate);
        const double entries = context_.frequencies()[loop_.preheader()];
        const bool is_inside = aliases_.is_inside_object(location);
        const Quad* const sure = is_inside ? nullptr : find_sure_access(location);
        const bool is_safe = is_inside || sure != nullptr;
        if (!is_safe && object_of(location) == nullptr) {
            return;
        }
        const bool sinks_stores = traffic.has_stores && !traffic.has_other_writers && !traffic.has_other_readers &&
                                  (is_safe || !traffic.has_stores_beside) &&
                                  (traffic.has_sure_store || !may_be_read_only(location));
        const double saved = traffic.loads + (sinks_stores ? traffic.stores : 0);
        if (saved <= 1.5 * (traffic.other_writes + (is_safe ? entries : 3 * entries))) {
            if (traffic.has_stores && !sinks_stores) {
                context_.program.missed(access.position,
                                        "element stays in memory: other accesses in the loop may touch it");
            }
            return;
        }
        const TempId variable = function_.add_temp(access.type);
        // The operands of an access that never runs may name the element only if their sum wraps at 32 bits.
        const bool reuses_operands = sure != nullptr && is_candidate(*sure);
        const Operand base = reuses_operands ? sure->arg1 : location.base;
        const Operand index = reuses_operands ? sure->arg2 : build_index(location, is_safe, access.position);
        preloads_.push_back({Op::Load, access.type, base, index, variable, access.position});
        if (sinks_stores) {
            final_stores_.push_back({Op::Store, access.type, base, index, variable, access.position});
        }
        for (MemoryUser& user : users_) {
            if (goes_to(user, location)) {
                user.variable = variable;
                user.is_deleted = user.quad.op == Op::Load || sinks_stores;
            } else if (may_do(user, Op::Store, candidate)) {
                user.reloads.push_back(preloads_.back());
            }
        }
        context_.program.remark(access.position, sinks_stores
                                                     ? "element kept in a register, and stored after the loop"
                                                     : "element kept in a register, so that the loop need not load it");
    }

    static std::vector<Quad> replacement_of(const MemoryUser& user) {
        const Quad& quad = user.quad;
        std::vector<Quad> quads;
        if (!user.is_deleted) {
            quads.push_back(quad);
        }
        if (user.variable) {
            const bool is_load = quad.op == Op::Load;
            quads.push_back({Op::Copy,
                             quad.type,
                             is_load ? user.variable : quad.result,
                             {},
                             is_load ? quad.result : user.variable,
                             quad.position});
        }
        quads.insert(quads.end(), user.reloads.begin(), user.reloads.end());
        return quads;
    }

    void rewrite() {
        context_.ranges(); // later loops may ask for them, and they cannot be found outside SSA form
        auto user = users_.begin();
        for (const BlockId block : loop_.blocks()) {
            const std::vector<Quad> old = std::exchange(function_.blocks[block].quads, {});
            for (std::size_t index = 0; index < old.size(); ++index) {
                if (user != users_.end() && user->block == block && user->index == index) {
                    std::ranges::copy(replacement_of(*user++), std::back_inserter(function_.blocks[block].quads));
                } else {
                    function_.blocks[block].quads.push_back(old[index]);
                }
            }
        }
        insert_before_terminator(function_.blocks[loop_.preheader()], preloads_);
        for (const Edge exit : exits_of(function_, loop_)) {
            insert_after_phis(function_.blocks[exit.to], final_stores_);
        }
        function_.is_ssa = false;
    }

    Context& context_;
    Function& function_;
    const Loop& loop_;
    const Aliases aliases_;
    const BlockId first_exiting_;
    std::optional<Evolution> evolution_;
    std::optional<BlockId> unbounded_latch_; ///< these two are found when they are first needed
    std::vector<MemoryUser> users_;
    std::vector<Quad> preloads_;
    std::vector<Quad> final_stores_;
};

} // namespace

Change promote_memory(Context& context) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops()) {
        change |= change_if(loop.is_shallow() && Promoter(context, loop).run());
    }
    return change;
}

} // namespace quadc::opt
