// One walk over both texts, in linear time. The difference is always right, though not always the shortest.
#include "opt/changed_lines.h"

#include "support/text.h"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>
#include <vector>

namespace quadc::opt {
namespace {

/// Writes the changed lines, and of the others just those that say where a change is.
class Listing {
public:
    void keep(std::string_view line) {
        if (line.ends_with('{') || line == "}") {
            heading_ = line == "}" ? "" : line;
            label_ = "";
        } else if (line.ends_with(':')) {
            label_ = line;
        }
    }

    void change(char sign, std::string_view line) {
        for (const std::string_view place : {std::exchange(heading_, ""), std::exchange(label_, "")}) {
            if (!place.empty()) {
                text_ += fmt::format(" {}\n", place);
            }
        }
        text_ += fmt::format("{}{}\n", sign, line);
    }

    const std::string& text() const { return text_; }

private:
    std::string text_;
    std::string_view heading_; ///< like the label, empty once it has been written
    std::string_view label_;
};

} // namespace

std::string changed_lines(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> old_lines = split(before, '\n');
    const std::vector<std::string_view> new_lines = split(after, '\n');
    std::unordered_map<std::string_view, int> surplus; // among the lines still to come, of the old over the new
    for (const std::string_view line : old_lines) {
        ++surplus[line];
    }
    for (const std::string_view line : new_lines) {
        --surplus[line];
    }
    Listing listing;
    auto old_line = old_lines.begin();
    auto new_line = new_lines.begin();
    while (old_line != old_lines.end() || new_line != new_lines.end()) {
        const bool have_both = old_line != old_lines.end() && new_line != new_lines.end();
        if (have_both && *old_line == *new_line) {
            listing.keep(*old_line++);
            ++new_line;
        } else if (have_both ? surplus[*old_line] > 0 || surplus[*new_line] >= 0 : old_line != old_lines.end()) {
            --surplus[*old_line];
            listing.change('-', *old_line++);
        } else {
            ++surplus[*new_line];
            listing.change('+', *new_line++);
        }
    }
    return listing.text();
}

} // namespace quadc::opt
