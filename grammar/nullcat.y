/* NullCat, a small language for the JVM. docs/nullcat.md is its manual.

   The grammar needs no precedence declarations. Type arguments never clash with "less than", because a type stands
   only after ":", "new", "as" or "is". Every value is the id of a node, and every action one call to the builder. */

%require "3.8"
%skeleton "lalr1.cc"
%expect 0

%define api.namespace {quadc::nullcat}
%define api.parser.class {Parser}
%define api.value.type {NodeId}
%define api.location.type {Range}
%define api.token.raw
%define parse.error custom
%define parse.lac full
%locations
%parse-param {Reader& link} {TreeBuilder& tree}

%code requires {
#include "nullcat/syntax/builder.h"

namespace quadc::nullcat {
class Reader;
}
}

%code {
#include "nullcat/syntax/reader.h"
#include "syntax/bison_hooks.h"

using enum quadc::nullcat::NodeKind;
}

%token YYEOF 0 "end of file"  NL "line break"
%token NAME "name"  INTEGER "integer"  LONG "long"  DOUBLE "double"  CHAR "char"  STRING "string"
%token ANNOTATION "annotation"  AS "as"  BREAK "break"  CLASS "class"  CONTINUE "continue"  ELSE "else"
%token FALSE "false"  FN "fn"  FOR "for"  IF "if"  IN "in"  IS "is"  NEW "new"  NULL_LITERAL "null"
%token PRINTLN "println"  RETURN "return"  SUPER "super"  THIS "this"  TRUE "true"  USING "using"
%token VAL "val"  VAR "var"  WHILE "while"
%token LEFT_PARENTHESIS "("  RIGHT_PARENTHESIS ")"  LEFT_BRACE "{"  RIGHT_BRACE "}"
%token LEFT_BRACKET "["  RIGHT_BRACKET "]"  COMMA ","  DOT "."  DOTS ".."  SEMICOLON ";"  COLON ":"  AT "@"
%token ASSIGN "="  PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  PERCENT "%"  NOT "!"  AND "&&"  OR "||"
%token EQUAL "=="  NOT_EQUAL "!="  LESS "<"  LESS_EQUAL "<="  GREATER ">"  GREATER_EQUAL ">="

%%

/* Declarations */

file
    : items                                             { $$ = tree.finish($items); }
    ;

items
    : opt_item                                          { $$ = tree.list(@$, $opt_item); }
    | items[list] separator opt_item                    { $$ = tree.append($list, @$, $opt_item); }
    ;

separator
    : "line break"                                      { $$ = {}; }
    | ";"                                               { $$ = {}; }
    ;

opt_item
    : %empty                                            { $$ = {}; }
    | "using" path                                      { $$ = tree.node(Using, @$, {$path}); }
    | "using" path "." "*"                              { $$ = tree.node(UsingAll, @$, {$path}); }
    | marks function                                    { $$ = tree.marked($marks, $function); }
    | marks variable                                    { $$ = tree.marked($marks, $variable); }
    | marks class                                       { $$ = tree.marked($marks, $class); }
    | marks annotation                                  { $$ = tree.marked($marks, $annotation); }
    ;

marks
    : %empty                                            { $$ = {}; }
    | marks[list] mark opt_line_break                   { $$ = tree.append($list, @$, $mark); }
    ;

mark
    : "@" path                                          { $$ = tree.node(Mark, @$, {$path, {}}); }
    | "@" path "(" mark_arguments ")"                   { $$ = tree.node(Mark, @$, {$path, $mark_arguments}); }
    ;

mark_arguments
    : mark_argument                                     { $$ = tree.list(@$, $mark_argument); }
    | mark_arguments[list] "," mark_argument            { $$ = tree.append($list, @$, $mark_argument); }
    ;

mark_argument
    : literal                                           { $$ = tree.node(MarkArgument, @$, {$literal}); }
    | "name"[name] "=" literal                          { $$ = tree.named(MarkArgument, @$, @name, {$literal}); }
    ;

opt_line_break
    : %empty                                            { $$ = {}; }
    | "line break"                                      { $$ = {}; }
    ;

annotation
    : "annotation" "name"[name]                         { $$ = tree.declaration(Annotation, @$, @name, {NodeId()}); }
    | "annotation" "name"[name] parameters              { $$ = tree.declaration(Annotation, @$, @name, {$parameters}); }
    ;

