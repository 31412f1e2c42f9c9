/* The tokens of textual quadruples. A token's text is found from its range, so only a type carries a value. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit full
%option prefix="quads_" extra-type="quadc::ir::text::Cursor*"

%top{
#include "quads.tab.h"

#include <memory>
}

%{
using quadc::ir::Type;
using quadc::ir::text::Parser;

#define YY_DECL Parser::symbol_type quads_token(void* yyscanner)
#define HERE (yyextra->token)
#define YY_USER_ACTION HERE = {HERE.end, HERE.end + static_cast<quadc::Offset>(yyleng)};
%}

/* Inside a function's braces, what follows "(" is an operation, however it is spelled. */
%s BODY
%x OPERATION

blank     [ \t\r\n\f\v]
name      [A-Za-z_][A-Za-z0-9_.]*
digits    [0-9]+
exponent  [eE][-+]?{digits}
escape    \\[n"\\]|\\[0-3][0-7][0-7]

%%

<*>{blank}+                     ;
"#"[^\r\n]*                     ;

"global"                        return Parser::make_GLOBAL(HERE);
"const"                         return Parser::make_CONST(HERE);
"extern"                        return Parser::make_EXTERN(HERE);
"export"                        return Parser::make_EXPORT(HERE);
"function"                      return Parser::make_FUNCTION(HERE);
"ssa"                           return Parser::make_SSA(HERE);
"local"                         return Parser::make_LOCAL(HERE);
"var"                           return Parser::make_VAR(HERE);
"void"                          return Parser::make_TYPE(Type::Void, HERE);
"i8"                            return Parser::make_TYPE(Type::I8, HERE);
"i32"                           return Parser::make_TYPE(Type::I32, HERE);
"f32"                           return Parser::make_TYPE(Type::F32, HERE);
"ptr"                           return Parser::make_TYPE(Type::Ptr, HERE);
"_"                             return Parser::make_NOTHING(HERE);

{name}                          return Parser::make_NAME(HERE);
"@"{name}                       return Parser::make_GLOBAL_NAME(HERE);
"$"{name}                       return Parser::make_EXTERNAL_NAME(HERE);
"&"{name}                       return Parser::make_LOCAL_NAME(HERE);
-?{digits}                      return Parser::make_INTEGER(HERE);
-?{digits}"."[0-9]*{exponent}?  return Parser::make_FLOAT(HERE);
-?{digits}{exponent}            return Parser::make_FLOAT(HERE);
"0f"[0-9A-Fa-f]{8}              return Parser::make_FLOAT(HERE);
\"([^"\\\r\n]|{escape})*\"      return Parser::make_STRING(HERE);

<BODY>"("                       { BEGIN(OPERATION); return Parser::make_LPAREN(HERE); }
<OPERATION>[!-+\--~]+           { BEGIN(BODY); return Parser::make_OPERATION(HERE); }
"{"                             { BEGIN(BODY); return Parser::make_LBRACE(HERE); }
"}"                             { BEGIN(INITIAL); return Parser::make_RBRACE(HERE); }
"("                             return Parser::make_LPAREN(HERE);
")"                             return Parser::make_RPAREN(HERE);
"["                             return Parser::make_LBRACKET(HERE);
"]"                             return Parser::make_RBRACKET(HERE);
"="                             return Parser::make_EQUALS(HERE);
<*>","                          return Parser::make_COMMA(HERE);
":"                             return Parser::make_COLON(HERE);

<*>.                            throw Parser::syntax_error(HERE, yyextra->describe_stray());
<<EOF>>                         return Parser::make_YYEOF({HERE.end, HERE.end});

%%

std::optional<quadc::ir::text::Unit> quadc::ir::text::parse(const Source& source, Diagnostics& diagnostics) {
    Cursor cursor{source};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    Unit unit;
    return Parser(scanner, unit, diagnostics).parse() == 0 ? std::optional(std::move(unit)) : std::nullopt;
}
