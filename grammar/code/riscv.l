/* The tokens of RISC-V assembly. Instructions, directives, registers and labels are all names, since a label may be
   spelt like any of the others: a function called f1 is not the register f1. */

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit full warn
%option prefix="riscv_" extra-type="quadc::machines::Cursor*"

%top{
#include "riscv.tab.h"
#include "machines/riscv/messages.h"
#include "machines/scanning.h"

#include <memory>
}

%{
namespace riscv = quadc::machines::riscv;
using quadc::machines::Cursor;
using quadc::machines::Token;
using Kind = riscv::Parser::token;

#define YY_DECL static Token scan_riscv(void* yyscanner)
#define YY_USER_ACTION yyextra->advance(yyleng);

static Token token(int kind, const Cursor* cursor, std::uint64_t value = 0) {
    return {kind, cursor->token, cursor->text(), value};
}

static Token modifier(const Cursor* cursor, riscv::Relocation relocation) {
    return token(Kind::TOKEN_MODIFIER, cursor, static_cast<std::uint64_t>(relocation));
}

static Token refused(Cursor* cursor, const quadc::Message& message) {
    cursor->diagnostics.error(cursor->token, message);
    return token(Kind::TOKEN_YYerror, cursor);
}

static Token integer(Cursor* cursor, std::optional<std::uint64_t> value) {
    return value ? token(Kind::TOKEN_INTEGER, cursor, *value) : refused(cursor, riscv::messages::bad_number);
}

/* A number such as 09, or one too large for 64 bits, is not a valid integer. It may still be the operand of .float. */
static Token numeral(Cursor* cursor) {
    const std::optional<std::uint64_t> value = riscv::integer_value(cursor->text());
    const bool is_decimal = cursor->text().find_first_not_of("0123456789") == std::string_view::npos;
    return !value && is_decimal ? token(Kind::TOKEN_REAL, cursor) : integer(cursor, value);
}

static std::uint64_t character_value(std::string_view literal) {
    return static_cast<unsigned char>(riscv::string_value(literal).front());
}
%}

/* After a stray character, the rest of the line is skipped, so that the line gets only one error message. */
%x SKIPPING

/* A name may also have accented Latin, Greek, Cyrillic and Chinese letters, in UTF-8. */
more        [\x80-\xbf]
letter      [A-Za-z_.$]|[\xc3-\xd3]{more}|[\xe4-\xe9]{more}{more}
rest        ({letter}|[0-9@])*
exponent    [eE][-+]?[0-9]+
in_string   [^"\\\r\n]|\\[^\r\n]

/* The operands of these directives are not expressions, so the whole statement is one token. */
setting     "."(section|pushsection|option|attribute|file|loc|ident|cfi_[a-z_]+)

%%

[ \t\f\x1a]+|#[^\r\n]*          { }
"/*"([^*]|"*"+[^*/])*"*"+"/"    { }
"/*"                            { BEGIN(SKIPPING); return refused(yyextra, riscv::messages::open_comment); }
<*>\r\n?|\n                     { BEGIN(INITIAL); return token(Kind::TOKEN_NEWLINE, yyextra); }
";"                             { return token(Kind::TOKEN_NEWLINE, yyextra); }
","                             { return token(Kind::TOKEN_COMMA, yyextra); }
":"                             { return token(Kind::TOKEN_COLON, yyextra); }
"="                             { return token(Kind::TOKEN_EQUALS, yyextra); }
"("                             { return token(Kind::TOKEN_OPEN, yyextra); }
")"                             { return token(Kind::TOKEN_CLOSE, yyextra); }
"+"                             { return token(Kind::TOKEN_PLUS, yyextra); }
"-"                             { return token(Kind::TOKEN_MINUS, yyextra); }
"~"                             { return token(Kind::TOKEN_TILDE, yyextra); }
[*/%]|"<<"|">>"                 { return token(Kind::TOKEN_MULTIPLICATIVE, yyextra); }
[&|^]                           { return token(Kind::TOKEN_BITWISE, yyextra); }

"%hi"                           { return modifier(yyextra, riscv::Relocation::High); }
"%lo"                           { return modifier(yyextra, riscv::Relocation::Low); }
"%pcrel_hi"                     { return modifier(yyextra, riscv::Relocation::RelativeHigh); }
"%pcrel_lo"                     { return modifier(yyextra, riscv::Relocation::RelativeLow); }
"%got_pcrel_hi"                 { return modifier(yyextra, riscv::Relocation::TableHigh); }
"%"(tprel|tls)_[a-z_]+          { return modifier(yyextra, riscv::Relocation::None); }

{setting}([ \t]([^"#;\r\n]|\"{in_string}*\")*)? {
                                    return token(Kind::TOKEN_SETTING, yyextra);
                                }
[0-9]+[bf]                      { return token(Kind::TOKEN_NUMBERED_LABEL, yyextra); }
([0-9]+"."[0-9]*|"."[0-9]+){exponent}? |
[0-9]+{exponent}                { return token(Kind::TOKEN_REAL, yyextra); }
[0-9][0-9A-Za-z_]*              { return numeral(yyextra); }
([@%]?{letter}){rest}           { return token(Kind::TOKEN_NAME, yyextra); }

'([^'\\\r\n]|\\[^\r\n]|\\[0-3][0-7][0-7])' {
                                    return integer(yyextra, character_value(yyextra->text()));
                                }
'[^'\r\n]*'?                    { return refused(yyextra, riscv::messages::bad_character); }
\"{in_string}*\"                { return token(Kind::TOKEN_STRING, yyextra); }
\"{in_string}*                  { return refused(yyextra, riscv::messages::open_string); }

.{more}*                        {
                                    yyextra->report_stray();
                                    BEGIN(SKIPPING);
                                    return token(Kind::TOKEN_YYerror, yyextra);
                                }
<SKIPPING>[^\r\n]+              { }
<<EOF>>                         {
                                    yyextra->advance(0);
                                    return token(Kind::TOKEN_END, yyextra);
                                }

%%

void quadc::machines::riscv::with_scanner(const Source& source, Diagnostics& diagnostics,
                                          const std::function<void(const Scan&)>& use) {
    Cursor cursor{source, diagnostics};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    use([&] { return cursor.is_hopeless() ? token(Kind::TOKEN_END, &cursor) : scan_riscv(scanner); });
}
