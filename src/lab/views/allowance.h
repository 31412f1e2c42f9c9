// Limits the size of a view. The sets of an analysis can grow with the square of a function's size.
#pragma once

#include "ir/module.h"

#include <cstddef>

namespace quadc::lab::views {

class Allowance {
public:
    static constexpr std::size_t most_quadruples = 5'000; ///< in one function

    /// `most_items` limits the members of all the sets together.
    explicit Allowance(std::size_t most_items = 1'000'000) : most_items_(most_items) {}

    /// These throw InputError when their limits are exceeded.
    static void check_size(const ir::Function& function);
    void spend(std::size_t items);

private:
    std::size_t most_items_;
    std::size_t spent_ = 0;
};

} // namespace quadc::lab::views
