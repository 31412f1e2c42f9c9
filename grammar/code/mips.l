/* The tokens of MIPS assembly as MARS reads it. Instructions, directives and labels are all names, since a label may
   be spelt like an instruction. */

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit full warn
%option prefix="mips_" extra-type="quadc::machines::Cursor*"

%top{
#include "mips.tab.h"
#include "machines/mips/messages.h"
#include "machines/scanning.h"
}

%{
namespace mips = quadc::machines::mips;
using quadc::machines::Token;
using Kind = mips::Parser::token;

#define YY_DECL static Token scan_mips(void* yyscanner)
#define YY_USER_ACTION yyextra->advance(yyleng);

static Token token(int kind, const quadc::machines::Cursor* cursor, mips::Word value = 0) {
    return {kind, cursor->token, cursor->text(), value};
}

static Token refused(quadc::machines::Cursor* cursor, const quadc::Message& message) {
    cursor->diagnostics.error(cursor->token, message);
    return token(Kind::TOKEN_YYerror, cursor);
}

static Token integer(quadc::machines::Cursor* cursor, std::optional<mips::Word> value) {
    return value ? token(Kind::TOKEN_INTEGER, cursor, *value)
                 : refused(cursor, mips::messages::bad_number);
}

static Token register_or_name(const quadc::machines::Cursor* cursor) {
    if (const auto number = mips::find_register(cursor->text())) {
        return token(Kind::TOKEN_REGISTER, cursor, *number);
    }
    return token(Kind::TOKEN_NAME, cursor);
}
%}

/* The rest of a line after a stray character, so that it draws one error. */
%x SKIPPING

/* MARS lets a name have any letter. These are the accented Latin, Greek, Cyrillic and Chinese ones, in UTF-8. */
more        [\x80-\xbf]
letter      [A-Za-z_.]|[\xc3-\xd3]{more}|[\xe4-\xe9]{more}{more}
rest        ({letter}|[0-9$])*
exponent    [eE][-+]?[0-9]+
in_string   [^"\\\r\n]|\\[^\r\n]

%%

[ \t\f,\x1a]+|#[^\r\n]*         { }
<*>\r\n?|\n                     { BEGIN(INITIAL); return token(Kind::TOKEN_NEWLINE, yyextra); }
":"                             { return token(Kind::TOKEN_COLON, yyextra); }
"+"                             { return token(Kind::TOKEN_PLUS, yyextra); }
"("                             { return token(Kind::TOKEN_OPEN, yyextra); }
")"                             { return token(Kind::TOKEN_CLOSE, yyextra); }

"$f"([12]?[0-9]|3[01])          { return token(Kind::TOKEN_FLOAT_REGISTER, yyextra, std::atoi(yytext + 2)); }
"$"{rest}                       { return register_or_name(yyextra); }
-?([0-9]+"."[0-9]*|"."[0-9]+){exponent}? |
-?[0-9]+{exponent}              { return token(Kind::TOKEN_REAL, yyextra); }
-?[0-9][0-9A-Za-z_]*            { return integer(yyextra, mips::integer_value(yyextra->text())); }
({letter}|"%"){rest}            { return token(Kind::TOKEN_NAME, yyextra); }

'([^'\\\r\n]|\\[^\r\n]|\\[0-3][0-7][0-7])' {
                                    return integer(yyextra, mips::character_value(yyextra->text()));
                                }
'[^'\r\n]*'?                    { return refused(yyextra, mips::messages::bad_character); }
\"{in_string}*\"                { return token(Kind::TOKEN_STRING, yyextra); }
\"{in_string}*                  { return refused(yyextra, mips::messages::open_string); }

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

void quadc::machines::mips::parse(const Source& source, Assembler& assembler) {
    Cursor cursor{source, assembler.diagnostics()};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    constexpr TokenKinds kinds{Kind::TOKEN_END,   Kind::TOKEN_NEWLINE, Kind::TOKEN_NAME,
                               Kind::TOKEN_COLON, Kind::TOKEN_OPEN,    Kind::TOKEN_CLOSE};
    MacroExpander tokens([&] { return cursor.is_hopeless() ? token(Kind::TOKEN_END, &cursor) : scan_mips(scanner); },
                         kinds, assembler.diagnostics());
    Parser(tokens, assembler).parse();
    yylex_destroy(scanner);
}
