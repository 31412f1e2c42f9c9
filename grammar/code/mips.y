/* MIPS assembly as MARS reads it. Macros and .eqv are gone before the parser sees a line (machines/common/macros.h), and
   the scanner has dropped the commas, which MARS takes for white space. Which operands suit which instruction is a
   matter for tables, not for the grammar: see machines/mips/instructions.def and pseudo.cpp. */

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
%param {MacroExpander& tokens}
%parse-param {Assembler& assembler}

%code requires {
#include "machines/common/macros.h"
#include "machines/mips/assembler.h"
}

%code {
#include "machines/scanning.h"
#define YYLLOC_DEFAULT QUADC_SIM_RANGE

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

static int yylex(quadc::machines::mips::Operand* value, quadc::Range* range, quadc::machines::MacroExpander& tokens) {
    const quadc::machines::Token token = tokens.next();
    *value = {.kind = meaning_of(token.kind), .range = token.range, .text = token.text,
              .value = static_cast<quadc::machines::mips::Word>(token.value), .scope = token.scope};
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
%token COLON "':'" PLUS "'+'" OPEN "'('" CLOSE "')'"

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

/* A line may carry on the list of a directive such as .word above it. */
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
    | value                                 { $$ = $value; }
    ;

value
    : number                                { $$ = $number; }
    | number "':'" INTEGER                  { $$ = $number.repeated($INTEGER); }
    | STRING                                { $$ = $STRING; }
    ;

number
    : INTEGER                               { $$ = $INTEGER; }
    | REAL                                  { $$ = $REAL; }
    | "'+'" INTEGER                         { $$ = $INTEGER; }
    | "'+'" REAL                            { $$ = $REAL; }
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
