// Runs quadruples on a machine whose word has only a few bits, so that a test can try every input.
//
// The passes run unchanged, at 32 bits. What they generate for unknown inputs does not depend on the word size, except
// for constants near the ends of `int` and shifts by 31, which this machine scales down.
#pragma once

#include "compiler/opt/pass_test.h"
#include "ir/evaluate.h"

namespace quadc::opt::testing {

struct SmallRun {
    enum class End : std::uint8_t { Returned, DividedByZero, LeftArray, Endless };

    End end = End::Endless;
    std::vector<int> output{}; ///< what was printed and, after a return, the contents of memory

    bool operator==(const SmallRun&) const = default;
};

struct SmallWord {
    int bits = 4;
    int max_steps = 400; ///< a longer run counts as endless
    bool has_wide_addresses = true;
};

/// Knows `main`, global arrays of words, `getint` and `putint`. A pointer is a global's number and an element's index.
class SmallMachine {
public:
    SmallMachine(const Module& module, SmallWord word)
        : module_(module), main_(module.functions[module.find_defined("main")]), word_(word) {}

    SmallRun run(const std::vector<int>& input) {
        start(input);
        const Block* block = &main_.blocks[entry_block];
        for (int steps = 0; steps < word_.max_steps; steps += static_cast<int>(block->quads.size())) {
            const Quad* quad = block->quads.data();
            for (const Quad* const last = &block->terminator(); quad != last; ++quad) {
                if (!execute(*quad)) {
                    return run_;
                }
            }
            if (quad->op == Op::Return) {
                run_.end = SmallRun::End::Returned;
                run_.output.insert(run_.output.end(), memory_.begin(), memory_.end());
                break;
            }
            const bool is_taken = quad->op == Op::Jump || ir::holds(quad->relation, get(quad->arg1), get(quad->arg2));
            block = &main_.blocks[block->targets[is_taken ? 0 : 1]];
        }
        return run_;
    }

private:
    static constexpr int max_elements = 16;
    static constexpr int global_spacing = 1 << 20;

    void start(const std::vector<int>& input) {
        run_ = {};
        input_ = input.data();
        temps_.assign(main_.temps.size(), 0);
        memory_.resize(module_.globals.size() * max_elements);
        for (std::size_t index = 0; index < memory_.size(); ++index) {
            memory_[index] = truncated(static_cast<int>(index) * 5 + 1, word_.bits);
        }
    }

    static int truncated(int value, int bits) { return (value << (32 - bits)) >> (32 - bits); }

    /// A constant keeps its top bits and its small offset from them, so that INT_MAX - 1 stays the second greatest.
    int get(Operand value) const {
        if (value.is_temp()) {
            return temps_[value.bits()];
        }
        if (value.is_global()) {
            return static_cast<int>(value.bits()) * global_spacing;
        }
        const std::uint32_t top_bits = (value.bits() + (1U << (31 - word_.bits))) >> (32 - word_.bits);
        return truncated(static_cast<int>(top_bits + value.bits()), word_.bits);
    }

    static int global_of(int pointer) { return (pointer + global_spacing / 2) / global_spacing; }

    /// An element has four bytes, so a narrow address wraps after a quarter of the indices.
    int address(const Quad& quad) const {
        const int pointer = get(quad.arg1) + get(quad.arg2);
        const int base = global_of(pointer) * global_spacing;
        return word_.has_wide_addresses ? pointer : base + ((pointer - base) & ((1 << (word_.bits - 2)) - 1));
    }

    bool access(const Quad& quad) {
        const int pointer = address(quad);
        const int global = global_of(pointer);
        const int index = pointer - global * global_spacing;
        if (index < 0 || index >= module_.globals[GlobalId(global)].count) {
            run_.end = SmallRun::End::LeftArray;
            return false;
        }
        int& element = memory_[global * max_elements + index];
        if (quad.op == Op::Load) {
            temps_[quad.result.bits()] = element;
        } else {
            element = get(quad.result);
        }
        return true;
    }

    int evaluate(const Quad& quad) {
        const int left = get(quad.arg1);
        const int right = get(quad.arg2);
        const int count = quad.arg2.is_int(31) ? word_.bits - 1 : right;
        switch (quad.op) {
        case Op::Copy: return left;
        case Op::Address: return address(quad);
        case Op::Distance: return truncated(left - right, word_.bits - (word_.has_wide_addresses ? 0 : 2));
        case Op::Call: return *input_++;
        case Op::Compare: return ir::holds(quad.relation, left, right) ? 1 : 0;
        case Op::Select: return get(main_.arguments(quad)[left != 0 ? 0 : 1]);
        case Op::MulHigh: return (left * right) >> word_.bits;
        case Op::Shr: return left >> count;
        case Op::ShrLogical: return truncated((left & ((1 << word_.bits) - 1)) >> count, word_.bits);
        default: return truncated(ir::apply(quad.op, left, right), word_.bits);
        }
    }

    bool execute(const Quad& quad) {
        if (is_access(quad)) {
            return access(quad);
        }
        if ((quad.op == Op::Div || quad.op == Op::Rem) && get(quad.arg2) == 0) {
            run_.end = SmallRun::End::DividedByZero;
            return false;
        }
        if (quad.result.is_temp()) {
            temps_[quad.result.bits()] = evaluate(quad);
        } else {
            run_.output.push_back(get(main_.arguments(quad)[0]));
        }
        return true;
    }

    const Module& module_;
    const Function& main_;
    const SmallWord word_;
    SmallRun run_;
    const int* input_ = nullptr;
    std::vector<int> temps_;
    std::vector<int> memory_;
};

/// Moves on to the next list of words, and returns false after the last.
inline bool advance(std::vector<int>& input, int bits) {
    for (int& word : input) {
        if (++word < 1 << (bits - 1)) {
            return true;
        }
        word = -(1 << (bits - 1));
    }
    return false;
}

/// Runs the passes. If the last one acts, checks for every input on which the program stays inside its arrays that it
/// behaves as it did before, and returns true. Each `getint` in the text must run once.
inline bool check_every_input(std::string_view passes, const std::string& quads, SmallWord word, ir::Costs costs = {}) {
    const Module original = read_quads(quads);
    Module optimised = original;
    costs.has_wide_addresses = word.has_wide_addresses;
    Options options{.costs = costs};
    for (const std::string_view name : split(passes, ',')) {
        options.passes.emplace_back(name);
    }
    bool has_acted = false;
    options.observer = [&](const PassRun& run, const Module&) { has_acted |= run.pass == options.passes.back(); };
    optimise(optimised, options);
    if (!has_acted) {
        return false;
    }
    std::vector<int> input;
    for (std::size_t at = 0; (at = quads.find("$getint,", at + 1)) != std::string::npos;) {
        input.push_back(-(1 << (word.bits - 1)));
    }
    SmallMachine before(original, {word.bits, word.max_steps});
    SmallMachine after(optimised, word);
    bool is_same = true;
    do {
        const SmallRun expected = before.run(input);
        is_same = expected.end == SmallRun::End::LeftArray || expected == after.run(input);
    } while (is_same && advance(input, word.bits));
    CAPTURE(passes, input, quads);
    CHECK(is_same);
    return true;
}

} // namespace quadc::opt::testing
