/* A calculator, whose actions `quadc grammar parse --compile` runs. */
%{
#include <stdio.h>
int yylex(void);
void yyerror(const char* message);
%}
%token NUM
%left '+'
%left '*'
%%
line: expr          { printf("= %d\n", $1); } ;
expr: expr '+' expr { $$ = $1 + $3; }
    | expr '*' expr { $$ = $1 * $3; }
    | NUM ;
