// Koopa, the intermediate code of Peking University's course. docs/pku.md explains it by example.
// The actions only collect what is written; courses/pku/koopa/check.cpp then resolves the names and finds the types.

%require "3.8"
%skeleton "lalr1.cc"
%expect 0
%define api.namespace {quadc::courses::pku::koopa}
%define api.parser.class {Parser}
%define api.value.type variant
%define api.value.automove
%define api.token.constructor
%define api.token.raw
%define api.location.type {quadc::Range}
%define parse.error custom
%define parse.lac full
%locations
%param {void* scanner}
%parse-param {Builder& build}

%code requires {
#include "courses/pku/koopa/builder.h"
#include "courses/pku/koopa/cursor.h"
}

%code provides {
quadc::courses::pku::koopa::Parser::symbol_type koopa_token(void* yyscanner);
}

%code {
#include <array>
#define yylex koopa_token
}

%token GLOBAL "global" DECL "decl" FUN "fun" I32 "i32" UNDEF "undef" ZEROINIT "zeroinit"
%token ALLOC "alloc" LOAD "load" STORE "store" GETPTR "getptr" GETELEMPTR "getelemptr" CALL "call"
%token BR "br" JUMP "jump" RET "ret" RET_WITH_VALUE
%token SYMBOL "a symbol" INTEGER "an integer" OPERATOR "an operator"
%token EQUALS "=" COMMA "," COLON ":" STAR "*"
%token LPAREN "(" RPAREN ")" LBRACKET "[" RBRACKET "]" LBRACE "{" RBRACE "}"

%nterm <TypeId> Type Result
%nterm <std::vector<TypeId>> Types TypeList
%nterm <Parameter> Parameter
%nterm <std::vector<Parameter>> Parameters ParameterList
%nterm <std::vector<Block>> Blocks
%nterm <Block> Label
%nterm <Instruction> Instruction Expression Call
%nterm <Target> Target
%nterm <Value> Symbol Value Constant Initialiser
%nterm <std::vector<Value>> Arguments ValueList InitialiserList

%%

Program
    : %empty
    | Program "global" SYMBOL[name] "=" "alloc" Type "," Initialiser
        { build.global(@name, $Type, $Initialiser); }
    | Program "decl" SYMBOL[name] Types Result
        { build.declaration(@name, $Types, $Result); }
    | Program "fun" SYMBOL[name] Parameters Result "{" Blocks "}"[end]
        { build.function(@name, $Parameters, $Result, $Blocks, @end); }
    ;

// Only types and initialisers can nest. `Deeper` adds one to the depth, and the action of the whole rule subtracts it.
Type
    : "i32"                                             { $$ = int_type; }
    | "*" Deeper Type[element]                          { $$ = build.pointer_type($element); }
    | "[" Deeper Type[element] "," INTEGER[length] "]"  { $$ = build.array_type($element, @length); }
    | Deeper Types Result                               { $$ = build.function_type($Types, $Result); }
    ;

Deeper
    : %empty                                            { build.deepen(@$); }
    ;

Result
    : %empty                                            { $$ = no_result; }
    | ":" Type                                          { $$ = $Type; }
    ;

Types
    : "(" ")"                                           { $$ = {}; }
    | "(" TypeList ")"                                  { $$ = $TypeList; }
    ;

TypeList
    : Type                                              { $$.push_back($Type); }
    | TypeList[list] "," Type                           { $$ = $list; $$.push_back($Type); }
    ;

Parameters
    : "(" ")"                                           { $$ = {}; }
    | "(" ParameterList ")"                             { $$ = $ParameterList; }
    ;

ParameterList
    : Parameter                                         { $$.push_back($Parameter); }
    | ParameterList[list] "," Parameter                 { $$ = $list; $$.push_back($Parameter); }
    ;

Parameter
    : SYMBOL[name] ":" Type                             { $$ = {@name, $Type}; }
    ;

