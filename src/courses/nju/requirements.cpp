// Requirements 1.1 to 1.3 and 2.3 are settings of the language. The labs check the others themselves.
#include "courses/nju/requirements.h"

#include "support/failure.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace quadc::courses::nju {
namespace {

/// In the order of Requirement.
constexpr std::array<std::string_view, 8> requirement_numbers{"1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2"};

/// The scanner's extensions. The bits of the index are 1.1, 1.2 and 1.3, and a bit is set if that one is off.
constexpr std::array<std::string_view, 8> extensions_left{
    "bases exponents comments", "exponents comments", "bases comments", "comments",
    "bases exponents",          "exponents",          "bases",          ""};

} // namespace

std::optional<Requirement> requirement_numbered(std::string_view number) {
    const auto* found = std::ranges::find(requirement_numbers, number);
    if (found == requirement_numbers.end()) {
        return std::nullopt;
    }
    return static_cast<Requirement>(found - requirement_numbers.begin());
}

Without read_without(std::string_view list) {
    Without without;
    for (const std::string_view item : split(list, ',')) {
        if (const std::optional<Requirement> requirement = requirement_numbered(trimmed(item))) {
            without = without + Without{*requirement};
        } else if (!trimmed(item).empty()) {
            throw UsageError(fmt::format("there is no optional requirement '{}'; --without takes a list of {}",
                                         printable(item), fmt::join(requirement_numbers, ", ")));
        }
    }
    return without;
}

lang::Dialect dialect_without(Without without) {
    const auto bit = [&](Requirement requirement) {
        return without.contains(requirement) ? 1U << static_cast<int>(requirement) : 0U;
    };
    lang::Dialect dialect = *syntax::find_dialect("cmm");
    dialect.extensions =
        extensions_left[bit(Requirement::Bases) | bit(Requirement::Exponents) | bit(Requirement::Comments)];
    if (without.contains(Requirement::Structural)) {
        dialect.features = dialect.features - lang::Set{lang::Feature::StructuralRecords};
    }
    return dialect;
}

} // namespace quadc::courses::nju
