// The text of quadruples, as `quadc --emit quads` prints it. docs/quadruples.md explains it by example.
// The actions only collect what is written; ir/reader.cpp then resolves the names, which may refer ahead.

%require "3.8"
%skeleton "lalr1.cc"
%expect 0
%define api.namespace {quadc::ir::text}
%define api.parser.class {Parser}
%define api.value.type variant
%define api.value.automove
%define api.token.constructor
%define api.token.raw
%define api.location.type {quadc::Range}
%define parse.error detailed
%define parse.lac full
%locations
%param {void* scanner}
%parse-param {Unit& unit} {quadc::Diagnostics& diagnostics}

%code requires {
#include "ir/text_form.h"
}

%code provides {
quadc::ir::text::Parser::symbol_type quads_token(void* yyscanner);
}

%code {
#include "ir/messages.h"
#define yylex quads_token
}

%token GLOBAL "global" CONST "const" EXTERN "extern" EXPORT "export" FUNCTION "function" SSA "ssa"
%token LOCAL "local" VAR "var" NOTHING "_"
%token EQUALS "=" COMMA "," COLON ":" LPAREN "(" RPAREN ")" LBRACKET "[" RBRACKET "]" LBRACE "{" RBRACE "}"
%token NAME "name" GLOBAL_NAME "@name" EXTERNAL_NAME "$name" LOCAL_NAME "&name"
%token INTEGER "integer" FLOAT "float" STRING "string" OPERATION "operation"
%token <Type> TYPE "type"

%nterm <bool> Storage Export Ssa
%nterm <Word> Variable Value
%nterm <Item> Item
%nterm <std::vector<Item>> Items ItemList
%nterm <Argument> Argument Initialiser
%nterm <Declaration> Parameter
%nterm <std::vector<Declaration>> Parameters ParameterList Types TypeList
%nterm <Body> Body

%%

Unit
    : %empty
    | Unit Storage TYPE GLOBAL_NAME[name] "[" INTEGER[count] "]" Initialiser
        { unit.globals.push_back({{$TYPE, @name, @count}, $Storage, $Initialiser}); }
    | Unit "extern" TYPE EXTERNAL_NAME[name] "(" Types ")"
        { unit.functions.push_back({{$TYPE, @name}, $Types}); }
    | Unit Export "function" TYPE GLOBAL_NAME[name] "(" Parameters ")" Ssa "{" Body "}"
        { unit.functions.push_back({{$TYPE, @name}, $Parameters, $Export, $Ssa, $Body}); }
    ;

Storage : "global" { $$ = false; } | "const"  { $$ = true; } ;
Export  : %empty   { $$ = false; } | "export" { $$ = true; } ;
Ssa     : %empty   { $$ = false; } | "ssa"    { $$ = true; } ;

Initialiser
    : %empty                                { $$ = Argument(); }
    | "=" STRING                            { $$ = {{Word::String, @STRING}}; }
    | "=" "[" Items "]"                     { $$ = {{Word::List, @$}, $Items}; }
    ;

Types
    : %empty                                { $$ = {}; }
    | TypeList
    ;

TypeList
    : TYPE                                  { $$ = {{$TYPE, @TYPE}}; }
    | TypeList[list] "," TYPE               { $$ = with($list, {$TYPE, @TYPE}); }
    ;

Parameters
    : %empty                                { $$ = {}; }
    | ParameterList
    ;

ParameterList
    : Parameter                             { $$ = {$Parameter}; }
    | ParameterList[list] "," Parameter     { $$ = with($list, $Parameter); }
    ;

Parameter
    : TYPE Variable                         { $$ = {$TYPE, $Variable.range}; }
    ;

Body
    : %empty                                { $$ = {}; }
    | Body[body] "var" Parameter            { $$ = $body; $$.variables.push_back($Parameter); }
    | Body[body] "local" TYPE LOCAL_NAME[name] "[" INTEGER[count] "]"
                                            { $$ = $body; $$.locals.push_back({$TYPE, @name, @count}); }
    | Body[body] NAME ":"                   { $$ = $body; $$.labels.push_back({@NAME, $$.lines.size()}); }
    | Body[body] "(" OPERATION "," Argument[arg1] "," Argument[arg2] "," Argument[result] ")"
                                            { $$ = $body; $$.lines.push_back({@OPERATION, $arg1, $arg2, $result}); }
    ;

Argument
    : "_"                                   { $$ = {{Word::Nothing, @$}}; }
    | Value                                 { $$ = {$Value}; }
    | "[" Items "]"                         { $$ = {{Word::List, @$}, $Items}; }
    ;

Items
    : %empty                                { $$ = {}; }
    | ItemList
    ;

ItemList
    : Item                                  { $$ = {$Item}; }
    | ItemList[list] "," Item               { $$ = with($list, $Item); }
    ;

// The key is a phi's predecessor, or the index of an initial value.
Item
    : Value                                 { $$ = {{}, $Value}; }
    | Value[key] ":" Value[value]           { $$ = {$key, $value}; }
    ;

Value
    : Variable
    | INTEGER                               { $$ = {Word::Integer, @$}; }
    | FLOAT                                 { $$ = {Word::Float, @$}; }
    | GLOBAL_NAME                           { $$ = {Word::Global, @$}; }
    | EXTERNAL_NAME                         { $$ = {Word::External, @$}; }
    | LOCAL_NAME                            { $$ = {Word::Local, @$}; }
    ;

// No word is reserved where a variable can stand, since any of them may be a name in the source program.
Variable
    : AnyWord                               { $$ = {Word::Name, @$}; }
    ;

AnyWord : NAME | TYPE {} | "global" | "const" | "extern" | "export" | "function" | "ssa" | "local" | "var" ;

%%

void quadc::ir::text::Parser::error(const Range& place, const std::string& message) {
    diagnostics.error(place, messages::bad_syntax, message);
}
