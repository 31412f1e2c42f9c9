// Included by each of our Bison grammars. It lets the token stream ask the parser what it expects, the log see each
// reduction, and a quick pass skip chain rules, without a word in any rule or action.
//
// Bison expands the macros inside Parser::parse, where they use that function's own names as Bison 3.8 spells them.
#pragma once

#include "syntax/bison_link.h"

/// yy_lac_check_ is lookahead correction: it tries a token on a copy of the stack, and says whether it would be
/// shifted. The parser would also try every token by itself. A quick pass, which gives up at any error, has no use for
/// that, and so tells it that the trial has been made.
#define yylex(value, location)                                                                                         \
    (yy_lac_established_ = link.is_quick(),                                                                            \
     link.next(*(location), yystack_, [this](int kind) { return yy_lac_check_(symbol_kind_type(kind)); }))

/// Computes @$. Bison gives `range` as `Rhs` before each reduction, and `yyerror_range` to place an `error` symbol.
/// `##` joins that name to QUADC_AFTER_, and so picks one of the two macros below.
#define YYLLOC_DEFAULT(Current, Rhs, Count)                                                                            \
    do {                                                                                                               \
        (Current) = (Rhs)[Count].location;                                                                             \
        if ((Count) != 1) {                                                                                            \
            (Current).begin = (Count) > 0 ? (Rhs)[1].location.begin : (Current).end;                                   \
        }                                                                                                              \
        QUADC_AFTER_##Rhs                                                                                              \
    } while (false)

/// Placing an `error` symbol is no reduction: there is nothing to log or skip.
#define QUADC_AFTER_yyerror_range

/// `yylhs.state` is where the reduction is about to lead. A grammar that Bison traces is left to take every step.
#define QUADC_AFTER_range                                                                                              \
    if (link.is_logging()) {                                                                                           \
        link.log_reduction(symbol_name(symbol_kind_type(yyr1_[yyn])), yylen, !yyla.empty(), top_states(yystack_));     \
    } else if (link.is_quick() && YYDEBUG == 0) {                                                                      \
        yylhs.state = link.chains().end_of({yystack_[yylen].state, yylhs.state, yyla.kind()}, QUADC_CHAIN_STEP);       \
    }

/// Whether a rule's action only passes on its last value. scripts/lib/generate_parser.sh writes the definition.
static bool is_copying_rule(int rule);

/// Reads Bison's packed tables as its parser does. If the next move is a reduction by a chain rule, gives the state to
/// which that leads, and otherwise the same state.
#define QUADC_CHAIN_STEP                                                                                               \
    [](Configuration at) -> int {                                                                                      \
        int rule = yydefact_[at.state];                                                                                \
        if (const int row = yypact_[at.state]; !yy_pact_value_is_default_(row)) {                                      \
            const int entry = row + at.lookahead;                                                                      \
            if (at.lookahead == symbol_kind::S_YYEMPTY) {                                                              \
                rule = 0;                                                                                              \
            } else if (entry >= 0 && entry <= yylast_ && yycheck_[entry] == at.lookahead) {                            \
                rule = yy_table_value_is_error_(yytable_[entry]) ? 0 : -yytable_[entry];                               \
            }                                                                                                          \
        }                                                                                                              \
        return is_copying_rule(rule) && yyr2_[rule] == 1 ? yy_lr_goto_state_(at.beneath, yyr1_[rule]) : at.state;      \
    }
