// Random constants. Many are close to the limits of `int`, or of the immediate fields of instructions.
#pragma once

#include "judge/generate/context.h"

namespace quadc::judge::generate {

int any_number(Random& random);

/// Never zero. Most are ones that an optimiser divides or multiplies by in some special way.
int any_factor(Random& random);

/// In any of the language's bases.
Expression* integer_literal(Context& context, int value);

/// For a character that needs no escape.
Expression* plain_character(Context& context, char character);

/// A literal of that type, perhaps negated. C reads a float literal as a double, so one must never be an operand.
Expression* any_literal(Context& context, Type type);

/// What may initialise a constant, a global or a static. It cannot overflow, for it must fold even where it never runs.
Expression* constant_expression(Context& context, Type type, Storage storage);

/// Words for printf, in the characters that every edition allows there.
std::string any_words(Random& random);

} // namespace quadc::judge::generate
