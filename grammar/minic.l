/* The tokens of MiniC and TINY.
 *
 * Flex takes the longest match, and among equals the earliest rule: so `if` is a keyword, and `iffy` a name. A rule
 * only says which token it found. The token's place is recorded for it, and its text is read from there.
 */

%option full 8bit nodefault warn noinput nounput

%x COMMENT

%%

[ \t\r\n\f\v]+              /* nothing */

"{"                         { yyextra->open_comment(); BEGIN(COMMENT); }
<COMMENT>"}"                { BEGIN(INITIAL); }
<COMMENT>[^}\0]+|.          /* nothing */
<COMMENT><<EOF>>            { yyextra->report_open_comment("}"); BEGIN(INITIAL); return token::YYEOF; }

"if"                        { return token::IF; }
"then"                      { return token::THEN; }
"else"                      { return token::ELSE; }
"end"                       { return token::END; }
"repeat"                    { return token::REPEAT; }
"until"                     { return token::UNTIL; }
"while"                     { return token::WHILE; }
"do"                        { return token::DO; }
"read"                      { return token::READ; }
"write"                     { return token::WRITE; }
"break"                     { return token::BREAK; }
"continue"                  { return token::CONTINUE; }
"goto"                      { return token::GOTO; }
"void"                      { return token::VOID; }

[A-Za-z][A-Za-z0-9_]*       { return token::ID; }
[0-9]+                      { return token::NUM; }

"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::TIMES; }
"/"                         { return token::OVER; }
"="                         { return token::EQ; }
"<>"                        { return token::NE; }
"<"                         { return token::LT; }
"<="                        { return token::LE; }
">"                         { return token::GT; }
">="                        { return token::GE; }
":="                        { return token::ASSIGN; }
":"                         { return token::COLON; }
";"                         { return token::SEMI; }
"("                         { return token::LPAREN; }
")"                         { return token::RPAREN; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
