/* Prints sums, and gives up at the first syntax error. */
%{
#include <stdio.h>
int yylex(void);
void yyerror(const char* message);
extern int yylineno;
%}

%token NUM PRINT "print"

%%

statements
    : %empty
    | statements statement
    ;

statement
    : "print" sum ';'                       { printf("%d\n", $2); }
    | '{' statements '}'                    { puts("end of block"); }
    ;

sum
    : term
    | sum '+' term                          { $$ = $1 + $3; }
    ;

term
    : NUM
    | '(' sum ')'                           { $$ = $2; }
    ;

%%

void yyerror(const char* message) {
    printf("line %d: %s\n", yylineno, message);
}

int main(void) {
    return yyparse();
}
