// The hand-written scanners and parsers. They know nothing of Flex and Bison, and have their own lists of tokens.
// `quadc compare` shows that they agree with the pairs in grammar/.
#pragma once

#include "syntax/reader.h"

/// The hand-written form of grammar/NAME.l and NAME.y, or null. It has a C name so that it can be found in a module,
/// when a lab compiles this folder again.
extern "C" [[gnu::visibility("default")]] const quadc::syntax::Reader* quadc_handwritten_reader(std::string_view name);
