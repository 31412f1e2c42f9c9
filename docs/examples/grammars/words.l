/* A scanner for ambiguous.y and settled.y, with comments in braces. */
%option noyywrap
%x COMMENT
%%
"if"            { return IF; }
"then"          { return THEN; }
"else"          { return ELSE; }
[a-z]+          { return ID; }
[0-9]+          { return NUM; }
[-+*=]          { return yytext[0]; }
[ \t\r\n]+      { }
"{"             { BEGIN(COMMENT); }
<COMMENT>"}"    { BEGIN(INITIAL); }
<COMMENT>[^}]+  { }
