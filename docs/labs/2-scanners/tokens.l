/* A scanner that prints its tokens. It has four faults. */
%option noyywrap noinput nounput
%{
#include <stdio.h>
enum { IF = 1, WHILE, NAME, INTEGER, REAL, OPERATOR, UNCLOSED, STRAY };
%}

%%

[ \t\r\n]+              { }
"/*"(.|\n)*"*/"         { }

[a-z][a-z0-9]*          { return NAME; }
"if"                    { return IF; }
"while"                 { return WHILE; }

[0-9]+                  { return INTEGER; }
[0-9]+"."[0-9]*         { return REAL; }

[-+*/<>=]|".."          { return OPERATOR; }
.                       { return STRAY; }

%%

int main(void) {
    const char* names[] = {"", "IF", "WHILE", "NAME", "INTEGER", "REAL", "OPERATOR"};
    for (int token = yylex(); token != 0; token = yylex()) {
        if (token == UNCLOSED || token == STRAY) {
            puts(token == STRAY ? "stray character" : "unclosed comment");
            return 1;
        }
        printf("%s %s\n", names[token], yytext);
    }
    return 0;
}
