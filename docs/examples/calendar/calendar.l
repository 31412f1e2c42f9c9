/* The tokens of calendar.y. */

%%

[ \t\r\n]+|"//".*           /* skipped */

"int"                       { return token::INT; }
"record"                    { return token::RECORD; }
"switch"                    { return token::SWITCH; }
"case"                      { return token::CASE; }
"default"                   { return token::DEFAULT; }
"break"                     { return token::BREAK; }
"read"                      { return token::READ; }
"print"                     { return token::PRINT; }

[A-Za-z_][A-Za-z0-9_]*      { return token::NAME; }
[0-9]+                      { return token::INTEGER; }

"="                         { return token::ASSIGN; }
"+"                         { return token::PLUS; }
"."                         { return token::DOT; }
":"                         { return token::COLON; }
";"                         { return token::SEMICOLON; }
"{"                         { return token::LBRACE; }
"}"                         { return token::RBRACE; }
