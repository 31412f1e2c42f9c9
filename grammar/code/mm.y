/* MiniMachine code, which is also the text format of Louden's TM. Every line names its own location, so lines may come
   in any order: a compiler that backpatches simply writes the patched line later. */

%require "3.8"
%language "c++"
%expect 0
%define api.namespace {quadc::machines::mm}
%define api.parser.class {Parser}
%define api.value.type {std::int64_t}
%define api.location.type {quadc::Range}
%define api.token.prefix {TOKEN_}
%define parse.error custom
%define parse.lac full
%locations
%param {void* scanner}
%parse-param {Loader& loader}

%code requires {
#include "machines/mm/loader.h"
}

%code provides {
int scan_mm(std::int64_t* value, quadc::Range* range, void* scanner);
}

%code {
#include "machines/scanning.h"
#define yylex scan_mm
}

%token END 0 "the end of the file"
%token NEWLINE "the end of the line"
%token NUMBER "a number"
%token OPCODE "an opcode"
%token COMMENT "a comment"
%token COLON "':'" COMMA "','" OPEN "'('"

%%

program
    : lines line
    ;

lines
    : %empty
    | lines line NEWLINE                    { yyerrok; }
    ;

/* The scanner drops whatever follows an instruction's last number, even the closing parenthesis. */
line
    : %empty
    | COMMENT                               { loader.comment(@COMMENT); }
    | NUMBER[location] "':'" OPCODE NUMBER[r] "','" NUMBER[s] "','" NUMBER[t]
                                            { loader.instruction({$location, @location}, @OPCODE,
                                                                 {{{$r, @r}, {$s, @s}, {$t, @t}}}, Notation::Commas); }
    | NUMBER[location] "':'" OPCODE NUMBER[r] "','" NUMBER[d] "'('" NUMBER[s]
                                            { loader.instruction({$location, @location}, @OPCODE,
                                                                 {{{$r, @r}, {$d, @d}, {$s, @s}}}, Notation::Address); }
    | error
    ;

%%

void quadc::machines::mm::Parser::report_syntax_error(const context& place) const {
    report_unexpected<Parser>(place, loader.diagnostics());
}

void quadc::machines::mm::Parser::error(const location_type& range, const std::string& text) {
    loader.diagnostics().error(range, misplaced_token, text);
}
