// Dead-store elimination. One backward sweep finds the stores that are overwritten, and those that are never read.
//
// The rewrite is legal when every path from the store writes the same element again before a load or a call may read
// it. Paths around a loop do not count, because an index may change there. It is also legal when nothing that can run
// later may read the element, and its object ends with the function: a local, or a global in a `main` that nothing
// calls. Memory is not observable, so a call on the way may trap or fail to return. The flow graph must be reducible.
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class StoreSweeper {
public:
    explicit StoreSweeper(Context& context)
        : context_(context), function_(context.function), flow_(context.flow()), aliases_(context.aliases()),
          ends_program_(context.program.runs_once(context.id)), at_start_(function_.blocks.size()) {}

    bool sweep() {
        bool has_changed = false;
        for (std::size_t index = function_.blocks.size(); index-- > 0;) {
            const BlockId block(index);
            if (flow_.is_latch(block) && flow_.depth(block) == 1) {
                const Loop& loop = flow_.loops()[flow_.loop_of(block)];
                for_each_quad(function_, loop, [&](const Quad& quad) { note_read(quad); });
            }
            start_at_end_of(block);
            std::vector<Quad>& quads = function_.blocks[block].quads;
            const auto is_dead = [&](const Quad& quad) { return step_back(quad); };
            const auto first_kept = std::remove_if(quads.rbegin(), quads.rend(), is_dead).base();
            has_changed |= first_kept != quads.begin();
            quads.erase(quads.begin(), first_kept);
            at_start_[block] = overwritten_;
        }
        return has_changed;
    }

private:
    /// Only a fixed place means the same at all times, so any other read stands for its whole object.
    void note_read(const Quad& quad) {
        if (quad.op == Op::Call) {
            aliases_.add_reads(read_later_, quad);
        } else if (quad.op == Op::Load) {
            const Location location = aliases_.locate(quad);
            if (aliases_.is_inside_object(location)) {
                read_later_.add(location);
            } else {
                read_later_.add_whole(location.root);
            }
        }
    }

    /// Nothing is known along an edge that goes back, since the header has not been seen yet.
    void start_at_end_of(BlockId block) {
        const BlockId first = function_.blocks[block].targets[0];
        const BlockId second = function_.blocks[block].targets[1];
        overwritten_ = first ? at_start_[first] : std::vector<Location>();
        if (second) {
            std::erase_if(overwritten_, [&](const Location& location) {
                return std::ranges::find(at_start_[second], location) == at_start_[second].end();
            });
        }
        for (const BlockId successor : function_.blocks[block].successors()) {
            if (flow_.predecessors(successor).front() == block) {
                at_start_[successor] = std::vector<Location>();
            }
        }
    }

    /// Returns whether the quadruple is a dead store.
    bool step_back(const Quad& quad) {
        note_read(quad);
        if (quad.op == Op::Call && !overwritten_.empty()) {
            Region reads;
            aliases_.add_reads(reads, quad);
            std::erase_if(overwritten_, [&](const Location& location) { return aliases_.may_touch(reads, location); });
        } else if (quad.op == Op::Load && !overwritten_.empty()) {
            const Location read = aliases_.locate(quad);
            std::erase_if(overwritten_, [&](const Location& location) { return aliases_.may_alias(read, location); });
        } else if (quad.op == Op::Store) {
            return is_dead_store(quad);
        }
        return false;
    }

    bool is_dead_store(const Quad& store) {
        constexpr std::size_t max_overwritten = 64;
        const Location location = aliases_.locate(store);
        const bool ends_here = location.root.is_local() || (location.root.is_global() && ends_program_);
        if ((ends_here && !aliases_.may_touch(read_later_, location)) ||
            std::ranges::find(overwritten_, location) != overwritten_.end()) {
            context_.program.remark(store.position, "removed a store that nothing reads");
            return true;
        }
        if (overwritten_.size() == max_overwritten) {
            overwritten_.erase(overwritten_.begin());
        }
        overwritten_.push_back(location);
        return false;
    }

    Context& context_;
    Function& function_;
    const Flow& flow_;
    const Aliases aliases_;
    const bool ends_program_;
    Region read_later_;
    std::vector<Location> overwritten_; ///< the elements that will be written before they are read
    IdVector<BlockId, std::vector<Location>> at_start_;
};

} // namespace

Change remove_dead_stores(Context& context) {
    const auto is_store = [](const Quad& quad) { return quad.op == Op::Store; };
    return change_if(context.flow().is_reducible() && has_quad(context.function, is_store) &&
                     StoreSweeper(context).sweep());
}

} // namespace quadc::opt
