/* MIPS assembly: all that either MARS or SPIM reads. Before the parser sees a line, machines/mips/lines.h has expanded
   its macros, dropped what the simulator ignores and refused what it does not take. The scanner has dropped the commas,
   which both treat as white space. Tables, and not the grammar, say which operands each instruction takes:
   see machines/mips/instructions.def, pseudo.cpp and spim_pseudo.cpp. */

%require "3.8"
%language "c++"
%expect 0
%define api.namespace {quadc::machines::mips}
%define api.parser.class {Parser}
%define api.value.type {quadc::machines::mips::Operand}
%define api.location.type {quadc::Range}
%define api.token.prefix {TOKEN_}
%define parse.error custom
%define parse.lac full
%locations
%param {LineReader& lines}
%parse-param {Assembler& assembler}

%code requires {
#include "machines/mips/assembler.h"
#include "machines/mips/lines.h"
}

%code {
#include "machines/scanning.h"

#include <bit>

static quadc::machines::mips::Operand::Kind meaning_of(int token_kind) {
    using Kind = quadc::machines::mips::Operand::Kind;
    using Token = quadc::machines::mips::Parser::token;
    switch (token_kind) {
    case Token::TOKEN_REGISTER: return Kind::Register;
    case Token::TOKEN_FLOAT_REGISTER: return Kind::FloatRegister;
    case Token::TOKEN_INTEGER: return Kind::Integer;
    case Token::TOKEN_REAL: return Kind::Real;
    case Token::TOKEN_STRING: return Kind::String;
    default: return Kind::Label;
    }
}

static int yylex(quadc::machines::mips::Operand* value, quadc::Range* range, quadc::machines::mips::LineReader& lines) {
    const quadc::machines::Token token = lines.next();
    *value = {.kind = meaning_of(token.kind), .range = token.range, .text = token.text,
              .value = static_cast<quadc::machines::mips::Word>(token.value), .scope = token.scope,
              .real = std::bit_cast<double>(token.value)};
    *range = token.range;
    return token.kind;
}
}

%token END 0 "the end of the file"
%token NEWLINE "the end of the line"
%token NAME "a name"
%token REGISTER "a register"
%token FLOAT_REGISTER "a floating-point register"
%token INTEGER "an integer"
%token REAL "a real number"
%token STRING "a string"
%token COLON "':'" PLUS "'+'" MINUS "'-'" EQUALS "'='" OPEN "'('" CLOSE "')'"

/* In "table + 4" the plus belongs to the label; it is not the sign of a further operand. */
%precedence NAME
%precedence "'+'"

%%

program
    : %empty
    | program line NEWLINE                  { assembler.end_line(); yyerrok; }
    ;

line
    : labels
    | labels statement
    | labels error
    ;

labels
    : %empty
    | labels NAME "':'"                     { assembler.label($NAME); }
    ;

statement
    : NAME operands                         { assembler.statement($NAME); }
    | NAME operands base                    { assembler.base($base); assembler.statement($NAME); }
    | first_value operands                  { assembler.more_values(); }
    ;

/* A line may continue the list of a directive such as .word above it. */
first_value
    : value                                 { assembler.operand($value); }
    ;

operands
    : %empty
    | operands operand                      { assembler.operand($operand); }
    ;

operand
    : REGISTER                              { $$ = $REGISTER; }
    | FLOAT_REGISTER                        { $$ = $FLOAT_REGISTER; }
    | NAME                                  { $$ = $NAME; }
    | NAME "'+'" INTEGER                    { $$ = $NAME.plus($INTEGER); }
    | NAME "'+'" "'-'" INTEGER              { $$ = $NAME.plus($INTEGER.negated()); }
    | value                                 { $$ = $value; }
    ;

value
    : number                                { $$ = $number; }
    | number "':'" INTEGER                  { $$ = $number.repeated($INTEGER); }
    | STRING                                { $$ = $STRING; }
    | STRING "':'" INTEGER                  { $$ = $STRING.repeated($INTEGER); }
    ;

number
    : INTEGER                               { $$ = $INTEGER; }
    | REAL                                  { $$ = $REAL; }
    | "'+'" INTEGER                         { $$ = $INTEGER; }
    | "'+'" REAL                            { $$ = $REAL; }
    | "'-'" INTEGER                         { $$ = $INTEGER.negated(); }
    | "'-'" REAL                            { $$ = $REAL.negated(); }
    ;

base
    : "'('" REGISTER "')'"                  { $$ = $REGISTER; }
    | "'('" NAME "')'"                      { assembler.report_unknown_register($NAME); YYERROR; }
    ;

%%

void quadc::machines::mips::Parser::report_syntax_error(const context& place) const {
    report_unexpected<Parser>(place, assembler.diagnostics());
}

void quadc::machines::mips::Parser::error(const location_type& range, const std::string& text) {
    assembler.diagnostics().error(range, misplaced_token, text);
}
