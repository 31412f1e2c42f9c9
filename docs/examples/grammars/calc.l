/* The scanner of calc.y. It reads a comment with input(), so only --compile can tell where that ends. */
%{
#include "calc.tab.h"
#include <stdlib.h>
%}
%%
[0-9]+      { yylval = atoi(yytext); return NUM; }
"{"         { int c; do { c = input(); } while (c != '}' && c > 0); }
[ \t\r\n]+  { }
.           { return yytext[0]; }
