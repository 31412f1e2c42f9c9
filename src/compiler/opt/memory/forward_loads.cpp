// Redundant load elimination and store-to-load forwarding: available expressions, for memory. Where the paths bring
// different values, the element gets a shadow variable that holds its value, and SSA construction makes the phis.
//
// The rewrite is legal when, on every path to the load, its element was read or written, and no store or call that may
// alias it has run since. At a loop's header, all that the loop may write is forgotten. A store into a byte gives a
// value only if it is known to truncate nothing. In a `main` that nothing calls, a global that cannot have been written
// yet has its initial value. A store of the value that the element already holds is deleted. The flow graph must be
// reducible.
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <unordered_map>
#include <utility>

namespace quadc::opt {
namespace {

using LocationId = Id<struct LocationTag>;

struct LocationHash {
    std::size_t operator()(const Location& location) const {
        std::size_t hash = location.base.key() * 1000003 + static_cast<std::uint32_t>(location.index.offset);
        for (const Term& term : location.index.terms()) {
            hash = hash * 8191 + term.temp.index();
        }
        return hash;
    }
};

class LoadForwarder : public Rewriter {
public:
    explicit LoadForwarder(Context& context)
        : Rewriter(context), flow_(context.flow()), aliases_(context.aliases()), at_end_(function_.blocks.size()),
          readers_left_(function_.blocks.size()), starts_program_(context.program.runs_once(context.id)) {}

    /// Follows the sweep. Returns whether there was anything to do.
    bool add_shadows() {
        if (!has_shadows_) {
            return false;
        }
        quads_.clear();
        auto access = accesses_.begin();
        for (Block& block : function_.blocks) {
            for (const Quad& quad : block.quads) {
                quads_.push_back(quad);
                if (is_access(quad)) {
                    shadow(quad, *access++);
                }
            }
            block.quads = take();
        }
        function_.is_ssa = false;
        return true;
    }

private:
    struct Known {
        LocationId location;
        Operand value; ///< none if it depends on the path
    };

    struct Access {
        LocationId location;
        bool reads_shadow = false;
    };

    struct Element {
        Location location;
        TempId shadow{};
    };

    static constexpr std::size_t max_known = 128;

    void shadow(const Quad& quad, Access access) {
        const TempId variable = elements_[access.location].shadow;
        if (access.reads_shadow) {
            set_copy(quads_.back(), variable);
        } else if (variable) {
            quads_.push_back({Op::Copy, ir::value_type(quad.type), quad.result, {}, variable, quad.position});
        }
    }

    void enter_block() override {
        readers_left_[block_] = function_.blocks[block_].successor_count();
        known_.clear();
        bool is_first = true;
        for (const BlockId predecessor : flow_.predecessors(block_)) {
            if (predecessor >= block_) {
                enter_loop(flow_.loops()[flow_.loop_of(block_)]);
                break;
            }
            if (std::exchange(is_first, false)) {
                known_ = at_end_[predecessor];
            } else {
                meet(at_end_[predecessor]);
            }
            if (--readers_left_[predecessor] == 0) {
                at_end_[predecessor] = std::vector<Known>();
            }
        }
    }

    void leave_block() override { at_end_[block_] = known_; }

    void meet(const std::vector<Known>& other) {
        std::size_t kept = 0;
        auto found = other.begin();
        for (const Known known : known_) {
            // The lists mostly keep one order, so the next entry is tried first.
            if (found == other.end() || found->location != known.location) {
                found = std::ranges::find(other, known.location, &Known::location);
            }
            if (found != other.end()) {
                known_[kept++] = {known.location, found->value == known.value ? known.value : Operand()};
                ++found;
            }
        }
        known_.resize(kept);
    }

    /// Until `main` may have written an element of a global, it holds its initial value.
    Operand value_from_start(const Location& location) const {
        const bool is_untouched = starts_program_ && location.base.is_global() && aliases_.is_inside_object(location) &&
                                  !aliases_.may_touch(written_, location);
        return is_untouched
                   ? initial_value(context_.program.module.globals[location.base.global()], location.index.offset)
                   : Operand();
    }

