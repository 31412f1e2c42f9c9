/* The tokens of irsim's three-address code. Blanks must stand between all words. So `x:=` is one word: the rule for a
 * name matches `x`, but the rule for any word matches more, and Flex takes the longest match. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit
%option prefix="irsim_" extra-type="quadc::Range*"

%top{
#include "irsim.tab.h"

#include <memory>
}

%{
using quadc::courses::nju::irsim::Parser;
using quadc::ir::Op;
using quadc::ir::Relation;

#define YY_DECL Parser::symbol_type irsim_token(void* yyscanner)
#define HERE (*yyextra)
#define YY_USER_ACTION HERE = {HERE.end, HERE.end + static_cast<quadc::Offset>(yyleng)};
%}

/* The last line need not end in a line break, so the end of the file first counts as one. */
%x ENDED

name    [A-Za-z_][A-Za-z0-9_]*

%%

[ \t\f\v]+              ;
\r\n|\r|\n              return Parser::make_NEWLINE({HERE.begin, HERE.begin});

"FUNCTION"              return Parser::make_FUNCTION(HERE);
"LABEL"                 return Parser::make_LABEL(HERE);
"GOTO"                  return Parser::make_GOTO(HERE);
"IF"                    return Parser::make_IF(HERE);
"RETURN"                return Parser::make_RETURN(HERE);
"DEC"                   return Parser::make_DEC(HERE);
"ARG"                   return Parser::make_ARG(HERE);
"CALL"                  return Parser::make_CALL(HERE);
"PARAM"                 return Parser::make_PARAM(HERE);
"READ"                  return Parser::make_READ(HERE);
"WRITE"                 return Parser::make_WRITE(HERE);

":"                     return Parser::make_COLON(HERE);
":="                    return Parser::make_ASSIGN(HERE);
"+"                     return Parser::make_OPERATOR(Op::Add, HERE);
"-"                     return Parser::make_OPERATOR(Op::Sub, HERE);
"*"                     return Parser::make_OPERATOR(Op::Mul, HERE);
"/"                     return Parser::make_OPERATOR(Op::FloorDiv, HERE);
"=="                    return Parser::make_RELATION(Relation::Equal, HERE);
"!="                    return Parser::make_RELATION(Relation::NotEqual, HERE);
"<"                     return Parser::make_RELATION(Relation::Less, HERE);
"<="                    return Parser::make_RELATION(Relation::LessOrEqual, HERE);
">"                     return Parser::make_RELATION(Relation::Greater, HERE);
">="                    return Parser::make_RELATION(Relation::GreaterOrEqual, HERE);

{name}                  return Parser::make_NAME(HERE);
"&"{name}               return Parser::make_ADDRESS(HERE);
"*"{name}               return Parser::make_TARGET(HERE);
"#"[-+]?[0-9]+          return Parser::make_CONSTANT(HERE);
[0-9]+                  return Parser::make_SIZE(HERE);
[^ \t\f\v\r\n\0]+|\0    return Parser::make_WORD(HERE);

<INITIAL><<EOF>>        { BEGIN(ENDED); return Parser::make_NEWLINE({HERE.end, HERE.end}); }
<ENDED>.|\n             ;
<ENDED><<EOF>>          return Parser::make_YYEOF({HERE.end, HERE.end});

%%

void quadc::courses::nju::irsim::parse(const Source& source, Program& program, Diagnostics& diagnostics) {
    Range token;
    yyscan_t scanner = nullptr;
    yylex_init_extra(&token, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    Parser(scanner, source, program, diagnostics).parse();
}
