// The hand-written twins of the pairs in grammar/: for each, a DFA scanner and a recursive-descent parser.
// They know nothing of Flex and Bison, and have their own lists of tokens. `quadc compare` shows that they agree.
#pragma once

#include "syntax/reader.h"

namespace quadc::syntax {

Reader handwritten_reader(lang::Grammar grammar);

} // namespace quadc::syntax
