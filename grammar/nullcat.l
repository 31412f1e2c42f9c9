/* NullCat's scanner. It reports every line break and every keyword; TokenStream (src/nullcat/syntax/tokens.h)
   then drops the line breaks that end no statement, and makes a keyword after a dot an ordinary name. */

%option reentrant 8bit full never-interactive nodefault warn noyywrap nounput noinput
%option prefix="nullcat_" extra-type="quadc::Range*"

%{
#include "nullcat.tab.h"
#include "nullcat/syntax/scanner.h"

using Kind = quadc::nullcat::Parser::token;

#define YY_DECL int nullcat_lex(yyscan_t yyscanner)
#define YY_USER_ACTION yyextra->end += yyleng;
#define SKIP yyextra->begin = yyextra->end
%}

%x LINE_COMMENT COMMENT COMMENT_OF_LINES

digits    [0-9]+
name      [A-Za-z_][A-Za-z0-9_]*
escape    \\[^\0\r\n]

%%

[ \t\f]+                                SKIP;
\r?\n|\r                                return Kind::NL;

"//"                                    BEGIN LINE_COMMENT;
<LINE_COMMENT>[^\0\r\n]+|\0             ;
<LINE_COMMENT>\r?\n|\r                  { BEGIN INITIAL; yyextra->begin = yyextra->end - yyleng; return Kind::NL; }

    /* A comment that spans lines stands for one line break. */
"/*"                                    BEGIN COMMENT;
<COMMENT,COMMENT_OF_LINES>[^\0*\n]+|.   ;
<COMMENT,COMMENT_OF_LINES>\n            BEGIN COMMENT_OF_LINES;
<COMMENT>"*/"                           { BEGIN INITIAL; SKIP; }
<COMMENT_OF_LINES>"*/"                  { BEGIN INITIAL; return Kind::NL; }
<COMMENT,COMMENT_OF_LINES><<EOF>>       return Kind::YYUNDEF;

"annotation"    return Kind::ANNOTATION;
"as"            return Kind::AS;
"break"         return Kind::BREAK;
"class"         return Kind::CLASS;
"continue"      return Kind::CONTINUE;
"else"          return Kind::ELSE;
"false"         return Kind::FALSE;
"fn"            return Kind::FN;
"for"           return Kind::FOR;
"if"            return Kind::IF;
"in"            return Kind::IN;
"is"            return Kind::IS;
"new"           return Kind::NEW;
"null"          return Kind::NULL_LITERAL;
"println"       return Kind::PRINTLN;
"return"        return Kind::RETURN;
"super"         return Kind::SUPER;
"this"          return Kind::THIS;
"true"          return Kind::TRUE;
"using"         return Kind::USING;
"val"           return Kind::VAL;
"var"           return Kind::VAR;
"while"         return Kind::WHILE;

"("             return Kind::LEFT_PARENTHESIS;
")"             return Kind::RIGHT_PARENTHESIS;
"{"             return Kind::LEFT_BRACE;
"}"             return Kind::RIGHT_BRACE;
"["             return Kind::LEFT_BRACKET;
"]"             return Kind::RIGHT_BRACKET;
","             return Kind::COMMA;
"."             return Kind::DOT;
".."            return Kind::DOTS;
";"             return Kind::SEMICOLON;
":"             return Kind::COLON;
"@"             return Kind::AT;
"="             return Kind::ASSIGN;
"+"             return Kind::PLUS;
"-"             return Kind::MINUS;
"*"             return Kind::STAR;
"/"             return Kind::SLASH;
"%"             return Kind::PERCENT;
"!"             return Kind::NOT;
"&&"            return Kind::AND;
"||"            return Kind::OR;
"=="            return Kind::EQUAL;
"!="            return Kind::NOT_EQUAL;
"<"             return Kind::LESS;
"<="            return Kind::LESS_EQUAL;
">"             return Kind::GREATER;
">="            return Kind::GREATER_EQUAL;

{name}                                      return Kind::NAME;
{digits}                                    return Kind::INTEGER;
{digits}L                                   return Kind::LONG;
{digits}"."{digits}([eE][-+]?{digits})?     return Kind::DOUBLE;
'([^\0'\\\r\n]|{escape})*'                  return Kind::CHAR;
\"([^\0"\\\r\n]|{escape})*\"                return Kind::STRING;

    /* A number that runs into a name, a quotation mark with no partner, or a stray character. */
{digits}("."{digits})?{name}|.              return Kind::YYUNDEF;

<INITIAL,LINE_COMMENT><<EOF>>               { SKIP; return Kind::YYEOF; }

%%

namespace quadc::nullcat {

Scanner::Scanner(std::string_view text) {
    yylex_init_extra(&range_, &flex_);
    yy_scan_bytes(text.empty() ? "" : text.data(), static_cast<int>(text.size()), flex_);
}

Scanner::~Scanner() {
    yylex_destroy(flex_);
}

Token Scanner::next() {
    range_.begin = range_.end;
    const int kind = nullcat_lex(flex_);
    return {kind, range_};
}

} // namespace quadc::nullcat
