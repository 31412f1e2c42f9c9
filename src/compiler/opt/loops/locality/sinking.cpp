// Copies the nest, replaces the phis of its two headers by assignments, and puts a loop over the strip around each
// stage. A value that is used after the nest needs no care: its last assignment is the same in the new order.
#include "opt/loops/locality/sinking.h"

#include "opt/loops/edit/copies.h"

namespace quadc::opt {
namespace {

class Sinker {
public:
    Sinker(Function& function, const Loop& outer, const Sinking& plan)
        : function_(function), outer_(outer), inner_(plan.inner), plan_(plan), values_(plan.values),
          position_(position_of(function, outer)), builder_(function, position_),
          copy_(copy_blocks(function, outer.blocks())), done_(function.add_temp(Type::I32)),
          rest_(function.add_temp(Type::I32)), width_(function.add_temp(Type::I32)),
          offset_(function.add_temp(Type::I32)) {}

    void run() {
        for (const BlockId header : {outer_.header, inner_.header}) {
            take_phis(function_.blocks[copy_[header]]);
        }
        add_arrays();
        const BlockId entry = current_ = new_block();
        builder_.assign(done_, constant(0));
        builder_.assign(rest_, plan_.trips);
        start(values_.carried);
        start(values_.sums);
        const BlockId strip = begin_block();
        choose_width();
        add_first_stage();
        add_inner_loop();
        add_last_stage();

        const BlockId exit = latch_exit(function_, outer_);
        if (plan_.width) {
            builder_.assign(done_, builder_.add(done_, constant(*plan_.width)));
            builder_.assign(rest_, builder_.subtract(rest_, constant(*plan_.width)));
            repeat_while(make_guard(rest_, Relation::Greater, constant(0), position_), strip);
        }
        copy_inputs(function_, {outer_.latch, exit}, current_);
        go_to(exit);
        guard_entry(function_, outer_.preheader(), plan_.guards, {entry, outer_.header});
        mark_as_fallback(function_, outer_);
    }

private:
    // New quadruples collect in the builder, and go into the current block when that ends.

    BlockId new_block() { return add_jump_block(function_, entry_block, position_); }

    void go_to(BlockId target) {
        builder_.place_at_end(current_);
        set_jump(function_.blocks[current_], target);
        current_ = target;
    }

    BlockId begin_block() {
        go_to(new_block());
        return current_;
    }

    void repeat_while(const Quad& test, BlockId header) {
        const BlockId latch = current_;
        const BlockId after = begin_block();
        function_.blocks[latch].terminator() = test;
        function_.blocks[latch].targets = {header, after};
    }

    // A phi's next value waits in a temporary of its own, since the old value may still be needed.

    void start(const std::vector<ValuePlan::Variable>& variables) {
        for (const ValuePlan::Variable& variable : variables) {
            waiting_[variable.phi] = function_.temps.add(function_.temps[variable.phi]);
            builder_.assign(waiting_[variable.phi], variable.start);
        }
    }

    void enter(const std::vector<ValuePlan::Variable>& variables) {
        for (const ValuePlan::Variable& variable : variables) {
            builder_.assign(variable.phi, waiting_[variable.phi]);
        }
    }

    void advance(const std::vector<ValuePlan::Variable>& variables) {
        for (const ValuePlan::Variable& variable : variables) {
            builder_.assign(waiting_[variable.phi], variable.next);
        }
    }

    // An expanded phi has an array for its next value. If the last stage also uses the phi itself, as it does after
    // `old = x; x = x + 1`, a second array keeps that older value.

    void add_arrays() {
        const auto array_for = [&](TempId temp) {
            return function_.locals.add({"expanded", function_.type_of(temp), *plan_.width});
        };
        for (const auto* temps : {&values_.early_values, &values_.late_values}) {
            for (const TempId temp : *temps) {
                value_arrays_[temp] = array_for(temp);
            }
        }
        for (const ValuePlan::Variable& variable : values_.expanded) {
            phi_arrays_[variable.phi] = array_for(variable.phi);
        }
    }

    void save(LocalId array, Operand value) { builder_.store(function_.locals[array].element, array, offset_, value); }

    void restore(LocalId array, TempId temp) {
        builder_.assign(temp, builder_.load(function_.locals[array].element, array, offset_));
    }

