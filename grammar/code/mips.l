/* The tokens of MIPS assembly. Instructions, directives and labels are all names, since MARS lets a label be spelt
   like an instruction. In MARS's syntax a sign is a token of its own here, because whether it belongs to a number is
   known only after macros have been expanded (machines/mips/lines.h). */

%option reentrant noyywrap nounput nodefault never-interactive 8bit warn
%option prefix="mips_" extra-type="quadc::machines::Cursor*"

%top{
#include "mips.tab.h"
#include "machines/mips/literals.h"
#include "machines/mips/messages.h"
#include "machines/scanning.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
}

%{
namespace mips = quadc::machines::mips;
using quadc::machines::Cursor;
using quadc::machines::Token;
using Kind = mips::Parser::token;

#define YY_DECL static Token scan_mips(void* yyscanner)
#define YY_USER_ACTION yyextra->advance(yyleng);

static Token token(int kind, const Cursor* cursor, std::uint64_t value = 0) {
    return {kind, cursor->token, cursor->text(), value};
}

static Token refused(Cursor* cursor, const quadc::Message& message) {
    cursor->diagnostics.error(cursor->token, message);
    return token(Kind::TOKEN_YYerror, cursor);
}

/// An integer or a real number, or else a name if the text can be one.
static Token number(Cursor* cursor) {
    Token result = token(Kind::TOKEN_NAME, cursor);
    const bool is_valid = mips::read_number(result, cursor->text()) || !quadc::is_digit(cursor->text()[0]);
    return is_valid ? result : refused(cursor, mips::messages::bad_number);
}

static Token register_or_name(const Cursor* cursor, int kind, std::optional<mips::Register> number) {
    return number ? token(kind, cursor, *number) : token(Kind::TOKEN_NAME, cursor);
}

static Token mars_register(const Cursor* cursor) {
    const std::string_view text = cursor->text();
    if (text.starts_with("$f") && text != "$fp") {
        return register_or_name(cursor, Kind::TOKEN_FLOAT_REGISTER, mips::register_numbered(text.substr(2)));
    }
    const std::optional<mips::Register> number = mips::register_numbered(text.substr(1));
    return register_or_name(cursor, Kind::TOKEN_REGISTER, number ? number : mips::find_register(text));
}
%}

/* The start condition is the dialect. MARS and SPIM follow those simulators exactly. INITIAL accepts all that MARS
   accepts, and a little more. */
%s MARS
%x SPIM

