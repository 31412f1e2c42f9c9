/* For `quadc grammar --compile`: the macros that make a Flex scanner record what it does. This is C and C++.
 *
 * quadc gives Flex a copy of the user's file with QUADC_ENTRY above the first rule, and QUADC_MATCH or QUADC_AT_END at
 * the start of each action. It defines these on the compiler's command line:
 *
 *   QUADC_SELF       a call of the scanner's function with its own parameters, as in yylex(yylval_param, yyscanner)
 *   QUADC_REENTRANT  for %option reentrant
 *   QUADC_CLASS      for %option c++
 */
#ifndef QUADC_TRACE_H
#define QUADC_TRACE_H

#ifdef __cplusplus
extern "C" {
#endif

/* These are in trace.c. */
int quadc_enter(void);
void quadc_match(int rule, int condition, long start, long end, const char* text, long length);
void quadc_at_end(int line, int condition);
void quadc_return(char kind, long value, long length, int condition);
void* quadc_missing(const char* symbol);
void* quadc_memory(int index);
extern int quadc_has_ended;

#ifdef __cplusplus
}

/* A token is a number, or a symbol that one of Bison's token constructors made. */
template <typename Symbol>
auto quadc_note(const Symbol& symbol, long length, int condition, int) -> decltype(void(symbol.kind())) {
    quadc_return('S', symbol.kind(), length, condition);
}

template <typename Number>
void quadc_note(const Number& number, long length, int condition, long) {
    quadc_return('N', static_cast<long>(number), length, condition);
}

#define QUADC_CALL_SELF                                                                                                \
    try {                                                                                                              \
        auto quadc_token = QUADC_SELF;                                                                                 \
        quadc_note(quadc_token, yyleng, YY_START, 0);                                                                  \
        return quadc_token;                                                                                            \
    } catch (...) {                                                                                                    \
        quadc_return('T', 1, yyleng, YY_START);                                                                        \
        throw;                                                                                                         \
    }
#else
#define QUADC_CALL_SELF                                                                                                \
    long quadc_token = QUADC_SELF;                                                                                     \
    quadc_return('N', quadc_token, yyleng, YY_START);                                                                  \
    return quadc_token;
#endif

/* The scanner calls itself once, so that it sees the token that it returns, whoever its caller is. */
#define QUADC_ENTRY                                                                                                    \
    if (quadc_enter()) {                                                                                               \
        QUADC_CALL_SELF                                                                                                \
    }

#ifdef QUADC_CLASS
#define QUADC_BYTES_READ (yyin.rdbuf() ? (long)yyin.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) : 0)
#else
#define QUADC_BYTES_READ (yyin ? ftell(yyin) : 0)
#endif

#ifdef QUADC_REENTRANT
#define QUADC_BYTES_BUFFERED (yyg->yy_n_chars)
#else
#define QUADC_BYTES_BUFFERED (yy_n_chars)
#endif

/* The offset in the input of a place in Flex's buffer. The buffer ends with the last byte that was read. */
#define QUADC_OFFSET(place) (QUADC_BYTES_READ - QUADC_BYTES_BUFFERED + ((place)-YY_CURRENT_BUFFER_LVALUE->yy_ch_buf))

#define QUADC_MATCH quadc_match(yy_act, YY_START, QUADC_OFFSET(yy_bp), QUADC_OFFSET(yy_cp), yytext, yyleng)
#define QUADC_AT_END(line) quadc_at_end(line, YY_START)

#endif
