/* The tokens of C--, the language of Nanjing University's course. Their names are those of its handout.
 *
 * A malformed number needs no rule: `0x3G` and `1.05e` are a number and then a name, which the parser refuses.
 */

%option nodefault warn

%x COMMENT LINE_COMMENT

%{
#define HAS(extension) yyextra->dialect().has_extension(extension)
%}

digits      [0-9]+
exponent    [eE][-+]?{digits}

%%

[ \t\r\n\f\v]+              /* nothing */

    /* Without an extension, yyless gives back what the other rules would not have matched. */
"//"                        { if (!HAS("comments")) { yyless(1); return token::DIV; } BEGIN(LINE_COMMENT); }
<LINE_COMMENT>[^\r\n\0]+|\0 /* nothing */
<LINE_COMMENT>[\r\n]        { BEGIN(INITIAL); }

"/*"                        {
                                if (!HAS("comments")) { yyless(1); return token::DIV; }
                                yyextra->open_comment();
                                BEGIN(COMMENT);
                            }
<COMMENT>"*/"               { BEGIN(INITIAL); }
<COMMENT>[^*\0]+|.          /* nothing */
<COMMENT><<EOF>>            { yyextra->report_open_comment("*/"); BEGIN(INITIAL); return token::YYEOF; }

"int"|"float"               { return token::TYPE; }
"struct"                    { return token::STRUCT; }
"return"                    { return token::RETURN; }
"if"                        { return token::IF; }
"else"                      { return token::ELSE; }
"while"                     { return token::WHILE; }

[A-Za-z_][A-Za-z0-9_]*      { return token::ID; }

0|[1-9][0-9]*               { return token::INT; }
0[0-7]+|0[xX][0-9A-Fa-f]+   {
                                if (!HAS("bases")) { yyextra->report("only decimal integers are allowed here"); }
                                return token::INT;
                            }
0{digits}                   { yyextra->report("an octal number cannot have an 8 or a 9"); return token::INT; }

{digits}"."{digits}         { return token::FLOAT; }
{digits}"."{exponent}       {
                                if (!HAS("exponents")) { yyless(strcspn(yytext, ".")); return token::INT; }
                                return token::FLOAT;
                            }
[0-9]*"."{digits}{exponent} {
                                if (!HAS("exponents")) { yyextra->report("a float cannot have an exponent here"); }
                                return token::FLOAT;
                            }

";"                         { return token::SEMI; }
","                         { return token::COMMA; }
"="                         { return token::ASSIGNOP; }
"<"|"<="|">"|">="|"=="|"!=" { return token::RELOP; }
"+"                         { return token::PLUS; }
"-"                         { return token::MINUS; }
"*"                         { return token::STAR; }
"/"                         { return token::DIV; }
"&&"                        { return token::AND; }
"||"                        { return token::OR; }
"."                         { return token::DOT; }
"!"                         { return token::NOT; }
"("                         { return token::LP; }
")"                         { return token::RP; }
"["                         { return token::LB; }
"]"                         { return token::RB; }
"{"                         { return token::LC; }
"}"                         { return token::RC; }

    /* Any other character, with the rest of its bytes if it is UTF-8. */
[\x80-\xFF][\x80-\xBF]{0,3}|. { return token::YYUNDEF; }
