/* A parser as students write them: C, %union, unaliased tokens, an action in mid-rule, and error rules. */
%{
#include <stdio.h>
#include <stdlib.h>
int yylex(void);
extern int yylineno;
void yyerror(const char *s) { printf("line %d: %s\n", yylineno, s); }
%}
%union { int n; char *s; }
%token <n> NUMBER
%token <s> IDENT STRING
%token IF ELSE WHILE PRINT LE
%type <n> expr
%nonassoc LOWER_THAN_ELSE
%nonassoc ELSE
%nonassoc '<' LE
%left '+' '-'
%left '*'
%right UMINUS
%start program
%expect 1
%%
program : stmts
stmts   : /* empty */
        | stmts stmt
        ;
stmt    : IDENT '=' expr ';'                          { printf("%s = %d; }\n", $1, $3); }
        | PRINT STRING ';'
        | IF '(' expr ')' stmt %prec LOWER_THAN_ELSE
        | IF '(' expr ')' stmt ELSE stmt
        | WHILE { $<n>$ = '{'; } '(' expr ')' stmt
        | '{' stmts '}'
        | '{' error '}'
        | error ';'                                   { yyerrok; }
        ;
expr    : expr '+' expr                               { $$ = $1 + $3; }
        | expr '-' expr                               { $$ = $1 - $3; }
        | expr '*' expr                               { $$ = 0; }
        | expr '<' expr                               { $$ = $1 < $3; }
        | expr LE expr                                { $$ = $1 <= $3; }
        | '-' expr %prec UMINUS                       { $$ = -$2; }
        | '(' expr ')'                                { $$ = $2; }
        | '(' error ')'                               { $$ = 0; }
        | NUMBER
        | IDENT                                       { $$ = 0; }
        ;
%%
int main(void) {
    yydebug = 1;
    return yyparse();
}
