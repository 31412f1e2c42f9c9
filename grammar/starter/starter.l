/* The scanner: it cuts a program into tokens.
 *
 * Flex takes the longest match, and among equals the earliest rule. So `if` is a keyword and `iffy` is a name, and a
 * new keyword must stand above the rule for names. A rule only says which token it found, and the .y file declares it.
 */

%%

[ \t\r\n]+                  /* white space gives no token */
"//".*                      /* nor does a comment */

"var"                       { return token::VAR; }
"if"                        { return token::IF; }
"else"                      { return token::ELSE; }
"while"                     { return token::WHILE; }
"read"                      { return token::READ; }
"print"                     { return token::PRINT; }

[A-Za-z_][A-Za-z0-9_]*      { return token::NAME; }
[0-9]+                      { return token::INTEGER; }

"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::STAR; }
"/"                         { return token::SLASH; }
"=="                        { return token::EQ; }
"!="                        { return token::NE; }
"<"                         { return token::LT; }
"<="                        { return token::LE; }
">"                         { return token::GT; }
">="                        { return token::GE; }
"="                         { return token::ASSIGN; }
"("                         { return token::LPAREN; }
")"                         { return token::RPAREN; }
"{"                         { return token::LBRACE; }
"}"                         { return token::RBRACE; }
";"                         { return token::SEMICOLON; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