class
    : "class" "name"[name] supertypes "{" members "}"
        { $$ = tree.declaration(Class, @$, @name, {$supertypes, $members}); }
    ;

supertypes
    : %empty                                            { $$ = {}; }
    | ":" types                                         { $$ = $types; }
    ;

members
    : opt_member                                        { $$ = tree.list(@$, $opt_member); }
    | members[list] separator opt_member                { $$ = tree.append($list, @$, $opt_member); }
    ;

opt_member
    : %empty                                            { $$ = {}; }
    | marks function                                    { $$ = tree.marked($marks, $function); }
    | marks variable                                    { $$ = tree.marked($marks, $variable); }
    | parameters block
        { $$ = tree.declaration(Constructor, @$, {}, {$parameters, {}, $block}); }
    ;

function
    : "fn" "name"[name] parameters opt_type block
        { $$ = tree.declaration(Function, @$, @name, {$parameters, $opt_type, $block}); }
    ;

parameters
    : "(" ")"                                           { $$ = tree.list(@$, {}); }
    | "(" parameter_list ")"                            { $$ = tree.append($parameter_list, @$, {}); }
    ;

parameter_list
    : parameter                                         { $$ = tree.list(@$, $parameter); }
    | parameter_list[list] "," parameter                { $$ = tree.append($list, @$, $parameter); }
    ;

parameter
    : "name"[name] ":" type                             { $$ = tree.named(Parameter, @$, @name, {$type}); }
    ;

variable
    : "var" "name"[name] ":" type                       { $$ = tree.declaration(Var, @$, @name, {$type, {}}); }
    | "val" "name"[name] ":" type                       { $$ = tree.declaration(Val, @$, @name, {$type, {}}); }
    | "var" "name"[name] opt_type "=" expression[value] { $$ = tree.declaration(Var, @$, @name, {$opt_type, $value}); }
    | "val" "name"[name] opt_type "=" expression[value] { $$ = tree.declaration(Val, @$, @name, {$opt_type, $value}); }
    ;

/* Types */

opt_type
    : %empty                                            { $$ = {}; }
    | ":" type                                          { $$ = $type; }
    ;

type
    : path                                              { $$ = tree.node(TypeName, @$, {$path, {}}); }
    | path "<" types ">"                                { $$ = tree.node(TypeName, @$, {$path, $types}); }
    ;

types
    : type                                              { $$ = tree.list(@$, $type); }
    | types[list] "," type                              { $$ = tree.append($list, @$, $type); }
    ;

path
    : "name"[name]                                      { $$ = tree.list(@$, tree.leaf(Name, @name)); }
    | path[list] "." "name"[name]                       { $$ = tree.append($list, @$, tree.leaf(Name, @name)); }
    ;

/* Statements */

block
    : "{" statements "}"                                { $$ = tree.block(@$, $statements); }
    ;

statements
    : opt_statement                                     { $$ = tree.list(@$, $opt_statement); }
    | statements[list] separator opt_statement          { $$ = tree.append($list, @$, $opt_statement); }
    ;

opt_statement
    : %empty                                            { $$ = {}; }
    | statement
    ;

statement
    : variable
    | block
    | if
    | expression
    | postfix "=" expression                            { $$ = tree.node(Assign, @$, {$postfix, $expression}); }
    | "while" "(" expression ")" block                  { $$ = tree.node(While, @$, {$expression, $block}); }
    | "for" "(" "name"[name] "in" expression ")" block
        { $$ = tree.named(ForEach, @$, @name, {$expression, $block}); }
    | "for" "(" "name"[name] "in" expression[from] ".." expression[to] ")" block
        { $$ = tree.named(ForRange, @$, @name, {$from, $to, $block}); }
    | "println" opt_expression                          { $$ = tree.node(Println, @$, {$opt_expression}); }
    | "return" opt_expression                           { $$ = tree.node(Return, @$, {$opt_expression}); }
    | "break"                                           { $$ = tree.node(Break, @$, {}); }
    | "continue"                                        { $$ = tree.node(Continue, @$, {}); }
    | "super" arguments                                 { $$ = tree.node(SuperConstructor, @$, {$arguments}); }
    ;

/* A chain of "else if" is a list, so that its length is not depth. */
if
    : arms                                              { $$ = tree.node(If, @$, {$arms, {}}); }
    | arms "else" block                                 { $$ = tree.node(If, @$, {$arms, $block}); }
    ;

