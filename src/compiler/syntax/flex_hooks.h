// Included by each of our Flex scanners, whose `yyextra` is the Scanner that drives it.
#pragma once

#include "syntax/scanner.h"

#include <new>

/// Flex runs this before every action.
#define YY_USER_ACTION yyextra->matched(yyleng);

/// Our scanners read from memory and match every input, so only memory can fail them.
#define YY_FATAL_ERROR(message) throw std::bad_alloc()
