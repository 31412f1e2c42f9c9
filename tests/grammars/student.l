%{
/* The scanner for student.y, with a macro, start conditions, trailing context, an anchor, yyless and yymore. */
#include <stdlib.h>
#include <string.h>
#include "student.tab.h"
#define KEEP(token) { yylval.s = strdup(yytext); return token; }
%}
%option noyywrap yylineno
%x COMMENT
%x TEXT
D   [0-9]
L   [a-zA-Z_]
%%
^#.*                ;
"/*"                BEGIN COMMENT;
<COMMENT>
{
    "*/"            BEGIN 0;
    .|\n            ;
}
\"                  { yymore(); BEGIN(TEXT); }
<TEXT>[^"]+         yymore();
<TEXT>\"            { BEGIN(INITIAL); KEEP(STRING) }
if                  return IF;
else                return (ELSE);
while               |
whilst              { return WHILE; }
print/[ ]*\"        return PRINT;
{L}({L}|{D})*       KEEP(IDENT)
{D}+                {
                        yylval.n = atoi(yytext);   /* return NOTHING; */
                        return NUMBER;
                    }
"<="                return LE;
"+="                { yyless(1); return '+'; }
[ \t\n]             /* skip */
.                   return *yytext;
%%