arms
    : arm                                               { $$ = tree.list(@$, $arm); }
    | arms[list] "else" arm                             { $$ = tree.append($list, @$, $arm); }
    ;

arm
    : "if" "(" expression ")" block                     { $$ = tree.node(Arm, @$, {$expression, $block}); }
    ;

/* Expressions, from the loosest operator to the tightest */

opt_expression
    : %empty                                            { $$ = {}; }
    | expression
    ;

expression
    : conjunction
    | expression[left] "||"[op] conjunction[right]      { $$ = tree.chain(Or, $left, @op, $right); }
    ;

conjunction
    : equality
    | conjunction[left] "&&"[op] equality[right]        { $$ = tree.chain(And, $left, @op, $right); }
    ;

equality
    : relation
    | relation[left] "=="[op] relation[right]           { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    | relation[left] "!="[op] relation[right]           { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    ;

/* A ">" may end a type, and so a statement: a line break after it reaches the parser. */
relation
    : sum
    | sum[left] "<"[op] sum[right]                      { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    | sum[left] "<="[op] sum[right]                     { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    | sum[left] ">="[op] sum[right]                     { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    | sum[left] ">"[op] opt_line_break sum[right]       { $$ = tree.named(Comparison, @$, @op, {$left, $right}); }
    | sum "as" type                                     { $$ = tree.node(As, @$, {$sum, $type}); }
    | sum "is" type                                     { $$ = tree.node(Is, @$, {$sum, $type}); }
    ;

sum
    : product
    | sum[left] "+"[op] product[right]                  { $$ = tree.chain(Sum, $left, @op, $right); }
    | sum[left] "-"[op] product[right]                  { $$ = tree.chain(Sum, $left, @op, $right); }
    ;

product
    : unary
    | product[left] "*"[op] unary[right]                { $$ = tree.chain(Product, $left, @op, $right); }
    | product[left] "/"[op] unary[right]                { $$ = tree.chain(Product, $left, @op, $right); }
    | product[left] "%"[op] unary[right]                { $$ = tree.chain(Product, $left, @op, $right); }
    ;

unary
    : postfix
    | "-" unary[operand]                                { $$ = tree.node(Negate, @$, {$operand}); }
    | "!" unary[operand]                                { $$ = tree.node(Not, @$, {$operand}); }
    ;

postfix
    : primary
    | postfix[left] "." "name"[name]                    { $$ = tree.postfix($left, tree.leaf(Name, @name)); }
    | postfix[left] "." call                            { $$ = tree.postfix($left, $call); }
    | postfix[left] index                               { $$ = tree.postfix($left, $index); }
    ;

index
    : "[" expression "]"                                { $$ = tree.node(Index, @$, {$expression}); }
    ;

primary
    : literal
    | call
    | "name"[name]                                      { $$ = tree.leaf(Name, @name); }
    | "this"                                            { $$ = tree.node(This, @$, {}); }
    | "(" expression ")"                                { $$ = tree.node(Parentheses, @$, {$expression}); }
    | "[" expressions "]"                               { $$ = tree.node(ArrayLiteral, @$, {$expressions}); }
    | "new" type arguments                              { $$ = tree.node(New, @$, {$type, $arguments}); }
    | "super" "." "name"[name] arguments                { $$ = tree.named(SuperCall, @$, @name, {$arguments}); }
    ;

call
    : "name"[name] arguments                            { $$ = tree.named(Call, @$, @name, {$arguments}); }
    ;

arguments
    : "(" ")"                                           { $$ = tree.list(@$, {}); }
    | "(" expressions ")"                               { $$ = tree.append($expressions, @$, {}); }
    ;

expressions
    : expression                                        { $$ = tree.list(@$, $expression); }
    | expressions[list] "," expression                  { $$ = tree.append($list, @$, $expression); }
    ;

literal
    : "integer"                                         { $$ = tree.leaf(IntLiteral, @$); }
    | "long"                                            { $$ = tree.leaf(LongLiteral, @$); }
    | "double"                                          { $$ = tree.leaf(DoubleLiteral, @$); }
    | "char"                                            { $$ = tree.leaf(CharLiteral, @$); }
    | "string"                                          { $$ = tree.leaf(StringLiteral, @$); }
    | "true"                                            { $$ = tree.leaf(BooleanLiteral, @$); }
    | "false"                                           { $$ = tree.leaf(BooleanLiteral, @$); }
    | "null"                                            { $$ = tree.node(NullLiteral, @$, {}); }
    ;
