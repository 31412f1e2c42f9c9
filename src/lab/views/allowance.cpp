// Refuses a view as soon as it passes a limit, before the rest of it is computed.
#include "lab/views/allowance.h"

#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::lab::views {

void Allowance::check_size(const ir::Function& function) {
    if (function.quad_count() > most_quadruples) {
        throw InputError(fmt::format("'{}' has {} quadruples, and an analysis is shown for at most {} in a function",
                                     function.name, function.quad_count(), most_quadruples));
    }
}

void Allowance::spend(std::size_t items) {
    spent_ += items;
    if (spent_ > most_items_) {
        throw InputError(fmt::format("this analysis would list more than the limit of {} items; try a smaller program",
                                     most_items_));
    }
}

} // namespace quadc::lab::views
