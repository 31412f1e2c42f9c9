/* The tokens of PL/0. A keyword may be written in either case. */

%option caseless nodefault warn

%x BRACE_COMMENT STAR_COMMENT

%%

[ \t\r\n\f\v]+              /* nothing */

"{"                         { yyextra->open_comment(); BEGIN(BRACE_COMMENT); }
<BRACE_COMMENT>"}"          { BEGIN(INITIAL); }
<BRACE_COMMENT>[^}\0]+|.    /* nothing */
<BRACE_COMMENT><<EOF>>      { yyextra->report_open_comment("}"); BEGIN(INITIAL); return token::YYEOF; }

"(*"                        { yyextra->open_comment(); BEGIN(STAR_COMMENT); }
<STAR_COMMENT>"*)"          { BEGIN(INITIAL); }
<STAR_COMMENT>[^*\0]+|.     /* nothing */
<STAR_COMMENT><<EOF>>       { yyextra->report_open_comment("*)"); BEGIN(INITIAL); return token::YYEOF; }

    /* BEGIN is one of Flex's macros, so the tokens have Wirth's names. */
"const"                     { return token::CONSTSYM; }
"var"                       { return token::VARSYM; }
"procedure"                 { return token::PROCSYM; }
"call"                      { return token::CALLSYM; }
"begin"                     { return token::BEGINSYM; }
"end"                       { return token::ENDSYM; }
"if"                        { return token::IFSYM; }
"then"                      { return token::THENSYM; }
"while"                     { return token::WHILESYM; }
"do"                        { return token::DOSYM; }
"odd"                       { return token::ODDSYM; }
"read"                      { return token::READSYM; }
"write"                     { return token::WRITESYM; }

[a-z][a-z0-9_]*             { return token::IDENT; }
[0-9]+                      { return token::NUMBER; }

"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::TIMES; }
"/"                         { return token::SLASH; }
"="                         { return token::EQL; }
"#"|"<>"                    { return token::NEQ; }
"<"                         { return token::LSS; }
"<="                        { return token::LEQ; }
">"                         { return token::GTR; }
">="                        { return token::GEQ; }
":="                        { return token::BECOMES; }
"?"                         { return token::QUERY; }
"!"                         { return token::BANG; }
"("                         { return token::LPAREN; }
")"                         { return token::RPAREN; }
","                         { return token::COMMA; }
";"                         { return token::SEMICOLON; }
"."                         { return token::PERIOD; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
