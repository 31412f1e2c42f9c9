/* A small C, for the tests of the builder. It has `switch`, `struct`, `bool`, nested functions and reference
 * parameters, and two constructs that need temporaries: `a ?: b` and `twice (value) function;`. */

%require "3.8"
%language "c++"
%define api.namespace {quadc::testing::small_c}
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

%right "=" "+="
%right "?" "?:" ":"
%left "<" "=="
%left "+" "-"
%left "*"
%precedence PREFIX
%precedence "[" "." "++"

%nterm <stmts> items fields arms
%nterm <stmt> item declaration block statement arm
%nterm <declarators> declarators parameters some_parameters
%nterm <declarator> declarator parameter
%nterm <exprs> sizes values some_values
%nterm <expr> expression value
%nterm <type> type

%%

program
    : items                                         { build.program($items); }
    ;

items
    : %empty                                        { $$ = {}; }
    | items[list] item                              { $$ = build.append($list, $item); }
    ;

item
    : declaration
    | statement
    | type NAME "(" parameters ")" block            { $$ = build.function(@$, $type, @NAME, $parameters, $block); }
    ;

declaration
    : type declarators[names] ";"                   { $$ = build.declaration(@$, Storage::Plain, $type, $names); }
    | "const" type declarators[names] ";"           { $$ = build.declaration(@$, Storage::Constant, $type, $names); }
    | "static" type declarators[names] ";"          { $$ = build.declaration(@$, Storage::Static, $type, $names); }
    | "auto" declarators[names] ";"                 { $$ = build.inferred_declaration(@$, Storage::Plain, $names); }
    | type ";"                                      { $$ = build.declaration(@$, Storage::Plain, $type, {}); }
    ;

type
    : "int"                                         { $$ = lang::int_type; }
    | "float"                                       { $$ = lang::float_type; }
    | "char"                                        { $$ = lang::char_type; }
    | "bool"                                        { $$ = lang::bool_type; }
    | "void"                                        { $$ = lang::void_type; }
    | "struct" NAME                                 { $$ = build.named_struct(@NAME); }
    | "struct" NAME "{" fields "}"                  { $$ = build.struct_type(@$, @NAME, $fields); }
    | type[target] "*"                              { $$ = build.pointer_to(@$, $target); }
    ;

fields
    : %empty                                        { $$ = {}; }
    | fields[list] declaration                      { $$ = build.append($list, $declaration); }
    ;

declarators
    : declarator                                    { $$ = build.append({}, $declarator); }
    | declarators[list] "," declarator              { $$ = build.append($list, $declarator); }
    ;

declarator
    : NAME sizes                                    { $$ = build.declarator(@NAME, $sizes, {}); }
    | NAME sizes "=" value                          { $$ = build.declarator(@NAME, $sizes, $value); }
    ;

sizes
    : %empty                                        { $$ = {}; }
    | sizes[list] "[" expression "]"                { $$ = build.append_size($list, $expression); }
    ;

parameters
    : %empty                                        { $$ = {}; }
    | some_parameters
    ;

some_parameters
    : parameter                                     { $$ = build.append({}, $parameter); }
    | some_parameters[list] "," parameter           { $$ = build.append($list, $parameter); }
    ;

parameter
    : type NAME                                     { $$ = build.parameter($type, @NAME, {}); }
    | type "&" NAME                                 { $$ = build.reference_parameter($type, @NAME, {}); }
    | type NAME "[" "]" sizes                       { $$ = build.array_parameter($type, @NAME, $sizes); }
    ;

block
    : "{" items "}"                                 { $$ = build.block(@$, $items); }
    ;

statement
    : block
    | expression ";"                                { $$ = build.evaluate(@$, $expression); }
    | "if" "(" expression ")" statement[then]       { $$ = build.if_else(@$, $expression, $then, {}); }
    | "while" "(" expression ")" statement[body]    { $$ = build.while_loop(@$, $expression, $body); }
    | "switch" "(" expression ")" "{" arms "}"      { $$ = build.switch_statement(@$, $expression, $arms); }
    | "break" ";"                                   { $$ = build.break_loop(@$); }
    | "continue" ";"                                { $$ = build.continue_loop(@$); }
    | "return" ";"                                  { $$ = build.return_value(@$, {}); }
    | "return" expression ";"                       { $$ = build.return_value(@$, $expression); }
    | "twice" "(" expression ")" NAME ";"
        {
            const ast::Temporary value = build.temporary($expression);
            const auto call = [&] {
                return build.evaluate(@$, build.call(@$, @NAME, build.append({}, build.use(@$, value))));
            };
            $$ = build.with(@$, value, build.sequence(@$, build.append(build.append({}, call()), call())));
        }
    ;

arms
    : %empty                                        { $$ = {}; }
    | arms[list] arm                                { $$ = build.append($list, $arm); }
    ;

arm
    : "case" some_values[labels] ":" items          { $$ = build.arm(@$, $labels, build.sequence(@items, $items)); }
    | "default" ":" items                           { $$ = build.default_arm(@$, build.sequence(@items, $items)); }
    ;

values
    : %empty                                        { $$ = {}; }
    | some_values
    ;

some_values
    : value                                         { $$ = build.append({}, $value); }
    | some_values[list] "," value                   { $$ = build.append($list, $value); }
    ;

value
    : expression
    | STRING                                        { $$ = build.string(@$); }
    | "{" values "}"                                { $$ = build.braces(@$, $values); }
    ;

expression
    : NAME                                          { $$ = build.variable(@$); }
    | INTEGER                                       { $$ = build.integer(@$); }
    | REAL                                          { $$ = build.real(@$); }
    | CHARACTER                                     { $$ = build.character(@$); }
    | NAME "(" values ")"                           { $$ = build.call(@$, @NAME, $values); }
    | "(" expression[inner] ")"                     { $$ = build.parenthesised(@$, $inner); }
    | expression[array] "[" expression[index] "]"   { $$ = build.index(@$, $array, $index); }
    | expression[record] "." NAME                   { $$ = build.field(@$, $record, @NAME); }
    | expression[target] "++"                       { $$ = build.postfix(@$, $target, Binary::Add); }
    | "-" expression[operand] %prec PREFIX          { $$ = build.unary(@$, Unary::Negate, $operand); }
    | "&" expression[operand] %prec PREFIX          { $$ = build.unary(@$, Unary::AddressOf, $operand); }
    | "*" expression[operand] %prec PREFIX          { $$ = build.unary(@$, Unary::Dereference, $operand); }
    | expression[left] "*" expression[right]        { $$ = build.binary($left, Binary::Multiply, @2, $right); }
    | expression[left] "+" expression[right]        { $$ = build.binary($left, Binary::Add, @2, $right); }
    | expression[left] "-" expression[right]        { $$ = build.binary($left, Binary::Subtract, @2, $right); }
    | expression[left] "<" expression[right]        { $$ = build.binary($left, Binary::Less, @2, $right); }
    | expression[left] "==" expression[right]       { $$ = build.binary($left, Binary::Equal, @2, $right); }
    | expression[target] "=" expression[value]      { $$ = build.assign(@$, $target, $value); }
    | expression[target] "+=" expression[value]     { $$ = build.compound_assign(@$, $target, Binary::Add, $value); }
    | expression[test] "?" expression[yes] ":" expression[no]
                                                    { $$ = build.conditional(@$, $test, $yes, $no); }
    | expression[left] "?:" expression[right]
        {
            const ast::Temporary left = build.temporary($left);
            $$ = build.with(@$, left, build.conditional(@$, build.use(@$, left), build.use(@$, left), $right));
        }
    ;
