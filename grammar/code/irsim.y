// The three-address code of Nanjing University's course, which its simulator irsim runs. docs/nju.md explains it.
// The actions only collect the instructions; courses/nju/irsim/program.cpp then resolves the names.

%require "3.8"
%skeleton "lalr1.cc"
%expect 0
%define api.namespace {quadc::courses::nju::irsim}
%define api.parser.class {Parser}
%define api.value.type variant
%define api.token.constructor
%define api.token.raw
%define api.location.type {quadc::Range}
%define parse.error custom
%define parse.lac full
%locations
%param {void* scanner}
%parse-param {const quadc::Source& source} {Program& program} {quadc::Diagnostics& diagnostics}

%code requires {
#include "courses/nju/irsim/program.h"
}

%code provides {
quadc::courses::nju::irsim::Parser::symbol_type irsim_token(void* yyscanner);
}

%code {
#include "courses/nju/irsim/messages.h"
#include "support/limits.h"
#include "support/text.h"

#include <array>

#define yylex irsim_token
}

%token FUNCTION "FUNCTION" LABEL "LABEL" GOTO "GOTO" IF "IF" RETURN "RETURN" DEC "DEC" ARG "ARG" CALL "CALL"
%token PARAM "PARAM" READ "READ" WRITE "WRITE" COLON ":" ASSIGN ":="
%token NEWLINE "the end of the line" NAME "a name" ADDRESS "&name" TARGET "*name" CONSTANT "#number" SIZE "a size"
%token WORD "a word"
%token <ir::Op> OPERATOR "an operator"
%token <ir::Relation> RELATION "a comparison"

%nterm <Instruction> Instruction
%nterm <Argument> Variable Target Value

%%

Lines
    : %empty
    | Lines NEWLINE
    | Lines Instruction NEWLINE             { program.code.emplace_back($Instruction).place = @Instruction; }
    | Lines error NEWLINE                   { if (diagnostics.error_count() > limits::errors_shown) YYABORT; yyerrok; }
    ;

Instruction
    : "FUNCTION" Label ":"                  { $$ = {.kind = Kind::Function, .label = @Label}; }
    | "LABEL" Label ":"                     { $$ = {.kind = Kind::Label, .label = @Label}; }
    | "DEC" Variable SIZE                   { $$ = {Kind::Dec, $Variable, {Mode::Constant, @SIZE}}; }
    | Variable ":=" Value                   { $$ = {Kind::Copy, $Variable, $Value}; }
    | Target ":=" Value                     { $$ = {Kind::Copy, $Target, $Value}; }
    | Variable ":=" Value[left] OPERATOR Value[right]
                                            { $$ = {Kind::Compute, $Variable, $left, $right, $OPERATOR}; }
    | "GOTO" Label                          { $$ = {.kind = Kind::Goto, .label = @Label}; }
    | "IF" Value[left] RELATION Value[right] "GOTO" Label
                                            { $$ = {Kind::If, {}, $left, $right, {}, $RELATION, @Label}; }
    | "ARG" Value                           { $$ = {Kind::Arg, {}, $Value}; }
    | Variable ":=" "CALL" Label            { $$ = {.kind = Kind::Call, .result = $Variable, .label = @Label}; }
    | "PARAM" Variable                      { $$ = {Kind::Param, $Variable}; }
    | "RETURN" Value                        { $$ = {Kind::Return, {}, $Value}; }
    | "READ" Variable                       { $$ = {Kind::Read, $Variable}; }
    | "WRITE" Value                         { $$ = {Kind::Write, {}, $Value}; }
    ;

Variable : NAME                             { $$ = {Mode::Variable, @NAME}; } ;
Target   : TARGET                           { $$ = {Mode::Dereference, {@TARGET.begin + 1, @TARGET.end}}; } ;

Value
    : Variable
    | Target
    | ADDRESS                               { $$ = {Mode::Address, {@ADDRESS.begin + 1, @ADDRESS.end}}; }
    | CONSTANT                              { $$ = {Mode::Constant, {@CONSTANT.begin + 1, @CONSTANT.end}}; }
    ;

// Any word can be the name of a label or a function.
Label
    : NAME | WORD | SIZE | ADDRESS | TARGET | CONSTANT
    | "FUNCTION" | "LABEL" | "GOTO" | "IF" | "RETURN" | "DEC" | "ARG" | "CALL" | "PARAM" | "READ" | "WRITE"
    ;

%%

void quadc::courses::nju::irsim::Parser::report_syntax_error(const context& state) const {
    std::array<symbol_kind_type, YYNTOKENS> kinds{};
    const std::span expected(kinds.data(), static_cast<std::size_t>(state.expected_tokens(kinds.data(), YYNTOKENS)));
    const auto expects = [&](symbol_kind_type kind) { return std::ranges::count(expected, kind) > 0; };
    const auto spelling = [](symbol_kind_type kind) {
        const std::string name = symbol_name(kind);
        return name.find(' ') == std::string::npos ? "'" + name + "'" : name;
    };
    const std::string wanted = expects(symbol_kind::S_WORD)       ? "a name"
                               : expects(symbol_kind::S_IF)       ? "an instruction"
                               : expects(symbol_kind::S_CONSTANT) ? "x, #5, &x or *x"
                                                                  : joined(expected, " or ", spelling);
    const std::string_view found = source.text(state.location());
    const bool lacks_blanks = found.size() > 1 && found.find(':') != std::string_view::npos;
    diagnostics.error(state.location(), messages::expected, wanted,
                      lacks_blanks || expects(symbol_kind::S_COLON) ? messages::need_blanks : "");
}

void quadc::courses::nju::irsim::Parser::error(const Range& place, const std::string& message) {
    diagnostics.error(place, messages::expected, message, "");
}
