/* The tokens of Pascal-S. A keyword may be written in either case. */

%option caseless

%x BRACE_COMMENT STAR_COMMENT

digits      [0-9]+
fraction    {digits}"."{digits}
exponent    e[-+]?{digits}
letter      [^'\r\n]|''

%%

[ \t\r\n\f]+                /* skipped */

"{"                         { yyextra->open_comment(); BEGIN(BRACE_COMMENT); }
<BRACE_COMMENT>"}"          { BEGIN(INITIAL); }
<BRACE_COMMENT>.|\n         /* skipped */
<BRACE_COMMENT><<EOF>>      { yyextra->report_open_comment("}"); BEGIN(INITIAL); return token::YYEOF; }

"(*"                        { yyextra->open_comment(); BEGIN(STAR_COMMENT); }
<STAR_COMMENT>"*)"          { BEGIN(INITIAL); }
<STAR_COMMENT>.|\n          /* skipped */
<STAR_COMMENT><<EOF>>       { yyextra->report_open_comment("*)"); BEGIN(INITIAL); return token::YYEOF; }

    /* The keywords. BEGIN is one of Flex's macros, so no token can have that name. */
"and"                       { return token::AND; }
"array"                     { return token::ARRAY; }
"begin"                     { return token::BEGIN_WORD; }
"case"                      { return token::CASE; }
"const"                     { return token::CONST; }
"div"                       { return token::DIV; }
"do"                        { return token::DO; }
"downto"                    { return token::DOWNTO; }
"else"                      { return token::ELSE; }
"end"                       { return token::END; }
"for"                       { return token::FOR; }
"forward"                   { return token::FORWARD; }
"function"                  { return token::FUNCTION; }
"if"                        { return token::IF; }
"mod"                       { return token::MOD; }
"not"                       { return token::NOT; }
"of"                        { return token::OF; }
"or"                        { return token::OR; }
"procedure"                 { return token::PROCEDURE; }
"program"                   { return token::PROGRAM; }
"record"                    { return token::RECORD; }
"repeat"                    { return token::REPEAT; }
"then"                      { return token::THEN; }
"to"                        { return token::TO; }
"type"                      { return token::TYPE; }
"until"                     { return token::UNTIL; }
"var"                       { return token::VAR; }
"while"                     { return token::WHILE; }

    /* The standard names. Here they are keywords, so a program cannot declare them again. */
"integer"                   { return token::INTEGER; }
"real"                      { return token::REAL; }
"boolean"                   { return token::BOOLEAN; }
"char"                      { return token::CHAR; }
"false"                     { return token::FALSE; }
"true"                      { return token::TRUE; }
"read"                      { return token::READ; }
"write"                     { return token::WRITE; }
"writeln"                   { return token::WRITELN; }
"abs"                       { return token::ABS; }
"sqr"                       { return token::SQR; }
"odd"                       { return token::ODD; }
"ord"                       { return token::ORD; }
"chr"                       { return token::CHR; }
"trunc"                     { return token::TRUNC; }

    /* Among matches of the same length, the earliest rule wins. So a keyword is not a name, and 'a' is not a string. */
[a-z][a-z0-9_]*             { return token::NAME; }
'{letter}'                  { return token::CHARACTER; }
'{letter}*'                 { return token::STRING; }
'{letter}*                  { return token::OPEN_STRING; }

    /* A real number has a digit after its point, so 1..9 is three tokens. */
{digits}                    { return token::NUMBER; }
{digits}{exponent}          { return token::REAL_NUMBER; }
{fraction}{exponent}?       { return token::REAL_NUMBER; }

"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::TIMES; }
"/"                         { return token::SLASH; }
"="                         { return token::EQUAL; }
"<>"                        { return token::NOT_EQUAL; }
"<"                         { return token::LESS; }
"<="                        { return token::LESS_EQUAL; }
">"                         { return token::GREATER; }
">="                        { return token::GREATER_EQUAL; }
":="                        { return token::BECOMES; }
"("                         { return token::OPEN; }
")"                         { return token::CLOSE; }
"["                         { return token::OPEN_INDEX; }
"]"                         { return token::CLOSE_INDEX; }
","                         { return token::COMMA; }
":"                         { return token::COLON; }
";"                         { return token::SEMICOLON; }
"."                         { return token::PERIOD; }
".."                        { return token::RANGE; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
