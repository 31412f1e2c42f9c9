%option noyywrap noinput nounput
%{
#include "brackets.tab.h"
#include <string.h>
%}

%%

[ \t\r]+        { }
"if"            { return IF; }
"then"          { return THEN; }
"else"          { return ELSE; }
[a-z0-9]+       { yylval = strdup(yytext); return ID; }
.|\n            { return yytext[0]; }
