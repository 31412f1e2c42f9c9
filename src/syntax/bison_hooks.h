// Included by each of our Bison grammars. It lets the token stream ask the parser what it expects, and the log see
// each reduction, without a word in any rule or action.
//
// Bison expands both macros inside Parser::parse, where they use that function's own names as Bison 3.8 spells them.
#pragma once

#include "syntax/bison_link.h"

#include <type_traits>

/// yy_lac_check_ is lookahead correction: it tries a token on a copy of the stack, and says whether it would be
/// shifted. The parser would also try every token by itself. A quick pass, which gives up at any error, has no use for
/// that, and so tells it that the trial has been made.
#define yylex(value, location)                                                                                         \
    (yy_lac_established_ = link.is_quick(),                                                                            \
     link.next(*(location), yystack_, [this](int kind) { return yy_lac_check_(symbol_kind_type(kind)); }))

/// Computes @$ before each reduction. Bison also uses it to place an `error` symbol, and then `Rhs` is an array.
#define YYLLOC_DEFAULT(Current, Rhs, Count)                                                                            \
    do {                                                                                                               \
        (Current) = (Rhs)[Count].location;                                                                             \
        if ((Count) != 1) {                                                                                            \
            (Current).begin = (Count) > 0 ? (Rhs)[1].location.begin : (Current).end;                                   \
        }                                                                                                              \
        if (!std::is_array_v<decltype(Rhs)> && link.is_logging()) {                                                    \
            link.log_reduction(symbol_name(symbol_kind_type(yyr1_[yyn])), Count, !yyla.empty(), top_states(yystack_)); \
        }                                                                                                              \
    } while (false)