// The builder, and not the grammar, demands that each block ends in `br`, `jump` or `ret`, to give a clearer message.
Blocks
    : Label                                             { $$.push_back($Label); }
    | Blocks[list] Label                                { $$ = build.with_block($list, $Label); }
    | Blocks[list] Instruction                          { $$ = build.with_instruction($list, $Instruction); }
    ;

Label
    : SYMBOL[name] ":"                                  { $$ = {@name}; }
    | SYMBOL[name] Parameters ":"                       { $$ = {@name, $Parameters}; }
    ;

Instruction
    : SYMBOL[name] "=" Expression                       { $$ = $Expression; $$.name = @name; }
    | Call
    | "store"[op] Symbol[value] "," Symbol[place]       { $$ = instruction(Opcode::Store, @op, $value, $place); }
    | "store"[op] Initialiser[value] "," Symbol[place]  { $$ = instruction(Opcode::Store, @op, $value, $place); }
    | "br"[op] Value "," Target[taken] "," Target[other]
                                                        { $$ = branch(@op, $Value, $taken, $other); }
    | "jump"[op] Target                                 { $$ = transfer(Opcode::Jump, @op, $Target); }
    | "ret"[op]                                         { $$ = instruction(Opcode::Return, @op); }
    | RET_WITH_VALUE[op] Value                          { $$ = instruction(Opcode::Return, @op, $Value); }
    ;

Expression
    : "alloc"[op] Type                                  { $$ = {.opcode = Opcode::Alloc, .range = @op, .type = $Type}; }
    | "load"[op] Symbol                                 { $$ = instruction(Opcode::Load, @op, $Symbol); }
    | "getptr"[op] Symbol "," Value                     { $$ = instruction(Opcode::GetPtr, @op, $Symbol, $Value); }
    | "getelemptr"[op] Symbol "," Value                 { $$ = instruction(Opcode::GetElemPtr, @op, $Symbol, $Value); }
    | OPERATOR[op] Value[left] "," Value[right]         { $$ = instruction(Opcode::Binary, @op, $left, $right); }
    | Call
    ;

Call
    : "call"[op] SYMBOL[name] Arguments                 { $$ = transfer(Opcode::Call, @op, {@name, $Arguments}); }
    ;

Target
    : SYMBOL[name]                                      { $$ = {@name}; }
    | SYMBOL[name] Arguments                            { $$ = {@name, $Arguments}; }
    ;

Arguments
    : "(" ")"                                           { $$ = {}; }
    | "(" ValueList ")"                                 { $$ = $ValueList; }
    ;

ValueList
    : Value                                             { $$.push_back($Value); }
    | ValueList[list] "," Value                         { $$ = $list; $$.push_back($Value); }
    ;

Value
    : Symbol
    | Constant
    ;

Symbol
    : SYMBOL                                            { $$ = {Value::Kind::Symbol, @$}; }
    ;

Constant
    : INTEGER                                           { $$ = build.integer(@$); }
    | "undef"                                           { $$ = {Value::Kind::Undefined, @$}; }
    ;

Initialiser
    : Constant
    | "zeroinit"                                        { $$ = {Value::Kind::Zeros, @$}; }
    | "{" Deeper InitialiserList[items] "}"             { $$ = build.aggregate(@$, $items); }
    ;

InitialiserList
    : Initialiser                                       { $$.push_back($Initialiser); }
    | InitialiserList[list] "," Initialiser             { $$ = $list; $$.push_back($Initialiser); }
    ;

%%

namespace quadc::courses::pku::koopa {

void Parser::error(const Range& place, const std::string& message) {
    build.lexical_error(place, message);
}

void Parser::report_syntax_error(const context& state) const {
    std::array<symbol_kind_type, YYNTOKENS> kinds{};
    const int count = state.expected_tokens(kinds.data(), YYNTOKENS);
    std::vector<std::string_view> expected;
    for (const symbol_kind_type kind : std::span(kinds).first(count)) {
        if (kind != symbol_kind::S_RET_WITH_VALUE) { // to a user it is the same word as "ret"
            expected.emplace_back(symbol_name(kind));
        }
    }
    build.syntax_error(state.location(), expected);
}

} // namespace quadc::courses::pku::koopa
