/* Pascal-S, for the tests of the builder. It also has `forward`, `else` in a `case`, and `break`. */

%require "3.8"
%language "c++"
%define api.namespace {quadc::testing::pascal}
%define api.parser.class {Parser}
%define api.value.type {Value}
%define api.location.type {Range}
%define api.token.raw
%define parse.error detailed
%locations
%expect 0

%param {TestTokens& tokens}
%parse-param {ast::Builder& build}

%code requires {
#include "compiler/lower/languages/test_language.h"
}

/* Keywords and signs need no declaration: the tests' scanner finds them by their spelling. */
%token NAME "name"  INTEGER "number"  REAL "fraction"  CHARACTER "character"  STRING "string"

%precedence "then"
%precedence "else"

%nterm <stmts> declarations constants types variables fields statements arms
%nterm <stmt> routine body compound statement variable_group arm
%nterm <declarators> names parameters groups group constant
%nterm <exprs> expressions
%nterm <expr> expression sum term factor variable subscripts
%nterm <type> type dimensions result
%nterm <binary> relation adding multiplying direction

%%

program
    : "program" NAME ";" declarations compound "."  { build.main_program(@$, $declarations, $compound); }
    ;

declarations
    : %empty                                        { $$ = {}; }
    | declarations[list] "const" constants          { $$ = build.concatenate($list, $constants); }
    | declarations[list] "type" types               { $$ = build.concatenate($list, $types); }
    | declarations[list] "var" variables            { $$ = build.concatenate($list, $variables); }
    | declarations[list] routine ";"                { $$ = build.append($list, $routine); }
    ;

constants
    : %empty                                        { $$ = {}; }
    | constants[list] constant ";"
        { $$ = build.append($list, build.inferred_declaration(@constant, Storage::Constant, $constant)); }
    ;

constant
    : NAME "=" expression                           { $$ = build.append({}, build.declarator(@NAME, {}, $expression)); }
    ;

types
    : %empty                                        { $$ = {}; }
    | types[list] NAME "=" type ";"                 { $$ = build.append($list, build.type_definition(@2, @2, $type)); }
    ;

variables
    : %empty                                        { $$ = {}; }
    | variables[list] variable_group ";"            { $$ = build.append($list, $variable_group); }
    ;

variable_group
    : names ":" type                                { $$ = build.declaration(@$, Storage::Plain, $type, $names); }
    ;

names
    : NAME                                          { $$ = build.append({}, build.declarator(@NAME, {}, {})); }
    | names[list] "," NAME                          { $$ = build.append($list, build.declarator(@NAME, {}, {})); }
    ;

type
    : "integer"                                     { $$ = lang::int_type; }
    | "real"                                        { $$ = lang::float_type; }
    | "char"                                        { $$ = lang::char_type; }
    | "boolean"                                     { $$ = lang::bool_type; }
    | NAME                                          { $$ = build.named_type(@NAME); }
    | "array" "[" dimensions                        { $$ = $dimensions; }
    | "record" fields "end"                         { $$ = build.record_type(@$, $fields); }
    ;

dimensions
    : sum[low] ".." sum[high] "]" "of" type         { $$ = build.array_type(@$, $low, $high, $type); }
    | sum[low] ".." sum[high] "," dimensions[rest]  { $$ = build.array_type(@$, $low, $high, $rest); }
    ;

fields
    : variables
    | variables variable_group                      { $$ = build.append($variables, $variable_group); }
    ;

routine
    : "procedure" NAME parameters ";" body
        { $$ = build.function(@$, lang::void_type, @NAME, $parameters, $body); }
    | "function" NAME parameters result ";" body    { $$ = build.function(@$, $result, @NAME, $parameters, $body); }
    ;

result
    : ":" type                                      { $$ = $type; }
    ;

parameters
    : %empty                                        { $$ = {}; }
    | "(" groups ")"                                { $$ = $groups; }
    ;

groups
    : group
    | groups[list] ";" group                        { $$ = build.concatenate($list, $group); }
    ;

group
    : names ":" type                                { $$ = build.parameters($names, $type); }
    | "var" names ":" type                          { $$ = build.reference_parameters($names, $type); }
    ;

body
    : declarations compound                         { $$ = build.block(@$, build.append($declarations, $compound)); }
    | "forward"                                     { $$ = {}; }
    ;

compound
    : "begin" statements "end"                      { $$ = build.sequence(@$, $statements); }
    ;

statements
    : statement                                     { $$ = build.append({}, $statement); }
    | statements[list] ";" statement                { $$ = build.append($list, $statement); }
    ;

