// The macros that Flex leaves to a scanner. Its `yyextra` is the Scanner that drives it.
#pragma once

#include "syntax/flex_scanner.h"

#define YY_EXTRA_TYPE quadc::syntax::Scanner*

/// Flex runs this before every action.
#define YY_USER_ACTION yyextra->matched(yytext, yyleng);

/// This is the action of Flex's default rule, which takes a character that no other rule matches.
#define ECHO return quadc::syntax::invalid_token

#define YY_FATAL_ERROR(message) quadc::syntax::fail_in_scanner(message)
