// What a pass did, as a difference between two texts of quadruples.
#pragma once

#include <string>
#include <string_view>

namespace quadc::opt {

/// The lines to take out, after '-', and those to put in, after '+'. Above them, after a space, stand the heading of
/// their function and the label of their block.
std::string changed_lines(std::string_view before, std::string_view after);

} // namespace quadc::opt
