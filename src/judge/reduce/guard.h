// Keeps a reduced program valid. Otherwise the reducer would soon find a wrong program, and blame the compiler for it.
#pragma once

#include "lang/dialect.h"
#include "support/source.h"

#include <set>

namespace quadc::judge::reduce {

/// Admits a candidate unless it has a kind of problem that the original does not have. A problem is an error or a
/// warning, a failure of `run --check` on the same input, a construct that a subset of the language may lack, or a run
/// that is much longer than the original's.
class Guard {
public:
    Guard(const Source& original, const lang::Dialect& dialect, std::string input);

    bool admits(const Source& candidate) const;

    const lang::Dialect& dialect() const { return dialect_; }
    bool original_compiles() const { return original_.compiles; }

    /// quadc's error messages for the original program. Empty if that program is valid and well defined.
    const std::string& complaint() const { return original_.complaint; }

    /// How many quadruples a candidate may run.
    std::uint64_t most_steps() const { return most_steps_; }

private:
    struct Review {
        bool compiles = false;
        std::set<std::string> objections{};
        std::string complaint{};
        std::uint64_t steps = 0;
    };

    Review review(const Source& source) const;

    const lang::Dialect& dialect_;
    std::string input_;
    std::uint64_t most_steps_ = 2'000'000'000;
    Review original_;
};

} // namespace quadc::judge::reduce
