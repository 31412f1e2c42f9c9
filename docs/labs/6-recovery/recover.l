%option noyywrap noinput nounput yylineno
%{
#include "recover.tab.h"
#include <stdlib.h>
%}

%%

[ \t\r\n]+      { }
"print"         { return PRINT; }
[0-9]+          { yylval = atoi(yytext); return NUM; }
.               { return yytext[0]; }
