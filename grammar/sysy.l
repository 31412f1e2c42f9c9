/* The tokens of SysY, in every edition.
 *
 * Flex takes the longest match, and among equals the earliest rule. A rule only says which token it found: the token's
 * place is recorded for it, and its text is read from there. A keyword that the edition lacks is turned back into a
 * name afterwards, as the edition's settings in the .y file say.
 */

%option full 8bit nodefault warn noinput nounput

%x COMMENT

digit           [0-9]
hex_digit       [0-9A-Fa-f]
fraction        {digit}+"."{digit}*|"."{digit}+
hex_fraction    {hex_digit}+"."?{hex_digit}*|"."{hex_digit}+
exponent        [-+]?{digit}+
escape          \\[^\r\n\0]

%%

[ \t\r\n\f\v]+                              /* nothing */
"//"[^\r\n\0]*                              /* nothing */

"/*"                                        { yyextra->open_comment(); BEGIN(COMMENT); }
<COMMENT>"*/"                               { BEGIN(INITIAL); }
<COMMENT>[^*\0]+|.                          /* nothing */
<COMMENT><<EOF>>                            { yyextra->report_open_comment("*/"); BEGIN(INITIAL); return token::YYEOF; }

"const"                                     { return token::CONSTTK; }
"static"                                    { return token::STATICTK; }
"int"                                       { return token::INTTK; }
"float"                                     { return token::FLOATTK; }
"char"                                      { return token::CHARTK; }
"void"                                      { return token::VOIDTK; }
"switch"                                    { return token::SWITCHTK; }
"case"                                      { return token::CASETK; }
"default"                                   { return token::DEFAULTTK; }
"if"                                        { return token::IFTK; }
"else"                                      { return token::ELSETK; }
"while"                                     { return token::WHILETK; }
"for"                                       { return token::FORTK; }
"break"                                     { return token::BREAKTK; }
"continue"                                  { return token::CONTINUETK; }
"return"                                    { return token::RETURNTK; }
"main"                                      { return token::MAINTK; }
"printf"                                    { return token::PRINTFTK; }
"getint"                                    { return token::GETINTTK; }
"getchar"                                   { return token::GETCHARTK; }

[A-Za-z_][A-Za-z_0-9]*                      { return token::IDENFR; }

{digit}+|0[xX]{hex_digit}+                  { return token::INTCON; }
{fraction}([eE]{exponent})?                 { return token::FLOATCON; }
{digit}+[eE]{exponent}                      { return token::FLOATCON; }
0[xX]{hex_fraction}[pP]{exponent}           { return token::FLOATCON; }
'([^'\\\r\n\0]|{escape})*'?                 { yyextra->check_character(); return token::CHRCON; }

    /* Where \" is no escape, a string ends at its first quote, and yyless gives back the rest. */
\"([^"\\\r\n\0]|{escape})*\"?               { const int length = yyextra->check_string(); yyless(length);
                                              return token::STRCON; }

"+"                                         { return token::PLUS; }
"-"                                         { return token::MINU; }
"*"                                         { return token::MULT; }
"/"                                         { return token::DIV; }
"%"                                         { return token::MOD; }
"!"                                         { return token::NOT; }
"&&"                                        { return token::AND; }
"||"                                        { return token::OR; }
"&"                                         { yyextra->report_half_operator(); return token::AND; }
"|"                                         { yyextra->report_half_operator(); return token::OR; }
"<"                                         { return token::LSS; }
">"                                         { return token::GRE; }
"<="                                        { return token::LEQ; }
">="                                        { return token::GEQ; }
"=="                                        { return token::EQL; }
"!="                                        { return token::NEQ; }
"="                                         { return token::ASSIGN; }
"("                                         { return token::LPARENT; }
")"                                         { return token::RPARENT; }
"["                                         { return token::LBRACK; }
"]"                                         { return token::RBRACK; }
"{"                                         { return token::LBRACE; }
"}"                                         { return token::RBRACE; }
","                                         { return token::COMMA; }
";"                                         { return token::SEMICN; }
":"                                         { return token::COLON; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|.               { return token::YYUNDEF; }
