// The forms in which a stage's value can be printed, and the help that drawings need.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace quadc {

enum class Format : std::uint8_t { Text, Json, Dot, Svg };

constexpr std::array<std::string_view, 4> format_names{"text", "json", "dot", "svg"};

/// The text as a string of Graphviz's language, quotes included. Lines that end in a newline are set flush left.
std::string dot_quoted(std::string_view text);

/// A drawing in Graphviz's language as it is, or for Format::Svg drawn by Graphviz.
std::string drawn(std::string dot, Format format);

} // namespace quadc
