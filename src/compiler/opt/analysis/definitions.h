// Where each temporary of a function in SSA form is assigned, and how much it is used.
#pragma once

#include "opt/vocabulary.h"

#include <optional>

namespace quadc::opt {

/// Holds copies of the quadruples, so it stays valid while a pass moves or adds others.
class Definitions {
public:
    explicit Definitions(const Function& function);

    /// A table that may be asked only about pointers. For a function that has none, it costs nearly nothing.
    static Definitions of_pointers(const Function& function);

    /// The quadruple that gives a value. For a parameter or a constant it is a Jump, which matches no pattern.
    Quad of(Operand value) const { return is_known(value) ? entries_[value.temp()].quad : Quad{Op::Jump}; }

    /// The quadruple that gives a value, if it is that operation on integers with a constant for its second argument.
    std::optional<Quad> with_constant(Operand value, Op op) const {
        const Quad quad = of(value);
        return quad.op == op && quad.arg2.is_int() ? std::optional(quad) : std::nullopt;
    }

    /// The entry, for a parameter or a constant.
    BlockId block(Operand value) const { return is_known(value) ? entries_[value.temp()].block : entry_block; }

    /// A parameter's place in the list, or -1 for any other value.
    int parameter_index(Operand value) const { return is_known(value) ? entries_[value.temp()].parameter : -1; }

    /// Notes a new quadruple, or a new form or place for an old one.
    void record(const Quad& quad, BlockId block) {
        if (const TempId temp = quad.defined()) {
            if (!entries_.contains(temp)) {
                entries_.resize(temp.index() + 1);
            }
            entries_[temp] = {quad, block};
        }
    }

private:
    struct Entry {
        Quad quad{Op::Jump};
        BlockId block = entry_block;
        int parameter = -1;
    };

    Definitions() = default;

    bool is_known(Operand value) const { return value.is_temp() && entries_.contains(value.temp()); }

    IdVector<TempId, Entry> entries_;
};

struct Usage {
    int count = 0;

    /// The last block with a use, where a phi's use counts both for its own block and for the predecessor. A value
    /// made in a loop is used outside it exactly if this comes after the latch.
    BlockId last_block = entry_block;
};

IdVector<TempId, Usage> find_usage(const Function& function);

} // namespace quadc::opt
