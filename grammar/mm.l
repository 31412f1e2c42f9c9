/* The tokens of MiniMachine code. It takes what the original loader takes, and also tabs, CRLF and long lines. */

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit full warn
%option prefix="mm_" extra-type="quadc::sim::mm::Scan*"

%top{
#include "mm.tab.h"
#include "sim/scanning.h"

namespace quadc::sim::mm {
struct Scan : Cursor {
    int numbers = 0; ///< on this line so far
};
}
}

%{
using Token = quadc::sim::mm::Parser::token;

#define YY_DECL int scan_mm(std::int64_t* value, quadc::Range* range, void* yyscanner)
#define YY_USER_ACTION yyextra->advance(yyleng); *range = yyextra->token;

// The location and three operands.
constexpr int numbers_in_a_line = 4;
%}

%x REMARK

signs   ([-+]" "*)+
number  {signs}?[0-9]+(" "*{signs}[0-9]+)*

%%

<*>\r\n?|\n             {
                            BEGIN(INITIAL);
                            yyextra->numbers = 0;
                            return yyextra->is_hopeless() ? Token::TOKEN_END : Token::TOKEN_NEWLINE;
                        }
[ \t\f\x1a]+            { /* DOS editors end a file with \x1a. */ }
"*"[^\r\n]*             { return Token::TOKEN_COMMENT; }
[A-Za-z]+               { return Token::TOKEN_OPCODE; }
":"                     { return Token::TOKEN_COLON; }
","                     { return Token::TOKEN_COMMA; }
"("                     { return Token::TOKEN_OPEN; }
{number}                {
                            if (++yyextra->numbers == numbers_in_a_line) {
                                BEGIN(REMARK);
                            }
                            *value = quadc::sim::mm::value_of_sum(yyextra->text());
                            return Token::TOKEN_NUMBER;
                        }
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

void quadc::sim::mm::parse(const Source& source, Loader& loader) {
    Scan scan{{source, loader.diagnostics()}};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&scan, &scanner);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    Parser(scanner, loader).parse();
    yylex_destroy(scanner);
}
