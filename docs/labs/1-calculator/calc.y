%{
#include <stdio.h>
int yylex(void);
void yyerror(const char* message);
%}

%%

input
    : %empty
    ;