    void choose_width() {
        const Operand full = plan_.width ? constant(*plan_.width) : Operand();
        builder_.assign(width_, plan_.width
                                    ? builder_.select(builder_.compare(Relation::Less, rest_, full), rest_, full)
                                    : plan_.trips);
    }

    /// Starts a loop over the strip, and returns its header.
    BlockId begin_strip(bool restores_values) {
        builder_.assign(offset_, constant(0));
        const BlockId header = begin_block();
        const Operand iteration = builder_.add(done_, offset_);
        for (std::size_t index = 0; index < plan_.steps.size(); ++index) {
            const InductionVariable& counter = values_.outer_counters[index];
            builder_.assign(counter.phi, builder_.add(counter.start, builder_.multiply(iteration, plan_.steps[index])));
        }
        if (restores_values) {
            builder_.place_at_end(header);
            for (const Quad& quad : values_.recomputed) {
                const Quad again = function_.clone(quad, function_);
                insert_before_terminator(function_.blocks[header], {&again, 1});
            }
            for (const TempId temp : values_.early_values) {
                restore(value_arrays_[temp], temp);
            }
        }
        return header;
    }

    void run_stage(BlockId first, BlockId last) {
        go_to(copy_[first]);
        current_ = copy_[last];
        begin_block();
    }

    void end_strip(BlockId header) {
        builder_.assign(offset_, builder_.add(offset_, constant(1)));
        repeat_while(make_guard(offset_, Relation::Less, width_, position_), header);
    }

    void add_first_stage() {
        const BlockId header = begin_strip(false);
        run_stage(outer_.header, inner_.preheader());
        for (const TempId temp : values_.early_values) {
            save(value_arrays_[temp], temp);
        }
        for (const ValuePlan::Variable& variable : values_.expanded) {
            save(phi_arrays_[variable.phi], variable.start);
        }
        end_strip(header);
    }

    void add_inner_loop() {
        start(values_.shared);
        const BlockId inner_header = begin_block();
        enter(values_.shared);
        const BlockId header = begin_strip(true);
        enter(values_.sums);
        for (const ValuePlan::Variable& variable : values_.expanded) {
            restore(phi_arrays_[variable.phi], variable.phi);
        }
        run_stage(inner_.header, inner_.latch);
        advance(values_.sums);
        for (const ValuePlan::Variable& variable : values_.expanded) {
            save(phi_arrays_[variable.phi], variable.next);
        }
        for (const TempId temp : values_.late_values) {
            save(value_arrays_[temp], temp);
        }
        end_strip(header);
        advance(values_.shared);
        Quad test = function_.blocks[inner_.latch].terminator();
        if (function_.blocks[inner_.latch].targets[0] != inner_.header) {
            test.relation = ir::negated(test.relation);
        }
        repeat_while(test, inner_header);
    }

    void add_last_stage() {
        const BlockId header = begin_strip(true);
        enter(values_.carried);
        for (const TempId temp : values_.late_values) {
            restore(value_arrays_[temp], temp);
        }
        for (const ValuePlan::Variable& variable : values_.expanded) {
            const auto defines_next = [&](const Quad& quad) { return quad.defined() == variable.next; };
            if (any_quad(function_, inner_, defines_next)) {
                restore(phi_arrays_[variable.phi], variable.next.temp());
            }
        }
        run_stage(latch_exit(function_, inner_), outer_.latch);
        advance(values_.carried);
        end_strip(header);
    }

    Function& function_;
    const Loop& outer_;
    const Loop& inner_;
    const Sinking& plan_;
    const ValuePlan& values_;
    const Offset position_;
    Builder builder_;
    const BlockCopies copy_;
    const TempId done_;   ///< the outer iterations before this strip
    const TempId rest_;   ///< the others
    const TempId width_;  ///< of this strip
    const TempId offset_; ///< in this strip
    BlockId current_;
    std::map<TempId, TempId> waiting_;
    std::map<TempId, LocalId> value_arrays_;
    std::map<TempId, LocalId> phi_arrays_;
};

} // namespace

void sink_outer_loop(Function& function, const Loop& outer, const Sinking& plan) {
    Sinker(function, outer, plan).run();
}

} // namespace quadc::opt
