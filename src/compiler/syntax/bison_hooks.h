// Each Bison grammar is compiled with this. It defines the two macros that Bison leaves to a grammar: `yylex`, which
// gives the next token, and YYLLOC_DEFAULT, which computes @$.
//
// Error repair must know which tokens the parser could take, and a trace must know each reduction. Bison has no call
// for either, so the macros read its tables and its stack, by the names of Bison 3.8. They never write to them.
#pragma once

#include "syntax/bison_link.h"

#define yylex(value, location) link.next(*(location), yystack_, QUADC_LR_TABLES, YYRECOVERING())

/// Bison gives `range` as `Rhs` before each reduction, and `yyerror_range` before it shifts `error`.
/// `##` joins that name to QUADC_BEFORE_, and so picks one of the two macros below.
#define YYLLOC_DEFAULT(Current, Rhs, Count) ((Current) = quadc::syntax::span_of(Rhs, Count), QUADC_BEFORE_##Rhs)
#define QUADC_BEFORE_range                                                                                             \
    link.before_reduction(                                                                                             \
        yystack_, [=] { return symbol_name(symbol_kind_type(yyr1_[yyn])); }, yylen)
#define QUADC_BEFORE_yyerror_range link.before_error_symbol(yystack_)

/// Bison packs the rows of ACTION into one array. `yypact_` says where a state's row begins, `yycheck_` whether an
/// entry belongs to that row, and `yydefact_` which rule the state reduces by when there is no entry.
#define QUADC_LR_TABLES                                                                                                \
    quadc::syntax::LrTables::of(                                                                                       \
        [](int state, int lookahead) -> int {                                                                          \
            const int entry = yypact_[state] + lookahead;                                                              \
            if (yy_pact_value_is_default_(yypact_[state])) {                                                           \
                return -yydefact_[state];                                                                              \
            }                                                                                                          \
            if (lookahead == quadc::syntax::no_token) {                                                                \
                return 0;                                                                                              \
            }                                                                                                          \
            if (entry < 0 || entry > yylast_ || yycheck_[entry] != lookahead) {                                        \
                return -yydefact_[state];                                                                              \
            }                                                                                                          \
            return yy_table_value_is_error_(yytable_[entry]) ? 0 : yytable_[entry];                                    \
        },                                                                                                             \
        [](int rule) -> int { return yyr2_[rule]; },                                                                   \
        [](int state, int rule) -> int { return yy_lr_goto_state_(state, yyr1_[rule]); })
