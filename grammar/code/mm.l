/* The tokens of MiniMachine code. It accepts what Louden's loader accepts, and also tabs, CRLF and long lines. */

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit full warn
%option prefix="mm_" extra-type="quadc::machines::Cursor*"

%top{
#include "mm.tab.h"
#include "machines/scanning.h"

#include <memory>
}

%{
using Token = quadc::machines::mm::Parser::token;
using quadc::machines::mm::value_of_sum;

#define YY_DECL int scan_mm(std::int64_t* value, quadc::Range* range, void* yyscanner)
#define YY_USER_ACTION yyextra->advance(yyleng); *range = yyextra->token;
%}

/* A line has four numbers: its location and three operands. The start conditions count them, because whatever
   follows the last is a remark. As in Louden's loader, a number may be a sum, such as 1+2. */
%s FIRST SECOND THIRD
%x REMARK

signs   ([-+]" "*)+
number  {signs}?[0-9]+(" "*{signs}[0-9]+)*

%%

<*>\r\n?|\n             {
                            BEGIN(INITIAL);
                            if (yyextra->is_hopeless()) {
                                yyterminate();
                            }
                            return Token::TOKEN_NEWLINE;
                        }
[ \t\f\x1a]+            { /* DOS editors end a file with \x1a. */ }
"*"[^\r\n]*             { return Token::TOKEN_COMMENT; }
[A-Za-z]+               { return Token::TOKEN_OPCODE; }
":"                     { return Token::TOKEN_COLON; }
","                     { return Token::TOKEN_COMMA; }
"("                     { return Token::TOKEN_OPEN; }
<INITIAL>{number}       { BEGIN(FIRST); *value = value_of_sum(yyextra->text()); return Token::TOKEN_NUMBER; }
<FIRST>{number}         { BEGIN(SECOND); *value = value_of_sum(yyextra->text()); return Token::TOKEN_NUMBER; }
<SECOND>{number}        { BEGIN(THIRD); *value = value_of_sum(yyextra->text()); return Token::TOKEN_NUMBER; }
<THIRD>{number}         { BEGIN(REMARK); *value = value_of_sum(yyextra->text()); return Token::TOKEN_NUMBER; }
.                       {
                            yyextra->report_stray();
                            BEGIN(REMARK);
                            return Token::TOKEN_YYerror;
                        }
<REMARK>[^\r\n]+        { }
<<EOF>>                 {
                            yyextra->advance(0);
                            *range = yyextra->token;
                            return Token::TOKEN_END;
                        }

%%

void quadc::machines::mm::parse(const Source& source, Loader& loader) {
    Cursor cursor{source, loader.diagnostics()};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    Parser(scanner, loader).parse();
}