    void enter_loop(const Loop& loop) {
        if (starts_program_ && loop.depth == 1) {
            for_each_quad(function_, loop, [&](const Quad& quad) { aliases_.add_writes(written_, quad); });
        }
        if (known_.empty()) {
            return;
        }
        const Region writes = aliases_.writes_of(loop);
        std::erase_if(
            known_, [&](const Known& known) { return aliases_.may_touch(writes, elements_[known.location].location); });
    }

    Operand improve(Quad& quad) override {
        if (starts_program_ && flow_.depth(block_) == 0) {
            aliases_.add_writes(written_, quad);
        }
        if (quad.op == Op::Call) {
            forget_across(quad);
        }
        if (!is_access(quad)) {
            return {};
        }
        const Location location = aliases_.locate(quad);
        const auto [entry, is_new] = ids_.try_emplace(location, LocationId(elements_.size()));
        if (is_new) {
            elements_.add({location});
        }
        const LocationId id = entry->second;
        const auto found = std::ranges::find(known_, id, &Known::location);
        const Operand value = quad.op == Op::Load ? read(quad, id, found) : write(quad, id, found);
        if (!value.is_none()) {
            context_.program.remark(quad.position, quad.op == Op::Load ? "removed a load whose value is already known"
                                                                       : "removed a store of the value already there");
        }
        return value;
    }

    Operand read(const Quad& load, LocationId id, std::vector<Known>::iterator found) {
        if (found == known_.end()) {
            if (const Operand value = value_from_start(elements_[id].location); !value.is_none()) {
                return value;
            }
            learn({id, load.result});
            accesses_.push_back({id});
            return {};
        }
        if (found->value.is_none()) {
            found->value = load.result;
            elements_[id].shadow =
                elements_[id].shadow ? elements_[id].shadow : function_.add_temp(ir::result_type(load));
            accesses_.push_back({id, true});
            has_shadows_ = true;
            return {};
        }
        return found->value;
    }

    Operand write(const Quad& store, LocationId id, std::vector<Known>::iterator found) {
        if (found != known_.end() && found->value == store.result) {
            return deleted;
        }
        const Location& location = elements_[id].location;
        // An element that holds the stored value already will hold it afterwards, whether or not it is the one written.
        std::erase_if(known_, [&](const Known& known) {
            const Location& other = elements_[known.location].location;
            return aliases_.may_alias(other, location) &&
                   (known.value != store.result || other.element != location.element);
        });
        if (store.type != Type::I8 || is_byte(store.result)) {
            learn({id, store.result});
        }
        accesses_.push_back({id});
        return {};
    }

    /// Whether a store of the value into a byte keeps all of it.
    bool is_byte(Operand value) const {
        const Quad source = definitions_.of(value);
        const Operand bound = source.op == Op::And ? source.arg2 : value;
        return (bound.is_int() && bound.bits() <= UINT8_MAX) || (source.op == Op::Load && source.type == Type::I8);
    }

    void learn(Known known) {
        if (known_.size() == max_known) {
            known_.erase(known_.begin());
        }
        known_.push_back(known);
    }

    /// To keep a value across a recursive call takes a store and a load, which is worse than reading it again.
    void forget_across(const Quad& call) {
        Region writes;
        aliases_.add_writes(writes, call);
        const bool is_costly = call.arg1 == Operand(context_.id);
        if (is_costly || !writes.is_empty()) {
            std::erase_if(known_, [&](const Known& known) {
                return (is_costly && !known.value.is_number()) ||
                       aliases_.may_touch(writes, elements_[known.location].location);
            });
        }
    }

    const Flow& flow_;
    const Aliases aliases_;
    IdVector<LocationId, Element> elements_;
    std::unordered_map<Location, LocationId, LocationHash> ids_;
    std::vector<Known> known_;
    IdVector<BlockId, std::vector<Known>> at_end_;
    IdVector<BlockId, std::size_t> readers_left_; ///< a block's list is freed once its successors have seen it
    std::vector<Access> accesses_;                ///< those that the sweep has kept, in order
    bool has_shadows_ = false;
    const bool starts_program_;
    Region written_; ///< in `main`: by the earlier blocks, and by the loop around this one
};

} // namespace

Change forward_loads(Context& context) {
    if (!context.flow().is_reducible() || !has_quad(context.function, is_access)) {
        return Change::None;
    }
    LoadForwarder forwarder(context);
    Change change = forwarder.sweep();
    return change |= change_if(forwarder.add_shadows());
}

} // namespace quadc::opt
