/* The tokens of C-Minus. */

%option nodefault warn

%x COMMENT

%%

[ \t\r\n\f\v]+              /* nothing */

"/*"                        { yyextra->open_comment(); BEGIN(COMMENT); }
<COMMENT>"*/"               { BEGIN(INITIAL); }
<COMMENT>[^*\0]+|.          /* nothing */
<COMMENT><<EOF>>            { yyextra->report_open_comment("*/"); BEGIN(INITIAL); return token::YYEOF; }

"else"                      { return token::ELSE; }
"float"                     { return token::FLOAT; }
"if"                        { return token::IF; }
"int"                       { return token::INT; }
"return"                    { return token::RETURN; }
"void"                      { return token::VOID; }
"while"                     { return token::WHILE; }

[A-Za-z][A-Za-z0-9_]*       { return token::ID; }
[0-9]+                      { return token::NUM; }
[0-9]+"."[0-9]*|"."[0-9]+   { return token::REAL; }

"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::TIMES; }
"/"                         { return token::OVER; }
"<"                         { return token::LT; }
"<="                        { return token::LE; }
">"                         { return token::GT; }
">="                        { return token::GE; }
"=="                        { return token::EQ; }
"!="                        { return token::NE; }
"="                         { return token::ASSIGN; }
";"                         { return token::SEMI; }
","                         { return token::COMMA; }
"("                         { return token::LPAREN; }
")"                         { return token::RPAREN; }
"["                         { return token::LBRACKET; }
"]"                         { return token::RBRACKET; }
"{"                         { return token::LBRACE; }
"}"                         { return token::RBRACE; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
