// The table of passes.
#include "opt/passes.h"

#include "support/failure.h"
#include "support/text.h"

namespace quadc::opt {

std::span<const Pass> all_passes() {
    static constexpr std::array table{
#define FUNCTION_PASS(function, name, level, description) Pass{name, level, description, function, nullptr},
#define PROGRAM_PASS(function, name, level, description) Pass{name, level, description, nullptr, function},
#include "opt/passes.def"
    };
    return table;
}

const Pass& pass_named(std::string_view name) {
    if (const auto found = std::ranges::find(all_passes(), name, &Pass::name); found != all_passes().end()) {
        return *found;
    }
    const std::string advice = did_you_mean(name, names_of(all_passes(), &Pass::name));
    throw UsageError(fmt::format("there is no pass '{}'{}", printable(name),
                                 advice.empty() ? "; --list-passes shows them" : advice));
}

} // namespace quadc::opt
