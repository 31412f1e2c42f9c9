/* The tokens of Koopa, the intermediate code of Peking University's course. A token's text is found from its range. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit
%option prefix="koopa_" extra-type="quadc::courses::pku::koopa::Cursor*"

%top{
#include "koopa.tab.h"

#include <memory>
}

%{
using quadc::courses::pku::koopa::Parser;

#define YY_DECL Parser::symbol_type koopa_token(void* yyscanner)
#define HERE (yyextra->token)
#define YY_USER_ACTION HERE = {HERE.end, HERE.end + static_cast<quadc::Offset>(yyleng)};
%}

%x COMMENT LINE_COMMENT

name      [A-Za-z_][A-Za-z0-9_]*
number    0|[1-9][0-9]*

/* What may stand between two tokens on one line: a blank, or a comment that ends on that line. */
gap       [ \t\f\v]|"/*"([^*\r\n\0]|"*"+[^*/\r\n\0])*"*"+"/"

%%

[ \t\r\n\f\v]+                      ;
"//"                                BEGIN(LINE_COMMENT);
<LINE_COMMENT>[^\r\n\0]+|\0         ;
<LINE_COMMENT>[\r\n]                BEGIN(INITIAL);
"/*"                                { yyextra->comment = HERE; BEGIN(COMMENT); }
<COMMENT>[^*\0]+|[*\0]              ;
<COMMENT>"*/"                       BEGIN(INITIAL);
<COMMENT><<EOF>>                    throw Parser::syntax_error(yyextra->comment, "this comment has no closing */");

    /* A `ret` has a value exactly when the next token is on its line. */
"ret"/{gap}+[^ \t\f\v\r\n/]         return Parser::make_RET_WITH_VALUE(HERE);
"ret"/[^ \t\f\v\r\n/A-Za-z0-9_]     return Parser::make_RET_WITH_VALUE(HERE);
"ret"                               return Parser::make_RET(HERE);

"global"                            return Parser::make_GLOBAL(HERE);
"decl"                              return Parser::make_DECL(HERE);
"fun"                               return Parser::make_FUN(HERE);
"i32"                               return Parser::make_I32(HERE);
"undef"                             return Parser::make_UNDEF(HERE);
"zeroinit"                          return Parser::make_ZEROINIT(HERE);
"alloc"                             return Parser::make_ALLOC(HERE);
"load"                              return Parser::make_LOAD(HERE);
"store"                             return Parser::make_STORE(HERE);
"getptr"                            return Parser::make_GETPTR(HERE);
"getelemptr"                        return Parser::make_GETELEMPTR(HERE);
"call"                              return Parser::make_CALL(HERE);
"br"                                return Parser::make_BR(HERE);
"jump"                              return Parser::make_JUMP(HERE);
eq|ne|lt|le|gt|ge                   return Parser::make_OPERATOR(HERE);
add|sub|mul|div|mod                 return Parser::make_OPERATOR(HERE);
and|or|xor|shl|shr|sar              return Parser::make_OPERATOR(HERE);

[@%]{name}|"%"{number}              return Parser::make_SYMBOL(HERE);
-?[0-9]+                            return Parser::make_INTEGER(HERE);

"="                                 return Parser::make_EQUALS(HERE);
","                                 return Parser::make_COMMA(HERE);
":"                                 return Parser::make_COLON(HERE);
"*"                                 return Parser::make_STAR(HERE);
"("                                 return Parser::make_LPAREN(HERE);
")"                                 return Parser::make_RPAREN(HERE);
"["                                 return Parser::make_LBRACKET(HERE);
"]"                                 return Parser::make_RBRACKET(HERE);
"{"                                 return Parser::make_LBRACE(HERE);
"}"                                 return Parser::make_RBRACE(HERE);

    /* These match more text than the rules above only where that text is a mistake. */
[@%][A-Za-z0-9_.]*                  throw Parser::syntax_error(HERE, yyextra->describe_bad_symbol());
-?[0-9][A-Za-z0-9_.]*               throw Parser::syntax_error(HERE, yyextra->describe_bad_number());
{name}                              throw Parser::syntax_error(HERE, yyextra->describe_bad_word());
.                                   throw Parser::syntax_error(HERE, yyextra->describe_stray());
<INITIAL,LINE_COMMENT><<EOF>>       return Parser::make_YYEOF({HERE.end, HERE.end});

%%

namespace quadc::courses::pku::koopa {

std::optional<Program> parse(const Source& source, Diagnostics& diagnostics) {
    Cursor cursor{source};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    Builder builder(source, diagnostics);
    try {
        return Parser(scanner, builder).parse() == 0 ? std::optional(builder.finish()) : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace quadc::courses::pku::koopa