/* MARS lets a name have any letter. These are the accented Latin, Greek, Cyrillic and Chinese ones, in UTF-8. */
more        [\x80-\xbf]
letter      [A-Za-z_.]|[\xc3-\xd3]{more}|[\xe4-\xe9]{more}{more}
rest        ({letter}|[0-9$])*
in_word     [^ \t\r\n,#+\-:()"']
mantissa    [0-9]+"."?[0-9]*|"."[0-9]+
in_string   [^"\r\n]|\\\"

%%

<*>[ \t,]+|#[^\r\n]*            { }
<INITIAL>[\f\x1a]+              { }
(#[^\r\n]*)?(\r\n?|\n)          { return token(Kind::TOKEN_NEWLINE, yyextra); }
<*>":"                          { return token(Kind::TOKEN_COLON, yyextra); }
<*>"+"                          { return token(Kind::TOKEN_PLUS, yyextra); }
<*>"-"                          { return token(Kind::TOKEN_MINUS, yyextra); }
<*>"("                          { return token(Kind::TOKEN_OPEN, yyextra); }
<*>")"                          { return token(Kind::TOKEN_CLOSE, yyextra); }

"$"{rest}                       { return mars_register(yyextra); }
[0-9]{rest}                     { return number(yyextra); }
({mantissa})[eE][-+][0-9]{rest} |
"."[0-9]{rest}|"NaN"|"Infinity" { return number(yyextra); }
{letter}{rest}|"%"{in_word}+    { return token(Kind::TOKEN_NAME, yyextra); }

'([^'\\\r\n]|[\xc2-\xef]{more}+|\\['"\\ntbrf0]|\\[0-3][0-7][0-7])' {
                                    return token(Kind::TOKEN_INTEGER, yyextra, mips::character_value(yyextra->text()));
                                }
'[^'\r\n]*'?                    { return refused(yyextra, mips::messages::bad_character); }

    /* For MARS, any quote after a backslash is escaped, and a string that is not closed ends with its line. */
\"({in_string})*\"?             { return token(Kind::TOKEN_STRING, yyextra); }

<MARS>{in_word}*[eE][-+][0-9]   { return refused(yyextra, mips::messages::sign_after_e); }
<MARS>({letter}|[0-9$])+"%"     { return refused(yyextra, mips::messages::joined_parameter); }

<SPIM>\r                        { }
<SPIM>[\n;]                     { return token(Kind::TOKEN_NEWLINE, yyextra); }
<SPIM>"="                       { return token(Kind::TOKEN_EQUALS, yyextra); }
<SPIM>-?[0-9]+|-?0x[0-9A-Fa-f]+ { return token(Kind::TOKEN_INTEGER, yyextra, mips::spim_integer_value(yytext)); }
<SPIM>[-+]?[0-9]+"."[0-9]*e?[-+]?[0-9]* {
                                    const double value = std::atof(yytext);
                                    return token(Kind::TOKEN_REAL, yyextra, std::bit_cast<std::uint64_t>(value));
                                }
<SPIM>"$f"[0-9][A-Za-z0-9_.$]*  {
                                    const std::string digits = std::to_string(std::strtoll(yytext + 2, nullptr, 10));
                                    return register_or_name(yyextra, Kind::TOKEN_FLOAT_REGISTER,
                                                            mips::register_numbered(digits));
                                }
<SPIM>"$s8"                     { return token(Kind::TOKEN_REGISTER, yyextra, mips::reg::fp); }
<SPIM>"$"[A-Za-z0-9_.$]+        { return register_or_name(yyextra, Kind::TOKEN_REGISTER, mips::find_register(yytext)); }
<SPIM>[A-Za-z_.][A-Za-z0-9_.]*  { return token(Kind::TOKEN_NAME, yyextra); }
<SPIM>'[^'\\]'                  { return token(Kind::TOKEN_INTEGER, yyextra, mips::character_value(yyextra->text())); }
<SPIM>'\\[^\r\n][^'\r\n]*'?     { return refused(yyextra, mips::messages::spim_character); }
<SPIM>\"([^"]|\\\")*\"          { return token(Kind::TOKEN_STRING, yyextra); }

<*>.{more}*                     {
                                    yyextra->report_stray();
                                    return token(Kind::TOKEN_YYerror, yyextra);
                                }
<*><<EOF>>                      {
                                    yyextra->advance(0);
                                    return token(Kind::TOKEN_END, yyextra);
                                }

%%

/// After an invalid token, the rest of the line is skipped, so that the line gets only one error message.
static Token next_token(yyscan_t scanner, Cursor& cursor) {
    if (cursor.is_hopeless()) {
        return token(Kind::TOKEN_END, &cursor);
    }
    const Token result = scan_mips(scanner);
    if (result.kind == Kind::TOKEN_YYerror) {
        const std::string_view rest = cursor.source.text().substr(cursor.token.end);
        for (std::size_t left = std::min(rest.find_first_of("\r\n"), rest.size()); left > 0; --left) {
            yyinput(scanner);
            cursor.advance(1);
        }
    }
    return result;
}

void quadc::machines::mips::parse(const Source& source, Assembler& assembler) {
    Cursor cursor{source, assembler.diagnostics()};
    yyscan_t scanner = nullptr;
    yylex_init_extra(&cursor, &scanner);
    const std::unique_ptr<void, int (*)(void*)> destroy_on_return(scanner, yylex_destroy);
    yy_scan_bytes(source.text().data(), static_cast<int>(source.text().size()), scanner);
    auto* yyg = static_cast<yyguts_t*>(scanner); // BEGIN needs it under this name
    BEGIN(assembler.dialect().is_spim() ? SPIM : assembler.dialect().is_strict() ? MARS : INITIAL);
    LineReader lines([&] { return next_token(scanner, cursor); }, assembler);
    Parser(lines, assembler).parse();
}
