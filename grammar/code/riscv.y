/* RISC-V assembly as the GNU assembler reads it. A file for RARS has the same form once machines/riscv/tokens.h has
   expanded its macros and supplied its commas. Tables, and not the grammar, say which operands each instruction
   takes: see machines/riscv/instructions.def and forms.cpp. */

%require "3.8"
%language "c++"
%expect 0
%define api.namespace {quadc::machines::riscv}
%define api.parser.class {Parser}
%define api.value.type {quadc::machines::riscv::Operand}
%define api.location.type {quadc::Range}
%define api.token.prefix {TOKEN_}
%define parse.error custom
%define parse.lac full
%locations
%param {TokenStream& tokens}
%parse-param {Assembler& assembler}

%code requires {
#include "machines/riscv/tokens.h"
}

%code {
#include "machines/scanning.h"

static quadc::machines::riscv::Operand::Kind meaning_of(int token_kind) {
    using Kind = quadc::machines::riscv::Operand::Kind;
    using Token = quadc::machines::riscv::Parser::token;
    switch (token_kind) {
    case Token::TOKEN_NAME: return Kind::Word;
    case Token::TOKEN_STRING: return Kind::String;
    case Token::TOKEN_REAL: return Kind::Real;
    default: return Kind::Expression;
    }
}

static int yylex(quadc::machines::riscv::Operand* value, quadc::Range* range,
                 quadc::machines::riscv::TokenStream& tokens) {
    const quadc::machines::Token token = tokens.next();
    *value = {meaning_of(token.kind), token.text,
              {token.range, static_cast<std::int64_t>(token.value), {{}, token.scope}}};
    *range = token.range;
    return token.kind;
}
}

%token END 0 "the end of the file"
%token NEWLINE "the end of the line"
%token NAME "a name"
%token NUMBERED_LABEL "a numbered label"
%token INTEGER "an integer"
%token REAL "a real number"
%token STRING "a string"
%token MODIFIER "a part of an address"
%token SETTING "a directive"
%token MORE "more values"
%token COMMA "','" COLON "':'" EQUALS "'='" OPEN "'('" CLOSE "')'" PLUS "'+'" MINUS "'-'" TILDE "'~'"
%token BITWISE "a bitwise operator"
%token MULTIPLICATIVE "a multiplication, division or shift"

/* These levels are the GNU assembler's, which differ from C's. */
%left "'+'" "'-'"
%left BITWISE
%left MULTIPLICATIVE
%precedence "'~'"

%%

program
    : %empty
    | program line NEWLINE                          { assembler.end_line(); yyerrok; }
    ;

line
    : labels
    | labels statement
    | labels error
    ;

labels
    : %empty
    | labels NAME "':'"                             { assembler.label($NAME); }
    | labels STRING "':'"                           { assembler.label($STRING); }
    | labels INTEGER "':'"                          { assembler.label($INTEGER); }
    ;

/* On RARS, a line may continue the list of a directive such as .word above it. MORE stands before such a line. */
statement
    : NAME                                          { assembler.statement($NAME); }
    | NAME operands                                 { assembler.statement($NAME); }
    | NAME "'='" expression                         { assembler.assign($NAME, $expression); }
    | SETTING                                       { assembler.setting($SETTING); }
    | MORE operands                                 { assembler.more_values(); }
    ;

operands
    : operand                                       { assembler.operand($operand); }
    | operands "','" operand                        { assembler.operand($operand); }
    | operands "','"                                { assembler.operand({}); }
    ;

/* "(sp)" with no offset is an expression in parentheses, which an instruction may take for an address. */
operand
    : expression                                    { $$ = $expression; }
    | expression "'('" NAME "')'"                   { $$ = assembler.based($expression, $NAME, @$); }
    | expression[value] "':'" expression[count]     { $$ = assembler.repeated($value, $count); }
    ;

expression
    : INTEGER                                       { $$ = $INTEGER; }
    | REAL                                          { $$ = $REAL; }
    | NAME                                          { $$ = assembler.name($NAME); }
    | STRING                                        { $$ = assembler.name($STRING); }
    | NUMBERED_LABEL                                { $$ = assembler.numbered_label($NUMBERED_LABEL); }
    | "'('" expression[inside] "')'"                { $$ = assembler.parenthesised($inside, @$); }
    | MODIFIER "'('" expression[whole] "')'"        { $$ = assembler.part($MODIFIER, $whole, @$); }
    | "'+'" expression[value] %prec "'~'"           { $$ = assembler.unary('+', $value, @$); }
    | "'-'" expression[value] %prec "'~'"           { $$ = assembler.unary('-', $value, @$); }
    | "'~'" expression[value]                       { $$ = assembler.unary('~', $value, @$); }
    | expression[left] "'+'" expression[right]      { $$ = assembler.binary($left, '+', $right); }
    | expression[left] "'-'" expression[right]      { $$ = assembler.binary($left, '-', $right); }
    | expression[left] BITWISE[op] expression[right]
                                                    { $$ = assembler.binary($left, $op.text.front(), $right); }
    | expression[left] MULTIPLICATIVE[op] expression[right]
                                                    { $$ = assembler.binary($left, $op.text.front(), $right); }
    ;

%%

void quadc::machines::riscv::Parser::report_syntax_error(const context& place) const {
    report_unexpected<Parser>(place, assembler.diagnostics());
}

void quadc::machines::riscv::Parser::error(const location_type& range, const std::string& text) {
    assembler.diagnostics().error(range, misplaced_token, text);
}
