// Sets of bytes, which label the edges of a finite automaton.
#pragma once

#include <bitset>
#include <string>

namespace quadc::lab::grammar {

using ByteSet = std::bitset<256>;

/// As a pattern would have it: `a`, `[a-z_]` or `[^\n]`.
std::string set_text(const ByteSet& bytes);

/// Every byte once, those that look best in an example first.
std::string bytes_by_legibility();

} // namespace quadc::lab::grammar
