// A profile says what each function and each line cost in a run. `quadc run --profile` prints it.
#pragma once

#include "machines/listing.h"
#include "machines/machine.h"

#include <string>
#include <vector>

namespace quadc::machines {

struct Profile {
    struct Column {
        std::string heading;
        Cost total = 0;
        std::vector<Cost> by_line{}; ///< of the file that the user wrote; line N is at index N - 1
        std::vector<Cost> by_function{};
    };

    std::vector<std::string> functions{};
    std::vector<Column> columns{}; ///< the first decides the order of the rows; none if nothing was measured

    /// The first column: cycles on RISC-V, and the cost on any other machine.
    std::vector<Cost> time_by_line() const { return columns.empty() ? std::vector<Cost>() : columns.front().by_line; }
};

Profile make_profile(const Listing& listing, const Accounts& accounts);

/// A table of the most expensive functions, and one of the most expensive lines of `written`.
std::string profile_text(const Profile& profile, const Source& written);

} // namespace quadc::machines