statement
    : %empty                                        { $$ = build.empty(@$); }
    | compound
    | variable ":=" expression[value]               { $$ = build.evaluate(@$, build.assign(@$, $variable, $value)); }
    | NAME                                          { $$ = build.evaluate(@$, build.call(@$, @NAME, {})); }
    | NAME "(" expressions ")"                      { $$ = build.evaluate(@$, build.call(@$, @NAME, $expressions)); }
    | "if" expression "then" statement[yes]         { $$ = build.if_else(@$, $expression, $yes, {}); }
    | "if" expression "then" statement[yes] "else" statement[no]
                                                    { $$ = build.if_else(@$, $expression, $yes, $no); }
    | "while" expression "do" statement[body]       { $$ = build.while_loop(@$, $expression, $body); }
    | "repeat" statements "until" expression[test]  { $$ = build.repeat_until(@$, build.sequence(@2, $2), $test); }
    | "for" variable ":=" expression[first] direction expression[last] "do" statement[body]
        { $$ = build.counted_loop(@$, $variable, $first, $direction, $last, $body); }
    | "case" expression "of" arms "end"             { $$ = build.case_statement(@$, $expression, $arms); }
    | "break"                                       { $$ = build.break_loop(@$); }
    | "read" "(" expressions ")"                    { $$ = build.input(@$, $expressions); }
    | "write" "(" expressions ")"                   { $$ = build.output(@$, $expressions); }
    | "writeln" "(" expressions ")"                 { $$ = build.output_line(@$, $expressions); }
    | "writeln"                                     { $$ = build.output_line(@$, {}); }
    ;

direction
    : "to"                                          { $$ = Binary::Add; }
    | "downto"                                      { $$ = Binary::Subtract; }
    ;

arms
    : arm                                           { $$ = build.append({}, $arm); }
    | arms[list] ";" arm                            { $$ = build.append($list, $arm); }
    ;

arm
    : %empty                                        { $$ = build.empty(@$); }
    | expressions ":" statement                     { $$ = build.arm(@$, $expressions, $statement); }
    | "else" statement                              { $$ = build.default_arm(@$, $statement); }
    ;

expressions
    : expression                                    { $$ = build.append({}, $expression); }
    | expressions[list] "," expression              { $$ = build.append($list, $expression); }
    ;

expression
    : sum
    | sum[left] relation[op] sum[right]             { $$ = build.binary($left, $op, @op, $right); }
    ;

sum
    : term
    | "-" term                                      { $$ = build.unary(@$, Unary::Negate, $term); }
    | sum[left] adding[op] term[right]              { $$ = build.binary($left, $op, @op, $right); }
    ;

term
    : factor
    | term[left] multiplying[op] factor[right]      { $$ = build.binary($left, $op, @op, $right); }
    ;

factor
    : variable
    | INTEGER                                       { $$ = build.integer(@$); }
    | REAL                                          { $$ = build.real(@$); }
    | CHARACTER                                     { $$ = build.character(@$); }
    | STRING                                        { $$ = build.string(@$); }
    | "true"                                        { $$ = build.boolean(@$, true); }
    | "false"                                       { $$ = build.boolean(@$, false); }
    | NAME "(" expressions ")"                      { $$ = build.call(@$, @NAME, $expressions); }
    | "ord" "(" expression ")"                      { $$ = build.cast(@$, lang::int_type, $expression); }
    | "chr" "(" expression ")"                      { $$ = build.cast(@$, lang::char_type, $expression); }
    | "(" expression ")"                            { $$ = build.parenthesised(@$, $expression); }
    | "not" factor[operand]                         { $$ = build.unary(@$, Unary::Not, $operand); }
    ;

variable
    : NAME                                          { $$ = build.variable(@$); }
    | variable[record] "." NAME                     { $$ = build.field(@$, $record, @NAME); }
    | subscripts "]"
    ;

subscripts
    : variable "[" expression                       { $$ = build.index(@$, $variable, $expression); }
    | subscripts[row] "," expression                { $$ = build.index(@$, $row, $expression); }
    ;

relation
    : "="                                           { $$ = Binary::Equal; }
    | "<>"                                          { $$ = Binary::NotEqual; }
    | "<"                                           { $$ = Binary::Less; }
    | "<="                                          { $$ = Binary::LessOrEqual; }
    | ">"                                           { $$ = Binary::Greater; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    ;

adding
    : "+"                                           { $$ = Binary::Add; }
    | "-"                                           { $$ = Binary::Subtract; }
    | "or"                                          { $$ = Binary::Or; }
    ;

multiplying
    : "*"                                           { $$ = Binary::Multiply; }
    | "/"                                           { $$ = Binary::RealDivide; }
    | "div"                                         { $$ = Binary::IntegerDivide; }
    | "mod"                                         { $$ = Binary::Remainder; }
    | "and"                                         { $$ = Binary::And; }
    ;
