/* The tokens of MiniDecaf, in both editions.
 *
 * Flex takes the longest match, and among equals the earliest rule. A rule only says which token it found: the token's
 * place is recorded for it, and its text is read from there. A keyword that the edition lacks is turned back into a
 * name afterwards, as the edition's settings in the .y file say.
 */

%option full 8bit nodefault warn noinput nounput

%x COMMENT

%%

[ \t\r\n\f\v]+                  /* nothing */
"//"[^\r\n\0]*                  /* nothing */

"/*"                            { yyextra->open_comment(); BEGIN(COMMENT); }
<COMMENT>"*/"                   { BEGIN(INITIAL); }
<COMMENT>[^*\0]+|.              /* nothing */
<COMMENT><<EOF>>                { yyextra->report_open_comment("*/"); BEGIN(INITIAL); return token::YYEOF; }

"int"                           { return token::INT; }
"void"                          { return token::VOID; }
"if"                            { return token::IF; }
"else"                          { return token::ELSE; }
"for"                           { return token::FOR; }
"while"                         { return token::WHILE; }
"do"                            { return token::DO; }
"break"                         { return token::BREAK; }
"continue"                      { return token::CONTINUE; }
"return"                        { return token::RETURN; }

[A-Za-z_][A-Za-z_0-9]*          { return token::NAME; }
[0-9]+|0[xX][0-9A-Fa-f]+        { return token::INTEGER; }

"+"                             { return token::PLUS; }
"-"                             { return token::MINUS; }
"*"                             { return token::STAR; }
"/"                             { return token::SLASH; }
"%"                             { return token::PERCENT; }
"!"                             { return token::NOT; }
"~"                             { return token::TILDE; }
"&"                             { return token::AMPERSAND; }
"&&"                            { return token::AND; }
"||"                            { return token::OR; }
"<"                             { return token::LT; }
">"                             { return token::GT; }
"<="                            { return token::LE; }
">="                            { return token::GE; }
"=="                            { return token::EQ; }
"!="                            { return token::NE; }
"="                             { return token::ASSIGN; }
"?"                             { return token::QUESTION; }
":"                             { return token::COLON; }
"("                             { return token::LPAREN; }
")"                             { return token::RPAREN; }
"["                             { return token::LBRACKET; }
"]"                             { return token::RBRACKET; }
"{"                             { return token::LBRACE; }
"}"                             { return token::RBRACE; }
","                             { return token::COMMA; }
";"                             { return token::SEMICOLON; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|.   { return token::YYUNDEF; }
